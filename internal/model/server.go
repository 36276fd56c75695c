package model

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/words"
)

// protocol puts a question in one maker's terms and sends it through newHTTPClient.
type protocol interface {
	send(ctx context.Context, question Question, spoken dialect) (completion, error)
}

// completion is a reply that arrived, whether or not it is an answer.
type completion struct {
	text                      string
	inputTokens, outputTokens int
	ending                    ending
	detail                    string // the server's words for an ending other than finished
}

// ending says why a model stopped writing. The zero value is no success.
type ending int

const (
	stopped ending = iota // for the reason in the detail
	finished
	cutOff
	refused
	faulted // the server put an error in a reply that it called a success
)

// server is one model, with what it has shown that it accepts.
type server struct {
	endpoint
	protocol protocol

	mu        sync.Mutex
	spoken    dialect
	blindness error // why it takes no pictures, once it has said so
}

func openServer(name string, getenv func(string) string) (*server, error) {
	e, err := locate(name, getenv)
	if err != nil {
		return nil, err
	}
	s := &server{endpoint: e, spoken: e.dialect}
	if e.address.Host == openAIHost {
		s.spoken.maxCompletion = true
	}
	s.protocol, err = e.speak(e)
	return s, err
}

func (s *server) known() (spoken dialect, blindness error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.spoken, s.blindness
}

// complete gives the text of a reply only if the model read all of the question and
// finished of its own accord. The counts of tokens come even with an error.
func (s *server) complete(ctx context.Context, question Question) (completion, error) {
	spoken, _ := s.known()
	for {
		reply, err := s.protocol.send(ctx, question.in(spoken), spoken)
		if c, complained := errors.AsType[*complaint](err); complained && spoken.adapt(c) {
			continue
		}
		if err != nil {
			return completion{}, s.explain(question, err)
		}
		if reply.ending == cutOff && !strings.Contains(reply.text, "{") {
			spoken.thinksLong = true // all of the limit went on thinking
		}
		s.mu.Lock()
		s.spoken = spoken
		s.mu.Unlock()
		return reply, s.judge(question, reply)
	}
}

func (s *server) judge(question Question, reply completion) error {
	if question.lostOn(reply.inputTokens) {
		return fmt.Errorf("%s read only %d tokens of a prompt of about %d, so it has dropped the rest: give the model a larger context",
			s.address.Host, reply.inputTokens, question.Tokens())
	}
	switch reply.ending {
	case finished:
		return nil
	case cutOff:
		return unusable("its reply was cut off")
	case refused:
		return unusable("it refused: " + s.quote(reply.detail))
	case faulted:
		return unusable(s.address.Host + " reported " + s.quote(reply.detail))
	}
	return unusable("its reply ended with the reason " + s.quote(reply.detail))
}

// explain never wraps the cause, whose text may hold the key or the address's password.
func (s *server) explain(question Question, err error) error {
	host := s.address.Host
	if c, complained := errors.AsType[*complaint](err); complained {
		message := strings.TrimSpace(fmt.Sprintf("%s answered %d %s", host, c.status, http.StatusText(c.status)))
		if said := c.message(); said != "" {
			message += ": " + s.quote(said)
		}
		if question.Picture == nil || !c.refusesPictures() {
			return errors.New(message + s.advice(c))
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.blindness = fmt.Errorf("%w: %s", ErrNoPictures, message)
		return s.blindness
	}
	if errors.Is(err, errTooLarge) {
		return fmt.Errorf("%s %w", host, errTooLarge)
	}
	if failure, unreached := errors.AsType[*url.Error](err); unreached {
		return fmt.Errorf("%s cannot be reached (%s); check that it is running, and %s", host, s.hideKey(failure.Err.Error()), s.baseVariable)
	}
	return fmt.Errorf("%s did not answer in the protocol of %s: %s; check %s", host, s.name, s.quote(err.Error()), s.baseVariable)
}

func (s *server) advice(c *complaint) string {
	pause, asked := c.pause()
	switch {
	case c.status == http.StatusUnauthorized || c.status == http.StatusForbidden || c.mentions("API_KEY_INVALID"):
		return "; check " + s.keyVariable
	case c.status == http.StatusNotFound:
		return "; check the model's name, and the path in " + s.baseVariable
	case c.status < http.StatusBadRequest:
		return "; a request and its key follow no redirect, so put the final address in " + s.baseVariable
	case c.outOfCredit():
		return "; the account's credit or quota is used up"
	case c.overflows():
		return "; give the model a larger context"
	case asked && pause > longestPause:
		return fmt.Sprintf("; it asks for a pause of %v, and a run waits %v at most", pause, longestPause)
	}
	return ""
}

// quote makes a server's words fit to show.
func (s *server) quote(text string) string {
	return fmt.Sprintf("%q", words.Shorten(words.Tidy(s.hideKey(text)), 300))
}

// hideKey is for servers that repeat the key. A short one is a placeholder, such as "none".
func (s *server) hideKey(text string) string {
	if len(s.key) < 8 {
		return text
	}
	return strings.ReplaceAll(text, s.key, s.keyVariable)
}
