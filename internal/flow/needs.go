package flow

import (
	"maps"
	"slices"
)

// The variables that every run sets by itself.
const (
	Unique = "unique"
	Today  = "today"
)

// Walk visits each step of the file in the order written, a step before those within it.
// It does not enter sub-flows.
func (f *Flow) Walk(visit func(*Step)) {
	for _, steps := range f.sections() {
		walk(steps, visit)
	}
}

func (f *Flow) sections() [][]Step { return [][]Step{f.Before, f.Steps, f.Assert, f.After} }

func walk(steps []Step, visit func(*Step)) {
	for i := range steps {
		visit(&steps[i])
		walk(steps[i].Body, visit)
		walk(steps[i].Else, visit)
	}
}

// Need is a variable that a run must be given, with its first use. Line is 0 for a use in app.
type Need struct {
	Name, File string
	Line       int
}

// Needs lists the variables that are used before anything in the flow or its sub-flows sets them.
func (f *Flow) Needs() []Need {
	n := &needs{kept: map[string]bool{Unique: true, Today: true}}
	given := scope{}
	for _, name := range f.columns() {
		given[name] = true
	}
	given = n.define(f, f.Env, given)
	for _, row := range f.Data {
		n.define(f, row, given)
	}
	for _, platform := range slices.Sorted(maps.Keys(f.App)) {
		n.expander(f, 0, given).text(f.App[platform])
	}
	n.flow(f, given)
	return n.found
}

// columns gives the names that every data row sets.
func (f *Flow) columns() []string {
	rows := map[string]int{}
	var names []string
	for _, row := range f.Data {
		for _, v := range row {
			if rows[v.Name]++; rows[v.Name] == len(f.Data) {
				names = append(names, v.Name)
			}
		}
	}
	return names
}

// scope holds the names that env and data set for one flow and those that it uses.
type scope map[string]bool

type needs struct {
	found    []Need
	kept     map[string]bool // set for the rest of the run, or already found
	scripted bool            // a script has run that may have set anything
}

// expander notes each variable that it is asked for and that nothing has set.
func (n *needs) expander(f *Flow, line int, given scope) *expander {
	e := &expander{lookup: func(name string) (string, bool) {
		if !n.scripted && !n.kept[name] && !given[name] {
			n.kept[name] = true
			n.found = append(n.found, Need{name, f.File, line})
		}
		return anyValue(name)
	}}
	if f.Maestro {
		e.interpolate = variablesOnly(e.lookup)
	}
	return e
}

func (n *needs) define(f *Flow, variables []Variable, outer scope) scope {
	inner := maps.Clone(outer)
	for _, v := range variables {
		n.expander(f, v.Line, inner).text(v.Value)
		inner[v.Name] = true
	}
	return inner
}

func (n *needs) flow(f *Flow, given scope) {
	if f.Maestro {
		n.maestroNeeds(f, slices.Concat(f.sections()...), given)
		return
	}
	f.Walk(func(s *Step) {
		step := *s
		step.Expect = nil // it may use what the step itself sets
		n.expander(f, s.Line, given).step(step)
		switch s.Action {
		case Read:
			n.kept[s.Arg] = true
		case Script:
			n.scripted = n.scripted || len(s.Env) == 0
			for _, v := range s.Env {
				n.kept[v.Name] = true
			}
		case Use:
			if s.Sub != nil {
				passed := n.define(f, s.Env, given)
				defaults := slices.DeleteFunc(slices.Clone(s.Sub.Env), func(v Variable) bool { return passed[v.Name] })
				n.flow(s.Sub, n.define(s.Sub, defaults, passed))
			}
		default:
		}
		n.expander(f, s.Line, given).condition(s.Expect)
	})
}
