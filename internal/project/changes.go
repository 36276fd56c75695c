package project

import (
	"regexp"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/maestro"
	"github.com/artemis/artemis/internal/words"
)

// ChangeRule says what a change to some files touches. With no screens and no tags, that is nothing.
type ChangeRule struct {
	Glob          string
	Screens, Tags []string

	pattern *regexp.Regexp
}

// Covers reports whether the rule is for a file, or for a folder that holds it. The path has
// slashes, and starts at the top of the repository.
func (c ChangeRule) Covers(path string) bool {
	for {
		// With a slash in front, "**/name" fits a file at the top too.
		if c.pattern.MatchString(path) || c.pattern.MatchString("/"+path) {
			return true
		}
		end := strings.LastIndex(path, "/")
		if end < 0 {
			return false
		}
		path = path[:end]
	}
}

func readChanges(r *flow.Reader, c *Config, n *flow.Node) {
	const form = `as in "app/cart/**": {screens: [Cart], tags: [cart]}, or "docs/**": none.`
	if !n.IsMap() && !n.IsNull() {
		r.Faultf(n.Line, "changes is a table from paths to what they touch, "+form)
	}
	for _, pair := range n.Pairs() {
		rule := ChangeRule{Glob: pair.Key}
		var err error
		if rule.pattern, err = maestro.CompileGlob(strings.TrimRight(pair.Key, `/\`)); err != nil {
			r.Faultf(pair.Line, "%q is not a pattern for files: a bracket is not closed.", pair.Key)
		}
		if pair.Value.IsMap() {
			flow.ReadMap(r, pair.Value, "a change", []flow.Key[ChangeRule]{
				{Name: "screens", Read: func(r *flow.Reader, c *ChangeRule, n *flow.Node) { c.Screens = r.Texts(n) }},
				{Name: "tags", Read: func(r *flow.Reader, c *ChangeRule, n *flow.Node) { c.Tags = r.Texts(n) }},
			}, &rule)
		}
		if len(rule.Screens)+len(rule.Tags) == 0 && !words.Same(pair.Value.String(), "none") {
			r.Faultf(pair.Line, "Say what %q touches, "+form, pair.Key)
		}
		c.Changes = append(c.Changes, rule)
	}
}
