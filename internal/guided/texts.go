package guided

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const longestMadeUpText = 80

var variableUse = words.Regexp(`\$\{([^}]*)\}`)

// gives reports whether a text comes from the author: from the case, a fact told, or a variable.
func (k *Case) gives(text string) bool {
	if whole := variableUse().FindString(text); whole == text && text != "" {
		return true
	}
	return strings.Contains(k.text(), text) && (text == "" || words.Within(k.text(), text) || !words.HasLetter(text))
}

// refuseText keeps secrets in their fields, each value in the field that the case names for
// it, and made-up text out of any field where it could pass for the case's own.
func (k *Case) refuseText(p *progress, m *move) error {
	e := m.element
	switch {
	case e == nil:
		return nil
	case m.Action == flow.Set && (e.Role.IsToggle() || e.Traits.Has(screen.Checkable)):
		if m.Arg != flow.On && m.Arg != flow.Off {
			return refuse("%q can be only on or off", k.safe(e.Label()))
		}
		return nil
	}
	if m.Action == flow.Input && e.Role != screen.Input || !e.Role.IsField() {
		return refuse("%q is no field for %s", k.safe(e.Label()), m.Action)
	}
	isPassword, isNamed := e.Traits.Has(screen.Password), k.shares(labels(e), p.tokens)
	if isPassword && p.has(spoils) && !strings.Contains(p.String(), m.Arg) && !p.has(quoted) {
		m.Arg = "${" + flow.Unique + "}" // is sure to be wrong
	}
	for _, use := range variableUse().FindAllStringSubmatch(m.Arg, -1) {
		name, spelt := use[1], strings.Contains(k.text(), use[0])
		value, err := k.stage.Expand(use[0])
		isSecret := k.stage.Mask(value) != value && name != flow.Unique
		switch {
		case err != nil || !spelt && name != flow.Unique && name != flow.Today && !slices.Contains(k.stage.Variables(), name):
			return refuse("%s is not a variable of this case", k.safe(use[0]))
		case isSecret && !isPassword && (!spelt || !isNamed || lacksPassword(k.now)):
			return refuse("%s is a secret, and %q is not the field for it", use[0], k.safe(e.Label()))
		}
	}
	switch {
	case isPassword && variableUse().ReplaceAllString(m.Arg, "") != "":
		return refuse("a password must be a variable; ask for it if there is none")
	case m.Arg == "" && !isNamed:
		return refuse("the stage does not ask for %q to be emptied", k.safe(e.Label()))
	case k.gives(m.Arg) || m.origin != byModel:
		return k.refuseMisplaced(p, *m)
	case m.Action == flow.Set && k.spells(p.String(), m.Arg):
		return nil
	case e.Value != "" || len([]rune(m.Arg)) > longestMadeUpText || isSignIn(p.clause) && !p.has(spoils):
		return refuse("the case does not give %q; ask if it is needed", k.safe(m.Arg))
	case isNamed && slices.ContainsFunc(k.unmet(p.clause, p.deeds), func(n need) bool { return n[0].is(quoted) }):
		return refuse("%q is not the text that the stage gives", k.safe(m.Arg))
	}
	return nil
}

func isSignIn(c *clause) bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.is(submits) && t.is(commits) })
}

// refuseMisplaced refuses a value that stands alone beside the name of another field.
func (k *Case) refuseMisplaced(p *progress, m move) error {
	for _, segment := range p.segments() {
		values := only(segment, having(literal))
		if len(values) != 1 || values[0].text != m.Arg || k.shares(m.labels(), only(segment, func(t token) bool { return !t.is(literal) })) {
			continue
		}
		for _, other := range k.now.Contents() {
			if other != m.element && other.Role == screen.Input && other.Label() != "" && words.Within(p.span(segment), other.Label()) &&
				!words.Within(m.Arg, other.Label()) && !other.Traits.Has(screen.Password) {
				return refuse("the stage gives %q for %q", k.safe(m.Arg), k.safe(other.Label()))
			}
		}
	}
	return nil
}

// inquire asks the person for a missing fact. A secret becomes a variable, and no model sees it.
func (k *Case) inquire(ctx context.Context, p *progress, question string) error {
	secret := flow.IsSecretName(question) && !holdsAny(question, "account", "user", "username", "email", "账号", "用户名") ||
		flow.IsSecretName(question) && (len(k.facts) > 0 || p.has(literal))
	answer := ""
	if k.Person != nil {
		var err error
		if answer, err = k.Person.Tell(ctx, k.stage.Mask(question), secret); err != nil {
			return err
		}
	}
	if strings.TrimSpace(answer) == "" {
		return review("%q lacks a fact: %s Say it in the sentence, or give a variable with -e", p.clause, words.Sentence(question))
	}
	if secret {
		answer = k.keepSecret(answer)
	} else {
		var hidden []flow.Variable
		answer, hidden = flow.HidePasswords(strings.TrimSpace(answer))
		for _, password := range hidden {
			answer = strings.ReplaceAll(answer, "${"+password.Name+"}", k.keepSecret(password.Value))
		}
	}
	k.facts = append(k.facts, answer)
	return nil
}

// keepSecret makes a variable of a password, and gives its use.
func (k *Case) keepSecret(value string) string {
	name := passwordName(func(name string) bool {
		_, err := k.stage.Expand("${" + name + "}")
		return err == nil
	})
	k.stage.Keep(name, value)
	if k.writing != nil {
		k.writing.Told[name] = value
	}
	return "${" + name + "}"
}

// passwordName gives PASSWORD, or the first of PASSWORD_2 and so on that is free.
func passwordName(taken func(name string) bool) string {
	name := "PASSWORD"
	for n := 2; taken(name); n++ {
		name = fmt.Sprint("PASSWORD_", n)
	}
	return name
}

// approve puts doubtful steps to the person. With nobody there the verdict is review.
func (k *Case) approve(ctx context.Context, question string, steps ...string) error {
	if k.Person == nil {
		return review("%s %s", question, strings.Join(steps, "; "))
	}
	approved, err := k.Person.Approve(ctx, question, steps)
	if err == nil && !approved {
		return refuse("the author says that this is wrong: %s", strings.Join(steps, "; "))
	}
	return err
}
