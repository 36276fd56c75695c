package maestro

import (
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/flow"
)

// option is a field of a selector that is not in flow.Selector, since it does not pick the element.
type option struct {
	name, meaning string
	refused       bool
}

var options = []option{
	{"point", "Where to tap: within the element, or on the screen when alone.", false},
	{"repeat", "How often to tap the same spot.", false},
	{"delay", "The milliseconds between those taps; 100 by default.", false},
	{"optional", "The flow goes on when the step cannot be done.", false},
	{"label", "Shown in the report, as the step's reason.", false},
	{"retryTapIfNoChange", "Taken, but no tap is ever sent twice. One that loses its recorded effect fails.", false},
	{"waitUntilVisible", "Always so.", false},
	{"waitToSettleTimeoutMs", "Taken, and not needed: a step waits for its own target, not for the whole screen.", false},
	{"css", "Elements are found in the tree that all platforms share. Use id, which also takes data-testid.", true},
	{"start", "Maestro does nothing with it in a selector. Put it in swipe.", true},
	{"end", "Maestro does nothing with it in a selector. Put it in swipe.", true},
}

// selectorKeys are all that a selector may hold. A command reads the options of its own
// selector for itself; in one within another they mean nothing, as in Maestro.
var selectorKeys = sync.OnceValue(func() []flow.Key[flow.Selector] {
	var keys []flow.Key[flow.Selector]
	for _, o := range options {
		keys = append(keys, flow.Key[flow.Selector]{Name: o.name, Read: func(r *flow.Reader, _ *flow.Selector, n *flow.Node) {
			if o.refused {
				r.Faultf(n.Line, "%s is not supported in a selector. %s", o.name, o.meaning)
			}
		}})
	}
	return append(flow.SelectorKeys(keys...), keys...)
})

// target reads the selector that a key holds, or gives nil. If it is optional, so is the command.
func (c *call) target(key string) *flow.Target {
	n := c.args[key]
	if n == nil {
		return nil
	}
	if optional := n.Get("optional"); optional != nil && c.Bool(optional) {
		c.optional = true
	}
	return c.targetOf(n)
}

func (c *call) targetOf(n *flow.Node) *flow.Target {
	return &flow.Target{Maestro: c.Selector(n, selectorKeys())}
}

// own gives the target of a command whose value is a selector, and that does not tap.
func (c *call) own() *flow.Target {
	if c.selector.IsEmpty() {
		c.Faultf(c.line, "%s needs a text or an id: a point alone is no element.", c.name)
	}
	return &flow.Target{Maestro: new(c.selector)}
}

// condition reads when or while. It gives nil for a key that is absent.
func (c *call) condition(key string) *flow.Condition {
	n := c.args[key]
	if n == nil {
		return nil
	}
	before := len(c.Faults)
	given := c.known(n, "a condition", []string{"platform", "true", "visible", "notVisible", "label", "optional"})
	var parts []flow.Condition
	if n := given["platform"]; n != nil {
		platform := c.constant(n, "platform", c.Tidied(n, flow.OneOf("a platform", flow.Platforms...)))
		parts = append(parts, flow.Condition{Test: flow.OnPlatform, Args: []string{platform}})
	}
	if n := given["true"]; n != nil {
		parts = append(parts, c.truth(n))
	}
	if n := given["visible"]; n != nil {
		parts = append(parts, flow.Condition{Test: flow.Visible, Target: c.targetOf(n)})
	}
	if n := given["notVisible"]; n != nil {
		parts = append(parts, flow.Condition{Test: flow.Absent, Target: c.targetOf(n)})
	}
	if len(parts) == 0 && len(c.Faults) == before {
		c.Faultf(n.Line, "The condition is empty. Give it visible, notVisible, platform or true.")
	}
	if len(parts) == 1 {
		return &parts[0]
	}
	return &flow.Condition{Test: flow.All, Parts: parts}
}

// truth refuses a text such as "${A} == 1", which is never evaluated and so is always true.
func (c *call) truth(n *flow.Node) flow.Condition {
	text := c.words(n)
	sample, _ := flow.Interpolate(text, func(string) (string, error) { return "0", nil })
	if flow.IsTrue(sample) && !strings.EqualFold(text, "true") {
		c.Faultf(n.Line, "This is always true, since only what stands in ${…} is evaluated. Put all of it in one, as in ${COUNT == 1}.")
	}
	return flow.Condition{Test: flow.Truthy, Args: []string{text}}
}
