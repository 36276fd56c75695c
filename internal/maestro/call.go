package maestro

import (
	"cmp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// call is one use of a command, while it is being translated.
type call struct {
	*translator
	*command
	line     int
	args     map[string]*flow.Node
	selector flow.Selector // of a command that takes one as its value
	optional bool
	limit    *flow.Limit
}

func (t *translator) commands(n *flow.Node) (steps []flow.Step) {
	if !n.IsList() && !n.IsNull() {
		t.Faultf(n.Line, `Expected a list of commands here, each after "- ".`)
		return nil
	}
	for _, item := range n.Items() {
		steps = append(steps, t.item(item)...)
	}
	return steps
}

func (t *translator) item(n *flow.Node) []flow.Step {
	pairs := n.Pairs()
	switch {
	case n.IsList() || n.IsNull() || n.IsMap() && len(pairs) == 0:
		t.Faultf(n.Line, "Expected one command here.")
		return nil
	case !n.IsMap():
		return t.command(n.Line, t.Text(n), nil)
	case len(pairs) > 1 && commandNamed(pairs[1].Key) != nil:
		t.Faultf(pairs[1].Line, "Start %s with its own dash.", pairs[1].Key)
	case len(pairs) > 1:
		t.Faultf(pairs[1].Line, "%q stands beside %s. Indent it, so that it is one of the command's keys.", pairs[1].Key, pairs[0].Key)
		return nil
	}
	return t.command(pairs[0].Line, pairs[0].Key, pairs[0].Value)
}

// command translates one command, whose value may be nil.
func (t *translator) command(line int, name string, value *flow.Node) []flow.Step {
	c := &call{translator: t, command: commandNamed(name), line: line, args: map[string]*flow.Node{}}
	switch {
	case c.command == nil:
		t.unknownCommand(line, name)
		return nil
	case c.refusal != "":
		t.Faultf(line, "%s is not supported. %s", name, c.refusal)
		return nil
	}
	before := len(t.Faults)
	if value != nil && !value.IsNull() {
		c.readArgs(value)
	}
	if c.checkRequired(len(t.Faults) == before); len(t.Faults) > before {
		return nil
	}
	if n := c.args["optional"]; n != nil {
		c.optional = t.Bool(n)
	}
	if c.platforms != nil {
		c.keepTo(name, c.platforms...)
	}
	return c.finish(c.translate(c), value)
}

func (t *translator) unknownCommand(line int, name string) {
	var names []string
	for _, c := range commandTable() {
		names = append(names, c.name)
	}
	word, _, _ := strings.Cut(strings.NewReplacer("：", " ", ":", " ").Replace(name), " ") // the rest may be a password
	switch meant := flow.Suggest(word, names); meant {
	case "":
		t.Faultf(line, "%q is not a Maestro command.", word)
	case word:
		t.Faultf(line, `Write "%s: " with an ASCII colon and a space, and outside any quotes.`, word)
	default:
		t.Faultf(line, "%q is not a Maestro command. Did you mean %q?", word, meant)
	}
}

func (c *call) readArgs(value *flow.Node) {
	switch {
	case c.main == aSelector:
		c.ReadSelector(value, selectorKeys(), &c.selector)
		for _, pair := range value.Pairs() {
			c.args[pair.Key] = pair.Value
		}
	case value.IsMap():
		c.args = c.known(value, c.name, c.keyNames())
	case c.main == "":
		c.Faultf(value.Line, "%s takes no value, only the keys %s.", c.name, strings.Join(c.keyNames(), ", "))
	default:
		c.args[c.main] = value
	}
}

// known gives the values of a map, which may have only these keys.
func (t *translator) known(n *flow.Node, what string, names []string) map[string]*flow.Node {
	values, keys := map[string]*flow.Node{}, make([]flow.Key[translator], len(names))
	for i, name := range names {
		keys[i] = flow.Key[translator]{Name: name, Read: func(_ *flow.Reader, _ *translator, value *flow.Node) { values[name] = value }}
	}
	flow.ReadMap(t.Reader, n, what, keys, t)
	return values
}

func (c *call) checkRequired(sound bool) {
	if sound && c.main == aSelector && c.selector.IsEmpty() && c.args["point"] == nil {
		c.Faultf(c.line, "%s needs a selector, as in: %s", c.name, c.example)
	}
	for key := range strings.FieldsSeq(c.keys) {
		if name, required := strings.CutSuffix(key, "!"); sound && required && c.args[name] == nil {
			c.Faultf(c.line, "%s needs %q, as in: %s", c.name, name, c.example)
		}
	}
}

// finish gives each step what the command has for all. The steps of an inlined block have their own.
func (c *call) finish(steps []flow.Step, value *flow.Node) []flow.Step {
	for i := range steps {
		s := &steps[i]
		if s.Line != 0 {
			continue
		}
		s.Line, s.Limit, s.Optional = c.line, c.limit, s.Optional || c.optional
		if n := c.args["label"]; n != nil {
			s.Reason = strings.TrimSpace(c.Text(n) + " " + s.Reason)
		}
		s.Said = cmp.Or(s.Said, c.said(value))
	}
	return steps
}

// said is the command as a report shows it, less the parts that are long or may hold a secret.
func (c *call) said(value *flow.Node) string {
	if value == nil || value.IsNull() {
		return c.name
	}
	if value.IsList() {
		return c.name + ": " + value.String()
	} else if !value.IsMap() {
		return c.name + ": " + words.Tidy(c.Text(value))
	}
	var parts []string
	for _, pair := range value.Pairs() {
		if !slices.Contains([]string{"commands", "env", "arguments", "label"}, pair.Key) {
			parts = append(parts, pair.Key+": "+pair.Value.String())
		}
	}
	if len(parts) == 0 {
		return c.name
	}
	return c.name + ": {" + strings.Join(parts, ", ") + "}"
}

// keepTo has the call refused, under this name, on any platform but these.
func (c *call) keepTo(name string, platforms ...string) {
	if c.limit != nil {
		platforms = slices.DeleteFunc(slices.Clone(platforms), func(p string) bool { return !slices.Contains(c.limit.Platforms, p) })
	}
	c.limit = &flow.Limit{Command: name, Platforms: platforms}
}

// arg reads a key by its check, and gives "" when it is absent.
func (c *call) arg(key string, tidy flow.Tidier) string {
	n := c.args[key]
	switch {
	case n == nil:
		return ""
	case tidy == nil:
		return c.words(n)
	}
	return c.Tidied(n, tidy)
}

// fixed is arg for a value that must be known before the run.
func (c *call) fixed(key string, tidy flow.Tidier) string {
	return c.constant(c.args[key], key, c.arg(key, tidy))
}

func (c *call) constant(n *flow.Node, what, value string) string {
	if strings.Contains(value, "${") {
		c.Faultf(n.Line, "The %s of %s cannot hold ${…}, since it is read before the run.", what, c.name)
		return ""
	}
	return value
}

func (c *call) flag(key string, otherwise bool) bool {
	if n := c.args[key]; n != nil {
		return c.Bool(n)
	}
	return otherwise
}

func (c *call) env() []flow.Variable {
	if n := c.args["env"]; n != nil {
		return c.variables(n)
	}
	return nil
}

func one(s flow.Step) []flow.Step { return []flow.Step{s} }
