package studio

import (
	"context"
	"errors"
	"time"

	"github.com/artemis/artemis/internal/trace"
)

// lookEvery is how often the screen of a paused run is read.
const lookEvery = time.Second

// question is what a job waits to hear from a person. It has one of its kinds.
type question struct {
	ID    int    `json:"id"`
	Pause *pause `json:"pause,omitempty"`
	Plan  *plan  `json:"plan,omitempty"`
	Fact  *fact  `json:"fact,omitempty"`
}

type pause struct {
	Step   *trace.Step `json:"step"`
	Failed bool        `json:"failed"`
	Points bool        `json:"points"`
}

// answer is to one question, so that a second click is not taken for an answer to the next.
type answer struct {
	Question int
	Choice   string
	Pick     pick
	Text     string
	Items    []planItem

	refusal chan error
}

// ask waits until a person gives an answer that take accepts, or the job is stopped.
// Meanwhile is called now and then, if it is not nil.
func (s *Studio) ask(ctx context.Context, q question, meanwhile func(), take func(answer) error) {
	s.update(func(now *state) { q.ID, now.Asking = now.Version, &q })
	defer s.update(func(now *state) { now.Asking = nil })
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(lookEvery):
			if meanwhile != nil {
				meanwhile()
			}
		case given := <-s.answers:
			err := errAnswered
			if given.Question == q.ID {
				err = take(given)
			}
			if given.refusal <- err; err == nil {
				return
			}
		}
	}
}

var errAnswered = errors.New("that has been answered already")

func (s *Studio) answer(given answer) (nothing, error) {
	given.refusal = make(chan error, 1)
	for {
		s.mu.Lock()
		asking, changed := s.state.Asking, s.changed
		s.mu.Unlock()
		if asking == nil || asking.ID != given.Question {
			return nothing{}, errAnswered
		}
		select {
		case s.answers <- given:
			return nothing{}, <-given.refusal
		case <-changed:
		}
	}
}
