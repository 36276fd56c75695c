package screen

import (
	"strings"
	"unicode"
)

// Redacted gives a copy of the tree whose texts keep only their lengths and spaces,
// so that it can go in a bug report.
func (t *Tree) Redacted() *Tree {
	return &Tree{Platform: t.Platform, Size: t.Size, App: t.App, Title: blank(t.Title), Whole: t.Whole, CutOff: t.CutOff, Roots: redact(t.Roots)}
}

func redact(nodes []*Node) []*Node {
	var copies []*Node
	for _, node := range nodes {
		n := *node
		for _, text := range []*string{&n.Text, &n.Description, &n.Title, &n.Hint, &n.Caption, &n.Value} {
			*text = blank(*text)
		}
		if strings.ContainsAny(n.ID+n.Alias, " @") {
			n.ID, n.Alias = blank(n.ID), blank(n.Alias) // an app may use a label as an id
		}
		n.Children = redact(node.Children)
		copies = append(copies, &n)
	}
	return copies
}

func blank(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return r
		}
		return 'x'
	}, text)
}
