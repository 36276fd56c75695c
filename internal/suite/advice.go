package suite

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/words"
)

// findings are what a run's cases leave besides their verdicts.
type findings struct {
	mu        sync.Mutex
	proposals review.Proposals
	usedRules []string
	notes     []string
}

func (f *findings) add(result runner.Result) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.proposals.Add(result.Proposals)
	f.usedRules = slices.Compact(slices.Sorted(slices.Values(append(f.usedRules, result.PopupRules...))))
}

// note keeps an error of housekeeping, which changes no verdict. One is enough.
func (f *findings) note(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err != nil && len(f.notes) == 0 {
		f.notes = append(f.notes, words.Sentence(err.Error()))
	}
}

// Advice gives what a person should know once the run is over, besides its verdicts.
func (p *Plan) Advice(folder Folder) (lines []string) {
	if changes := review.Group(p.findings.proposals.All); len(changes) > 0 {
		command := "artemis accept"
		if p.Out != "" {
			command += " " + folder.Dir
		}
		lines = append(lines, "To review, then keep with `"+command+"`:")
		for _, change := range changes {
			lines = append(lines, "  "+change.Title()+": "+strings.Join(change.Places(), ", "))
		}
	}
	for _, rule := range p.Config.OwnPopups() {
		if !slices.Contains(p.findings.usedRules, rule.Name) {
			lines = append(lines, fmt.Sprintf("%s:%d: the popup rule %q matched nothing in this run.", rule.File, rule.Line, rule.Name))
		}
	}
	return append(lines, p.findings.notes...)
}
