package runner

import (
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// Sources are where a case's variables come from, besides its flow.
type Sources struct {
	Given       map[string]string // on the command line; these win
	Project     []flow.Variable
	Environment []string // as os.Environ gives it
	SecretNames []string
	// NewInterpreter gives what runs a Maestro flow's JavaScript on a platform.
	NewInterpreter func(platform string) Interpreter
}

// scope is the variables that a flow and its callers define.
type scope map[string]string

// Variables are the variables of one case.
type Variables struct {
	Sources
	scripting
	secrets *trace.Secrets
	outside map[string]string // the environment, then the built-in ones
	kept    map[string]string // by read and script
	top     scope
	onValue func(name, value string)
}

// NewVariables works out a case's variables, and makes its secrets known before anything is shown.
func NewVariables(f *flow.Flow, row []flow.Variable, sources Sources, secrets *trace.Secrets) (*Variables, error) {
	v := &Variables{Sources: sources, secrets: secrets, outside: map[string]string{}, kept: map[string]string{}, onValue: func(string, string) {}}
	for _, pair := range sources.Environment {
		name, value, _ := strings.Cut(pair, "=")
		v.outside[name] = value
	}
	v.outside[flow.Unique], v.outside[flow.Today] = "u"+strings.ToLower(rand.Text()[:7]), time.Now().Format(time.DateOnly)
	v.SecretNames = slices.Clone(v.SecretNames)
	eachFlow(f, func(f *flow.Flow) { v.SecretNames = append(v.SecretNames, f.Secrets...) })
	for name, value := range sources.Given {
		v.note(name, value)
	}
	for _, name := range v.SecretNames {
		v.note(name, v.outside[name])
	}
	// The flow's env may use the row, and the row may use the flow's env and overrides it.
	top := scope{}
	err := v.define(top, sources.Project)
	for _, cell := range row {
		if value, err := flow.ExpandText(cell.Value, v.lookup(top)); err == nil {
			top[cell.Name] = value
		}
	}
	env := withoutNames(f.Env, row)
	if f.Maestro {
		v.prepareMaestro(f)
		env = nil
	}
	for _, variables := range [][]flow.Variable{env, row} {
		if err == nil {
			err = v.define(top, variables)
		}
	}
	v.top = top
	eachFlow(f, func(f *flow.Flow) { f.Walk(v.noteLiteralSecrets) })
	return v, err
}

func withoutNames(variables, others []flow.Variable) []flow.Variable {
	return slices.DeleteFunc(slices.Clone(variables), func(v flow.Variable) bool {
		return slices.ContainsFunc(others, func(other flow.Variable) bool { return other.Name == v.Name })
	})
}

// Expand replaces the variables in a text, as they stand at the start of the case.
func (v *Variables) Expand(text string) (string, error) {
	return flow.ExpandText(text, v.lookup(v.top))
}

// noteLiteralSecrets finds the passwords that a step gives away by the name of their field,
// so that they are hidden even where the app shows them before they are typed.
func (v *Variables) noteLiteralSecrets(step *flow.Step) {
	if step.Action == flow.Sentence {
		_, hidden := flow.HidePasswords(step.Arg)
		for _, password := range hidden {
			v.secrets.Add(password.Value)
		}
	}
	if step.Action != flow.Input || step.Target == nil {
		return
	}
	isForPassword := func(name string) bool { return words.Within(name, "password") || strings.Contains(name, "密码") }
	if text, err := v.Expand(step.Arg); err == nil && slices.ContainsFunc(locate.Names(*step.Target), isForPassword) {
		v.secrets.Add(text)
	}
}

func (v *Variables) define(into scope, variables []flow.Variable) error {
	for _, variable := range variables {
		if _, given := v.Given[variable.Name]; given {
			continue
		}
		value, err := flow.ExpandText(variable.Value, v.lookup(into))
		if err != nil {
			return fmt.Errorf("%s: %w", variable.Name, err)
		}
		into[variable.Name] = value
		v.note(variable.Name, value)
	}
	return nil
}

// enter gives the scope of a sub-flow: its caller's, its own env, and over both its arguments.
func (v *Variables) enter(caller scope, sub *flow.Flow, arguments []flow.Variable) (scope, error) {
	inner := maps.Clone(caller)
	for _, argument := range arguments {
		value, err := flow.ExpandText(argument.Value, v.lookup(caller))
		if err != nil {
			return nil, err
		}
		inner[argumentMark+argument.Name] = value
		v.note(argument.Name, value)
	}
	return inner, v.define(inner, withoutNames(sub.Env, arguments))
}

// argumentMark sets a sub-flow's arguments apart, since they win even over the command line.
const argumentMark = "="

func (v *Variables) lookup(in scope) flow.Lookup {
	return func(name string) (string, bool) {
		if value, set := in[argumentMark+name]; set {
			return value, true
		}
		for _, source := range []map[string]string{v.kept, v.Given, in, v.outside} {
			if value, set := source[name]; set {
				v.note(name, value)
				return value, true
			}
		}
		return "", false
	}
}

func (v *Variables) keep(name, value string) {
	v.kept[name] = value
	v.note(name, value)
}

func (v *Variables) note(name, value string) {
	if flow.IsSecretName(name) || slices.Contains(v.SecretNames, name) {
		v.secrets.Add(value)
	} else {
		v.onValue(name, value)
	}
}

// watch tells of each value that is no secret, now and whenever one is set or used.
func (v *Variables) watch(onValue func(name, value string)) {
	v.onValue = onValue
	for _, source := range []map[string]string{v.Given, v.top} {
		for _, name := range slices.Sorted(maps.Keys(source)) {
			v.note(name, source[name])
		}
	}
}

// environment gives a script every variable. What it may print of the secret ones is hidden.
func (v *Variables) environment(in scope) []string {
	var pairs []string
	for _, source := range []map[string]string{v.outside, in, v.Given, v.kept} {
		for name, value := range source {
			if !strings.HasPrefix(name, argumentMark) {
				pairs = append(pairs, name+"="+value)
			}
			// A short value under such a name in the environment is a switch, not a key.
			if flow.IsSecretName(name) && len(value) >= 8 && name != "PWD" && name != "OLDPWD" {
				v.secrets.Add(value)
			}
		}
	}
	for name, value := range in {
		if argument, is := strings.CutPrefix(name, argumentMark); is {
			pairs = append(pairs, argument+"="+value)
		}
	}
	return pairs
}

// include makes known the secrets of another flow that the case runs, which may be nil.
func (v *Variables) include(other *flow.Flow) {
	eachFlow(other, func(f *flow.Flow) {
		v.SecretNames = append(v.SecretNames, f.Secrets...)
		f.Walk(v.noteLiteralSecrets)
	})
}
