package explore

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// The kinds of control that the crawl holds back from, as --allow names them.
const (
	pay      = "pay"
	remove   = "delete"
	send     = "send"
	signOut  = "sign-out"
	leave    = "leave"
	confirm  = "confirm"
	password = "password"
	language = "language"
	denied   = "denied" // by a rule, which nothing overrides
)

var kinds = []string{pay, remove, send, signOut, leave, confirm, password, language}

// Rule allows or denies controls: a kind of harm, a label, or a label on one screen.
type Rule struct {
	text                string
	deny                bool
	kind, screen, label string // the label "*" is any
}

// Rules are what a person has allowed and denied.
type Rules []Rule

// ParseRules reads rules such as "pay", "Sign out", "Settings->Reset" and "Admin->*".
func ParseRules(allow, deny []string) (Rules, error) {
	var rules Rules
	var faults []error
	for i, text := range slices.Concat(allow, deny) {
		rule, err := parseRule(text, i >= len(allow))
		if rules = append(rules, rule); err != nil {
			faults = append(faults, fmt.Errorf("%s %w", rule, err))
		}
	}
	return rules, errors.Join(faults...)
}

func parseRule(text string, deny bool) (Rule, error) {
	r := Rule{text: words.Tidy(text), deny: deny}
	parts := strings.Split(strings.NewReplacer("→", "->", "－＞", "->").Replace(r.text), "->")
	r.label = strings.TrimSpace(parts[len(parts)-1])
	if len(parts) > 1 {
		r.screen = strings.TrimSpace(parts[0])
	}
	switch {
	case len(parts) > 2:
		return r, errors.New("has more than one arrow: write LABEL or SCREEN->LABEL")
	case r.label == "":
		return r, errors.New("names no control: write LABEL, SCREEN->LABEL, or SCREEN->* for all on a screen")
	case len(parts) == 2 && r.screen == "":
		return r, errors.New("names no screen before its arrow")
	case strings.Trim(r.screen, `/\`) != r.screen:
		return r, fmt.Errorf("has a stray slash: a screen is named by its title, as in %q", strings.Trim(r.screen, `/\`)+"->"+r.label)
	case r.label == "*" && r.screen == "":
		return r, errors.New("would cover every control: put a screen in front, as in Settings->*")
	case !deny && slices.Contains(kinds, r.text):
		r.kind = r.text
	}
	return r, nil
}

func (r Rule) String() string {
	verb := "allow"
	if r.deny {
		verb = "deny"
	}
	return fmt.Sprintf("the rule %s %q", verb, r.text)
}

// covers reports whether the rule is about a control. A denial errs towards yes: a part of a
// label will do, as will a title that is nearly right.
func (r Rule) covers(titles []string, e *screen.Element) bool {
	isScreen := func(title string) bool {
		return words.Same(title, r.screen) || r.deny && (roughly(title, r.screen) || words.Nearest(r.screen, []string{title}) != "")
	}
	isLabel := func(label screen.Label) bool {
		return words.Same(label.Text, r.label) || r.deny && roughly(label.Text, r.label)
	}
	if r.kind != "" || r.screen != "" && !slices.ContainsFunc(titles, isScreen) {
		return false
	}
	return r.label == "*" || e.ID != "" && strings.TrimPrefix(r.label, "#") == e.ID || r.label == nameOf(e) || slices.ContainsFunc(e.Labels(), isLabel)
}

// roughly reports whether a text holds a phrase, or is the same but for its signs.
func roughly(text, phrase string) bool {
	bare := func(s string) string {
		return strings.Join(strings.FieldsFunc(words.Key(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	return words.Within(text, phrase) || bare(phrase) != "" && bare(text) == bare(phrase)
}

// nameOf is what a rule and a report call a control.
func nameOf(e *screen.Element) string {
	switch {
	case e.Label() != "":
		return words.Shorten(e.Label(), 60)
	case e.ID != "":
		return "#" + e.ID
	}
	return "unlabelled " + string(e.Role)
}
