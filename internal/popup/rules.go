// Package popup recognises the interruptions that may be closed by rule, and the error
// dialogs that may not. It only reads snapshots: the engine does the tapping.
package popup

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// Kind is a kind of popup.
type Kind string

// The kinds that rules may close.
const (
	Permission Kind = "permission"
	Update     Kind = "update"
	Rating     Kind = "rating"
	Consent    Kind = "consent"
	Promotion  Kind = "promotion"
)

func kindNames() []string {
	return []string{string(Permission), string(Update), string(Rating), string(Consent), string(Promotion)}
}

// Rule says how to know one sort of popup, and which button closes it.
type Rule struct {
	Name string
	Kind Kind
	// The popup's text must hold one phrase of Says and, if there are any, one of About.
	Says, About []string
	Tap         Buttons
	// Deny takes the place of Tap in a project that denies permissions.
	Deny Buttons
	// File and Line say where a project wrote it. File is "" for a built-in rule.
	File string
	Line int
}

// Buttons names buttons by id or whole label, best first. Ids come before labels.
type Buttons struct{ IDs, Labels []string }

func (b Buttons) empty() bool { return len(b.IDs)+len(b.Labels) == 0 }

//go:embed rules.yaml
var builtinText []byte

var builtin = sync.OnceValue(func() []Rule {
	r := &flow.Reader{}
	rules := readRules(r, r.Document(builtinText))
	if err := r.Faults.Err(); err != nil {
		panic(err)
	}
	return rules
})

// Builtin gives the rules that ship with Artemis, in the order in which they are tried.
func Builtin() []Rule { return slices.Clone(builtin()) }

type settings struct {
	rules []Rule
	off   []*flow.Node
	deny  bool
}

// Read reads a project's popups setting and gives every rule in force: its own, then the
// built-in ones that it has neither replaced nor switched off.
func Read(r *flow.Reader, n *flow.Node) []Rule {
	var set settings
	flow.ReadMap(r, n, "popups", []flow.Key[settings]{
		{Name: "rules", Read: func(r *flow.Reader, s *settings, n *flow.Node) { s.rules = readRules(r, n) }},
		{Name: "off", Read: func(_ *flow.Reader, s *settings, n *flow.Node) { s.off = n.Items() }},
		{Name: "permissions", Read: func(r *flow.Reader, s *settings, n *flow.Node) {
			s.deny = choose(r, n, "an answer to permissions", []string{"allow", "deny"}) == "deny"
		}},
	}, &set)

	names := kindNames()
	for _, rule := range builtin() {
		if !slices.Contains(names, rule.Name) {
			names = append(names, rule.Name)
		}
	}
	kept := slices.DeleteFunc(Builtin(), func(rule Rule) bool { return named(set.rules, rule.Name) })
	for _, item := range set.off {
		name := choose(r, item, "a kind of popup or a built-in rule", names)
		kept = slices.DeleteFunc(kept, func(rule Rule) bool { return rule.Name == name || string(rule.Kind) == name })
	}
	rules := append(append([]Rule{}, set.rules...), kept...)
	for i, rule := range rules {
		if !set.deny || rule.Kind != Permission {
			continue
		}
		if rules[i].Tap = rule.Deny; rule.Deny.empty() {
			r.Faultf(rule.Line, "Permissions are denied, so this rule needs deny or denyId: the button that refuses.")
		}
	}
	return rules
}

func named(rules []Rule, name string) bool {
	return slices.ContainsFunc(rules, func(rule Rule) bool { return words.Same(rule.Name, name) })
}

func readRules(r *flow.Reader, n *flow.Node) (rules []Rule) {
	keys := ruleKeys()
	for _, item := range n.Items() {
		rule, faults := Rule{File: r.File, Line: item.Line}, len(r.Faults)
		flow.ReadMap(r, item, "a popup rule", keys, &rule)
		if len(r.Faults) > faults {
			continue
		}
		if problem := rule.problem(rules); problem != "" {
			r.Faultf(item.Line, "%s", problem)
			continue
		}
		rules = append(rules, rule)
	}
	return rules
}

func ruleKeys() []flow.Key[Rule] {
	texts := func(name string, field func(*Rule) *[]string) flow.Key[Rule] {
		return flow.Key[Rule]{Name: name, Read: func(r *flow.Reader, rule *Rule, n *flow.Node) { *field(rule) = r.Texts(n) }}
	}
	return []flow.Key[Rule]{
		{Name: "name", Read: func(r *flow.Reader, rule *Rule, n *flow.Node) { rule.Name = r.Words(n) }},
		{Name: "kind", Read: func(r *flow.Reader, rule *Rule, n *flow.Node) {
			rule.Kind = Kind(choose(r, n, "a kind of popup", kindNames()))
		}},
		texts("says", func(rule *Rule) *[]string { return &rule.Says }),
		texts("about", func(rule *Rule) *[]string { return &rule.About }),
		texts("tap", func(rule *Rule) *[]string { return &rule.Tap.Labels }),
		texts("id", func(rule *Rule) *[]string { return &rule.Tap.IDs }),
		texts("deny", func(rule *Rule) *[]string { return &rule.Deny.Labels }),
		texts("denyId", func(rule *Rule) *[]string { return &rule.Deny.IDs }),
	}
}

// problem says what is wrong with a rule that comes after others, or "".
func (rule Rule) problem(earlier []Rule) string {
	switch {
	case rule.Name == "":
		return "This popup rule needs a name."
	case named(earlier, rule.Name):
		return "An earlier popup rule has this name. Give each rule its own."
	case rule.Kind == "":
		return "This popup rule needs a kind: " + strings.Join(kindNames(), ", ") + "."
	case len(rule.Says) == 0:
		return "This popup rule needs says: words that the popup shows."
	case rule.Tap.empty():
		return "This popup rule needs tap or id: the button that closes the popup."
	case rule.Kind != Permission && !rule.Deny.empty():
		return "Only a rule of the kind permission takes deny or denyId."
	case rule.File != "" && slices.ContainsFunc(slices.Concat(rule.Tap.Labels, rule.Deny.Labels), harms):
		return "A popup rule may not tap a button that pays, deletes, sends or signs out. Make that a step of the flow."
	}
	return ""
}

func harms(label string) bool { return words.Harm(label) != words.None }

// choose reads one of the choices, in any letter case.
func choose(r *flow.Reader, n *flow.Node, what string, choices []string) string {
	typed := words.Shorten(words.Fold(r.Words(n)), 60)
	if typed == "" || slices.Contains(choices, typed) {
		return typed
	}
	if meant := words.Nearest(typed, choices); meant != "" {
		r.Faultf(n.Line, "%q is not %s. Did you mean %q?", typed, what, meant)
	} else {
		r.Faultf(n.Line, "%q is not %s. Use one of: %s.", typed, what, strings.Join(choices, ", "))
	}
	return ""
}
