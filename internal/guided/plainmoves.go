package guided

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// plainMoves gives the steps on the way through a stage that leave nothing to decide.
func (k *Case) plainMoves(p *progress) []move {
	if p.leadsIn || len(p.refusals) > 0 {
		return nil
	}
	v := newView(k.now, k.wording, p.tokens)
	moves := k.signIn(p, v)
	if e := k.nextHop(p, v); moves == nil && e != nil {
		moves = []move{{Step: flow.Step{Action: flow.Tap}, element: e}}
	}
	for i := range moves {
		m := &moves[i]
		m.origin, m.stage, m.seen, m.Target = byRule, p.number, k.now, v.target(m.element, m.Action, k.tokens())
	}
	return moves
}

// account gives the one account and the password that a stage signs in with, or "".
func (k *Case) account(c *clause) (user, password string) {
	var users, passwords []string
	for _, t := range only(c.tokens, having(literal)) {
		if value := k.expand(t.text); k.stage.Mask(value) != value {
			passwords = append(passwords, t.text)
		} else {
			users = append(users, t.text)
		}
	}
	if len(passwords) == 0 && isSignIn(c) && !c.has(spoils|compares|denies) && slices.Contains(k.stage.Variables(), "PASSWORD") {
		passwords = []string{"${PASSWORD}"}
	}
	if len(users) != 1 || len(passwords) != 1 || !isSignIn(c) && (c.has(verb) || !holdsAny(c.tokens[0].text, "as", "以", "用")) {
		return "", ""
	}
	return users[0], passwords[0]
}

func (k *Case) signsIn(e *screen.Element) bool {
	return e.IsControl() && !e.Role.IsField() && slices.ContainsFunc([]string{"sign in", "log in", "login", "登录"}, func(name string) bool { return k.isCalled(e, name) })
}

// signIn fills in a form of one field and a password, and taps its button.
func (k *Case) signIn(p *progress, v *view) []move {
	user, password := k.account(p.clause)
	fields := slices.DeleteFunc(slices.Clone(v.numbered), func(e *screen.Element) bool { return e.Role != screen.Input })
	if user == "" || len(fields) != 2 || fields[0].Traits.Has(screen.Password) || !fields[1].Traits.Has(screen.Password) ||
		slices.ContainsFunc(p.deeds, func(d *deed) bool { return d.Action == flow.Input }) {
		return nil
	}
	buttons := slices.DeleteFunc(slices.Clone(v.numbered), func(e *screen.Element) bool {
		return e.Role != screen.Button || e.Order() < fields[1].Order() || !k.signsIn(e)
	})
	// Any other word of the stage may be about the form, as in "with Remember me".
	unknown := slices.ContainsFunc(only(p.tokens, token.names), func(t token) bool {
		return !t.is(literal) && !t.is(spoils) && !words.Within("password username user name email account 密码 账号 用户名 邮箱", t.text)
	})
	if len(buttons) != 1 || unknown {
		return nil
	}
	return []move{
		{Step: flow.Step{Action: flow.Input, Arg: user}, element: fields[0]},
		{Step: flow.Step{Action: flow.Input, Arg: password}, element: fields[1]},
		{Step: flow.Step{Action: flow.Tap}, element: buttons[0], last: true},
	}
}

// nextHop gives the one link that the stage names in full, where that can only be a place to
// go: the stage does nothing else, or the name is one such as qa01/shop that is not to be typed.
func (k *Case) nextHop(p *progress, v *view) *screen.Element {
	var names []string
	for _, n := range k.unmet(p.clause, p.deeds) {
		at := slices.Index(p.tokens, n[0])
		isPlace := at > 0 && slices.ContainsFunc(p.tokens[max(0, at-2):at], func(t token) bool { return t.is(setting) && !t.is(kind) }) && n[0].is(literal) && !n[0].is(quoted)
		if n[0].names() && (p.onlyLeads() || isPlace) {
			names = append(names, p.span(n))
		}
	}
	user, _ := k.account(p.clause)
	seeksForm := user != "" && !slices.ContainsFunc(v.numbered, func(e *screen.Element) bool { return e.Traits.Has(screen.Password) }) &&
		!slices.ContainsFunc(p.deeds, func(d *deed) bool { return d.Action == flow.Input })
	hops := slices.DeleteFunc(slices.Clone(v.numbered), func(e *screen.Element) bool {
		if user != "" {
			return !seeksForm || !k.signsIn(e)
		}
		return !e.IsControl() || e.Role.IsField() || !slices.ContainsFunc(names, func(name string) bool { return k.isCalled(e, name) })
	})
	if len(hops) != 1 || slices.ContainsFunc(p.deeds, func(d *deed) bool { return d.element != nil && d.element.Label() == hops[0].Label() }) {
		return nil
	}
	return hops[0]
}
