package main

import (
	"math/rand/v2"
	"slices"

	"github.com/artemis/artemis/internal/screen"
)

// mutant is a copy of a screen that is being changed.
type mutant struct {
	*rand.Rand
	source *screen.Element // the target, on the screen that was copied
	tree   *screen.Tree
	target *screen.Node
	copies map[*screen.Node]*screen.Node
}

func newMutant(s *screen.Snapshot, target *screen.Element, random *rand.Rand) *mutant {
	m := &mutant{Rand: random, source: target, tree: new(*s.Tree), copies: map[*screen.Node]*screen.Node{}}
	m.tree.Roots = m.copy(s.Roots)
	m.target = m.copies[target.Node]
	return m
}

func (m *mutant) copy(nodes []*screen.Node) (copies []*screen.Node) {
	for _, n := range nodes {
		c := new(*n)
		c.Children, c.Clip = m.copy(n.Children), nil
		m.copies[n], copies = c, append(copies, c)
	}
	return copies
}

func walk(visit func(*screen.Node), nodes ...*screen.Node) {
	for _, n := range nodes {
		visit(n)
		walk(visit, n.Children...)
	}
}

// siblings gives the list that holds a node, and its place there.
func (m *mutant) siblings(n *screen.Node) (list *[]*screen.Node, place int) {
	list = &m.tree.Roots
	walk(func(parent *screen.Node) {
		if slices.Contains(parent.Children, n) {
			list = &parent.Children
		}
	}, m.tree.Roots...)
	return list, slices.Index(*list, n)
}

func (m *mutant) remove(n *screen.Node) {
	list, place := m.siblings(n)
	*list = slices.Delete(*list, place, place+1)
}

// closeUp removes a node and moves those after it up into its place.
func (m *mutant) closeUp(n *screen.Node) {
	list, place := m.siblings(n)
	if after := (*list)[place+1:]; len(after) > 0 {
		shift(n.Bounds.Min.Sub(after[0].Bounds.Min), after...)
	}
	m.remove(n)
}

func shift(by screen.Point, nodes ...*screen.Node) {
	walk(func(n *screen.Node) { n.Bounds = n.Bounds.Add(by) }, nodes...)
}

// name gives the label by which the target goes, and the node that shows it.
func (m *mutant) name() (string, *screen.Node) {
	for _, sayer := range m.source.Sayers() {
		if sayer.Owner == m.source && sayer.Text != "" {
			return sayer.Text, m.copies[sayer.Node]
		}
	}
	for _, label := range m.source.OwnLabels() {
		return label.Text, m.target
	}
	return "", nil
}

// relabel replaces the target's name wherever the target shows it.
func (m *mutant) relabel(to string) bool {
	from, shownBy := m.name()
	if shownBy == nil || m.source.Role == screen.Picker || m.source.Role.IsField() && m.source.Label() != from {
		return false
	}
	walk(func(n *screen.Node) {
		for _, text := range texts(n) {
			if *text == from || *text != "" && (n == shownBy || n == m.target) {
				*text = to
			}
		}
		if n.ID == from {
			n.ID = to
		}
	}, m.target)
	return true
}

func texts(n *screen.Node) []*string {
	return []*string{&n.Text, &n.Description, &n.Hint, &n.Title, &n.Caption}
}

func pick[T any](m *mutant, choices ...T) T { return choices[m.IntN(len(choices))] }
