package export

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// The kinds of element that an exported test tells apart.
const (
	field   = "field"
	toggle  = "toggle"
	picker  = "picker"
	control = "control" // anything that takes a tap
)

func kindOf(role string) (kind string, known bool) {
	switch screen.Role(role) {
	case screen.Input:
		return field, true
	case screen.Switch, screen.Checkbox, screen.Radio:
		return toggle, true
	case screen.Picker:
		return picker, true
	case screen.Button, screen.Link, screen.Tab:
		return control, true
	}
	return "", role == "" || role == string(screen.Text)
}

// isPlain reports whether a lock has a label or id just as the screen does.
func (c *compiler) isPlain(text string) bool {
	return text != "" && !words.IsDigest(text) && !strings.Contains(text, "#") && !strings.Contains(c.vault.mask(text), "${")
}

// locators gives the ways to find a target. An id from the lock stands only together with the
// label, so that a button which has changed its meaning under the same id is not tapped.
// A field's id stands alone, since its label may go when it is filled.
func (c *compiler) locators(target flow.Target, known record, op string) ([]Locator, error) {
	readings, err := c.readings(target, known, op)
	if err != nil {
		return nil, err
	}
	mark := known.Element
	kind := map[string]string{"input": field, "set": toggle, "choose": picker}[op]
	if mark != nil && kind == "" && !mark.Part {
		if recorded, _ := kindOf(string(mark.Type)); recorded != control {
			kind = recorded
		}
	}
	if kind == toggle && mark != nil && mark.Type == screen.Button && c.suite.Platform == screen.IOS {
		kind = control // a radio button there is a button that is selected
	}
	var all []Locator
	add := func(t flow.Target) error {
		locator, err := c.locator(t, kind, mark != nil)
		if !slices.ContainsFunc(all, func(other Locator) bool { return reflect.DeepEqual(other, locator) }) {
			all = append(all, locator)
		}
		return err
	}
	first := readings[0]
	if mark != nil && known.native && first.ID == "" && first.Index == nil && c.isPlain(mark.ID) && locate.StableID(mark.ID) {
		byID := first
		if byID.ID = mark.ID; kind == field && !strings.Contains(first.Label, "${") {
			byID.Label = ""
		}
		err = add(byID)
	}
	for _, reading := range readings {
		err = errors.Join(err, add(reading))
	}
	if byLabel := first; mark != nil && first.ID != "" && first.Label == "" && first.Index == nil && c.isPlain(mark.Label) && !strings.Contains(first.ID, "${") {
		byLabel.ID, byLabel.Label = "", mark.Label
		err = errors.Join(err, add(byLabel))
	}
	return all, err
}

// readings keeps, of the ways to read a description, those that name the element in the lock.
// Where none does, a synonym, a model or a person chose it, and its own label or id is used.
func (c *compiler) readings(target flow.Target, known record, op string) ([]flow.Target, error) {
	all, lost := locate.Plain(target)
	mark := known.Element
	placed := errors.New("its target names a screen, a dialog, or a place in words. Write it with label, in or below")
	switch {
	case len(all) == 0, lost > 0 && op == string(flow.Absent):
		return nil, placed
	case mark == nil, target.Description == "" && !known.Accepted:
		return all, nil
	}
	agreeing := slices.DeleteFunc(slices.Clone(all), func(t flow.Target) bool { return t.Label != "" && !answersTo(*mark, t.Label) })
	if len(agreeing) > 0 && !known.Accepted {
		return agreeing, nil
	}
	own := all[len(all)-1]
	own.Label, own.Contains, own.Matches, own.ID, own.Type = "", "", "", "", ""
	switch {
	case lost > 0:
		return nil, placed
	case !known.Accepted && strings.Contains(target.Description, "${"):
		return all, nil
	case mark.Row != "" && own.In == "" && own.Index == nil:
	case c.isPlain(mark.Label):
		own.Label = mark.Label
		return []flow.Target{own}, nil
	case c.isPlain(mark.ID) && known.native:
		own.ID = mark.ID
		return []flow.Target{own}, nil
	}
	return nil, errors.New("the lock keeps no label or id that tells its element from others. Name it by its label or id in the flow")
}

func answersTo(mark lock.Mark, label string) bool {
	hash := words.Digest(label)
	return hash == mark.Name() || words.Same(label, mark.Called) || strings.Contains(mark.Also, hash)
}

// onlyRE2 matches what the regular expressions of Python, Java and JavaScript read otherwise than RE2.
var onlyRE2 = words.Regexp(`\[\[?:|&&|\\[pPQzAC]|\\x\{|\(\?[^:]|\$\{`)

// locator gives the criteria of a target with no description. Where the lock has the element,
// a type that cannot be checked is left out.
func (c *compiler) locator(t flow.Target, implied string, recorded bool) (Locator, error) {
	kind, known := kindOf(t.Type)
	switch {
	case t.Point != "":
		return nil, errors.New("a point holds for one size of screen only. Name the element")
	case !known && (!recorded || t.Label+t.Contains+t.Matches+t.ID == ""):
		return nil, fmt.Errorf("an exported test cannot tell the type %s. Name the element by its label or id", t.Type)
	case onlyRE2().MatchString(t.Matches):
		return nil, errors.New("its regular expression has a variable, or syntax that other languages read differently")
	case t.Checked != nil:
		implied = toggle
	case t.Value != nil && implied == "":
		implied = field
	}
	var l Locator
	for _, text := range [][2]string{{"id", t.ID}, {"label", t.Label}, {"contains", t.Contains}, {"matches", t.Matches}, {"within", t.In}} {
		if text[1] != "" {
			l = append(l, Criterion{Key: Name{text[0]}, Type: "text", Text: c.text(text[1])})
		}
	}
	if asked := kind != ""; asked || implied != "" {
		if !asked || kind == control && implied != "" {
			kind = implied
		}
		l = append(l, Criterion{Key: Name{"kind"}, Type: "text", Text: Text{{Literal: kind}}, Implied: !asked || recorded})
	}
	for i, anchor := range []*flow.Target{t.Below, t.Above, t.LeftOf, t.RightOf} {
		if anchor != nil {
			locators, err := c.locators(*anchor, record{}, string(flow.Visible))
			if err != nil {
				return nil, err
			}
			l = append(l, Criterion{Key: []Name{{"below"}, {"above"}, {"left", "of"}, {"right", "of"}}[i], Type: "anchor", Anchor: locators})
		}
	}
	if t.Index != nil {
		l = append(l, Criterion{Key: Name{"index"}, Type: "number", Number: *t.Index})
	}
	if t.Value != nil {
		l = append(l, Criterion{Key: Name{"value"}, Type: "text", Text: c.text(*t.Value)})
	}
	for i, state := range []*bool{t.Enabled, t.Checked, t.Selected, t.Focused} {
		if state != nil {
			l = append(l, Criterion{Key: Name{[]string{"enabled", "checked", "selected", "focused"}[i]}, Type: "state", State: *state})
		}
	}
	return l, nil
}
