package flow

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// conditionKeys gives the keys of a condition's map. Each adds one part to it.
func conditionKeys() []Key[Condition] {
	key := func(test Test, doc, shape string, read func(*Reader, *Condition, *Node)) Key[Condition] {
		return Key[Condition]{string(test), doc, shape, func(r *Reader, all *Condition, n *Node) {
			part := Condition{Test: test}
			read(r, &part, n)
			all.Parts = append(all.Parts, part)
		}}
	}
	return []Key[Condition]{
		key(Visible, "The target is visible.", "target", (*Reader).checkedTarget),
		key(Absent, "The target is not visible.", "target", (*Reader).checkedTarget),
		key(OnScreen, "The screen has this title, or was given this name in the map.", "text", (*Reader).oneArg),
		key(NetworkIdle, "true: no request is under way.", "true", (*Reader).onlyTrue),
		key(NotBlank, "This target, or with true the screen, is not blank.", "target", (*Reader).targetOrScreen),
		key(Changed, "This target looks other than when it was last seen before an action; with true, the screen does.", "target", (*Reader).targetOrScreen),
		key(OnPlatform, "The run is on this platform, or one of a list: android, ios, web.", "platforms", (*Reader).platforms),
		key(Still, "true: nothing on the screen moves.", "true", (*Reader).onlyTrue),
		key(HasTheme, "The device is in this mode: dark or light.", "text", func(r *Reader, c *Condition, n *Node) {
			c.Args = []string{r.tidied(n, OneOf("a theme", Dark, Light))}
		}),
		key(Truthy, "This text is not blank, false, undefined, null, NaN or 0.", "text", (*Reader).oneArg),
		key(All, "Every condition of a list holds.", "condition", (*Reader).parts),
		key(Stated, "A sentence, which a model turns into checks unless it is a direct one.", "text", (*Reader).stated),
		key(Equal, "[A, B] are the same text, or the same plain number.", "pair", (*Reader).pair),
		key(NotEqual, "[A, B] are not equal.", "pair", (*Reader).pair),
		key(Includes, "[A, B]: the text A holds the text B.", "pair", (*Reader).pair),
		key(GreaterThan, "[A, B]: the number in A is greater than the one in B.", "pair", (*Reader).pair),
		key(LessThan, "[A, B]: the number in A is less than the one in B.", "pair", (*Reader).pair),
		key(AtLeast, "[A, B]: the number in A is at least the one in B.", "pair", (*Reader).pair),
		key(AtMost, "[A, B]: the number in A is at most the one in B.", "pair", (*Reader).pair),
	}
}

func conditionKeyNames() []string {
	return append(keyNames(targetKeys()), keyNames(conditionKeys())...)
}

func (r *Reader) condition(n *Node) *Condition {
	switch n.form {
	case list:
		all := &Condition{Test: All}
		r.parts(all, n)
		return all
	case mapping:
		return r.conditionMap(n)
	default:
		if n.plain && (n.text == "true" || n.text == "false") {
			r.Faultf(n.Line, "%s is not a condition. If it is text on the screen, put it in quotes.", n.text)
		}
		return new(ParseCondition(r.template(n.Line, r.Words(n))))
	}
}

// conditionMap reads either the keys of one target, or conditions that must all hold.
func (r *Reader) conditionMap(n *Node) *Condition {
	ofTarget, ofCondition := targetKeys(), conditionKeys()
	target, all := &Target{}, &Condition{Test: All}
	var targetEntries []entry
	for _, e := range n.entries {
		if key := findKey(ofCondition, e.key); key != nil {
			key.Read(r, all, e.value)
		} else if findKey(ofTarget, e.key) != nil {
			targetEntries = append(targetEntries, e)
		} else {
			r.unknownKey(e, "a condition", conditionKeyNames())
		}
	}
	if len(targetEntries) > 0 || len(n.entries) == 0 {
		target = r.target(&Node{Line: n.Line, form: mapping, entries: targetEntries}, true)
	}
	switch {
	case len(all.Parts) == 0:
		return &Condition{Test: Visible, Target: target}
	case len(targetEntries) > 0:
		stray := targetEntries[0]
		r.Faultf(stray.line, "%s belongs to a target, and cannot stand beside %s. Write {see: {label: …, %[1]s: …}}.", stray.key, all.Parts[0].Test)
	case len(all.Parts) == 1:
		return &all.Parts[0]
	}
	return all
}

func (r *Reader) checkedTarget(c *Condition, n *Node) { c.Target = r.target(n, true) }

func (r *Reader) oneArg(c *Condition, n *Node) { c.Args = []string{r.template(n.Line, r.Words(n))} }

func (r *Reader) onlyTrue(_ *Condition, n *Node) { r.tidied(n, OneOf("allowed here", "true")) }

func (r *Reader) targetOrScreen(c *Condition, n *Node) {
	if n.plain && slices.Contains([]string{"true", "false"}, strings.ToLower(n.text)) {
		r.onlyTrue(c, n)
	} else {
		r.checkedTarget(c, n)
	}
}

func (r *Reader) platforms(c *Condition, n *Node) {
	if len(n.Items()) == 0 {
		r.Faultf(n.Line, "Name a platform: %s.", orList(Platforms))
	}
	for _, item := range n.Items() {
		c.Args = append(c.Args, r.tidied(item, OneOf("a platform", Platforms...)))
	}
}

func (r *Reader) parts(c *Condition, n *Node) {
	if len(n.Items()) == 0 {
		r.Faultf(n.Line, "The list of conditions is empty.")
	}
	for _, item := range n.Items() {
		c.Parts = append(c.Parts, *r.condition(item))
	}
}

func (r *Reader) stated(c *Condition, n *Node) {
	r.oneArg(c, n)
	if check, direct := directCheck(c.Args[0]); direct {
		*c = check
	}
}

func (r *Reader) pair(c *Condition, n *Node) {
	if n.form != list || len(n.items) != 2 {
		r.Faultf(n.Line, `%s takes two values, as in ["${A}", "1,250.00"]. A value that holds a comma needs quotes.`, c.Test)
		return
	}
	for _, item := range n.items {
		c.Args = append(c.Args, r.template(item.Line, r.Text(item)))
	}
}

// asksToCheck matches what plainly opens as an instruction, and not labels such as "Check your email".
var asksToCheck = words.Regexp(`(?i)^\s*(?:please\s+|请)?(?:(?:(?:check|verify|confirm|assert|expect)\s+that|make\s+sure|ensure|wait\s+until|(?:I|we|the\s+user)\s+should)\s+\S|(?:不?应[该当]|确保|断言|不应(?:看到|出现|显示))\S)`)

// ParseCondition reads a string as a condition. It is a label that must be visible,
// unless it is a check in so many words.
func ParseCondition(text string) Condition {
	switch squash(text) {
	case "networkidle", "网络空闲":
		return Condition{Test: NetworkIdle}
	}
	if test := Test(text); test == NotBlank || test == Changed {
		return Condition{Test: test}
	}
	if check, direct := directCheck(text); direct {
		return check
	}
	if asksToCheck().MatchString(text) {
		return Condition{Test: Stated, Args: []string{strings.TrimSpace(text)}}
	}
	return Condition{Test: Visible, Target: &Target{Label: text}}
}
