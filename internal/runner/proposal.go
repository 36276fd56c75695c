package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// Proposal is something that a run found and that only a person may make permanent:
// a heal, a repair, or a new baseline picture.
type Proposal struct {
	File     string          `json:"file"`
	Line     int             `json:"line"`
	Platform screen.Platform `json:"platform"`

	// Step is the lock's key for the step, and Nth says which of the steps with that key it is.
	Step string `json:"step,omitempty"`
	Nth  int    `json:"nth,omitempty"`
	// Part counts from 1 among the steps that a sentence was resolved to; 0 is the step itself.
	Part  int         `json:"part,omitempty"`
	Heal  *trace.Heal `json:"heal,omitempty"`
	Was   *lock.Mark  `json:"was,omitempty"` // the element that the lock had; nil if it had none for this platform
	Entry *lock.Entry `json:"entry,omitempty"`
	// Repair is set in place of Heal when the element was found on another screen.
	Repair *Repair `json:"repair,omitempty"`
	// CaseFailed is set when the case went on to fail, which a wrong heal could have caused.
	CaseFailed bool `json:"case_failed,omitempty"`

	// Baseline is the name of a picture check, and Picture the run's picture for it.
	Baseline string       `json:"baseline,omitempty"`
	Picture  string       `json:"picture,omitempty"`
	Size     screen.Point `json:"size,omitzero"`
	Replaces bool         `json:"replaces,omitempty"`
}

// origin says which entry of a lock a step runs from.
type origin struct {
	slot *lock.Slot
	part int
}

// propose keeps what a step offers for review, once for all the rounds that share its entry.
func (r *run) propose(at place, step flow.Step, from origin, recorded *lock.Entry, outcome engine.Outcome) {
	p := Proposal{File: at.flow.File, Line: step.Line, Platform: r.platform}
	switch {
	case outcome.Healed != nil && from.slot != nil:
		p.Step, p.Nth, p.Part, p.Entry = from.slot.Step, r.Books[at.flow].nth(from.slot), from.part, outcome.Healed
		heal := *outcome.Heal
		heal.From, heal.To, heal.Why = r.Secrets.Mask(heal.From), r.Secrets.Mask(heal.To), r.Secrets.Mask(heal.Why)
		if p.Heal = &heal; recorded != nil {
			p.Was = recorded.Element
		}
	case outcome.Candidate != (screen.Point{}) && !r.Secrets.In(step.Arg):
		p.Baseline, p.Picture, p.Size, p.Replaces = step.Arg, outcome.After, outcome.Candidate, outcome.Verdict == trace.Failed
	default:
		return
	}
	if !slices.ContainsFunc(r.proposals, p.Repeats) {
		r.proposals = append(r.proposals, p)
	}
}

// Repeats reports whether two proposals are for the same entry or baseline.
func (p Proposal) Repeats(other Proposal) bool {
	return p.File == other.File && p.Line == other.Line && p.Platform == other.Platform &&
		p.Step == other.Step && p.Nth == other.Nth && p.Part == other.Part && p.Baseline == other.Baseline
}

// BaselinePath is where a flow keeps a baseline for one platform and size of screen.
func BaselinePath(flowFile, name string, platform screen.Platform, size screen.Point) string {
	safe := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
				return r
			}
			return '-'
		}, text)
	}
	folder := strings.TrimSuffix(flowFile, filepath.Ext(flowFile)) + ".baselines"
	return filepath.Join(folder, fmt.Sprintf("%s.%s-%dx%d.jpg", safe(name), safe(string(platform)), size.X, size.Y))
}

func (r *run) baseline(f *flow.Flow, name string) func(screen.Point) ([]byte, error) {
	return func(size screen.Point) ([]byte, error) {
		picture, err := os.ReadFile(BaselinePath(f.File, name, r.platform, size))
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return picture, err
	}
}
