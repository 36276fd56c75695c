package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// stepsOn gives the one step that works a control, or none if it cannot be named.
func (c *crawler) stepsOn(action flow.Action, s *screen.Snapshot, e *screen.Element) []flow.Step {
	if target := c.targetOf(s, e); target != nil {
		return []flow.Step{{Action: action, Target: target}}
	}
	return nil
}

// targetOf names an element as a person would, with no secret, and with no number if it can.
func (c *crawler) targetOf(s *screen.Snapshot, e *screen.Element) *flow.Target {
	if e.Tags == perceived {
		at := screen.Centre(e.Bounds)
		return &flow.Target{Point: fmt.Sprintf("%.1f%%,%.1f%%", float64(at.X*100)/float64(s.Size.X), float64(at.Y*100)/float64(s.Size.Y))}
	}
	purpose := locate.Touch
	if e.Role == screen.Input && !e.Traits.Has(screen.ReadOnly) {
		purpose = locate.Fill
	}
	var candidates []flow.Target
	texts := []string{e.Label()}
	for _, label := range e.Labels()[:min(len(e.Labels()), 4)] {
		texts = append(texts, label.Text)
	}
	for _, text := range slices.Compact(texts) {
		if words.HasLetter(text) && !words.HasDigit(text) && len(text) <= 80 && !c.byPosition {
			candidates = append(candidates, flow.Target{Description: text})
		}
	}
	for _, slow := range []bool{false, true} {
		if slow {
			candidates = c.locators(s, e)
		}
		for _, target := range candidates {
			m, one := locate.Finder{}.Find(s, target, purpose).One()
			finds := one && m.Element.Control() == e || target.Point != "" && e.Visible()
			if finds && !c.host.Secrets().In(strings.Join([]string{target.Description, target.Label, target.In, target.ID}, "\n")) {
				for _, text := range []*string{&target.Description, &target.Label, &target.In, &target.ID} {
					*text = flow.Literal(*text)
				}
				return &target
			}
		}
	}
	return nil
}

func (c *crawler) locators(s *screen.Snapshot, e *screen.Element) (all []flow.Target) {
	if !c.byPosition {
		all = locate.NewNamer(s).Locators(e)
	}
	if slices.Contains(flow.Types, string(e.Role)) {
		if target, found := locate.ByPosition(s, s.Elements, flow.Target{Type: string(e.Role)}, e); found {
			all = append(all, target)
		}
	}
	return all
}
