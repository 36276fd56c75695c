// Package export writes flows as tests that run without Artemis. Flows and their locks become
// one Suite, which knows no language, and each target's templates turn that into files.
package export

import (
	"slices"

	"github.com/artemis/artemis/internal/screen"
)

// Suite is all that a template is given.
type Suite struct {
	Platform screen.Platform
	Pages    []*Page
	Routines []*Routine // the sub-flows, and the steps that rows of data share
	Files    []*File
	Gaps     []*Gap // the actions that the target has no template for
	// Needs are the variables that the environment must hold, and Secrets those never to be shown.
	Needs, Secrets []string
	Timeout, Quiet float64 // in seconds
}

// Page is the elements of one screen.
type Page struct {
	Name     Name
	Elements []*Element
}

// Element is something on a page, with the ways to find it, the most stable first.
type Element struct {
	Page     *Page
	Name     Name
	Title    string // for messages
	Locators []Locator
}

// Locator is criteria that must all hold on one element.
type Locator []Criterion

// Criterion has one of Text, Number, State and Anchor, as its Type says.
type Criterion struct {
	// Key is id, label, contains, matches, kind, within, value (text); index (number);
	// enabled, checked, selected, focused (state); below, above, leftOf or rightOf (anchor).
	Key    Name
	Type   string
	Text   Text
	Number int
	State  bool
	Anchor []Locator
	// Implied is set when the flow did not ask for it, so a target may do without.
	Implied bool
}

// Text is a text whose pieces are joined when the test runs.
type Text []Piece

// Piece has one of its first three fields.
type Piece struct {
	Literal  string
	Variable string
	Secret   string // the name under which the environment holds it
	Read     bool   // the variable is set by a read step
}

// File is the tests of one flow: one for each row of its data.
type File struct {
	Name  Name
	App   string // "" when the environment must name it
	Clear bool   // its data is wiped before the launch
	Tests []*Routine
}

// Routine is a test, or steps that tests call.
type Routine struct {
	Name         Name
	Title        string
	Variables    []Definition // of a test
	Steps, After []Step
}

// Defines reports whether a test gives a variable its value.
func (r *Routine) Defines(name string) bool {
	return slices.ContainsFunc(r.Variables, func(d Definition) bool { return d.Name == name })
}

// Definition gives a variable its value.
type Definition struct {
	Name  string
	Value Text
}

// Step is one call. Its Op names the template in a target's mapping, and says which fields are set.
type Step struct {
	Op string

	// Title is the line to log. The further calls of one step of the flow have none.
	Title   string
	Timeout float64 // zero: the suite's

	Element *Element
	Texts   []Text
	Word    string // a direction, key, name, state or comparison
	// Scroll is the way in which the element had to be scrolled for, if it had.
	Scroll string
	// Changes is set when the action changed the screen, and Brings is a label that came with that.
	Changes bool
	Brings  string

	Conditions []Step // see, notSee and compare, which must all hold
	Body, Else []Step
	Routine    *Routine
	Variables  []Definition

	source *source
}

// Text is the step's first text, which most have alone.
func (s Step) Text() Text { return s.Texts[0] }

// UsesVariables reports whether the element's locators can only be made when the test runs.
func (e *Element) UsesVariables() bool { return useVariables(e.Locators) }

func useVariables(locators []Locator) bool {
	return slices.ContainsFunc(slices.Concat(locators...), func(c Criterion) bool {
		return useVariables(c.Anchor) || slices.ContainsFunc(c.Text, func(p Piece) bool { return p.Literal == "" })
	})
}
