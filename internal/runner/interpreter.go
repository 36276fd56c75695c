package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Interpreter evaluates the JavaScript of one case. It is lent to the runner.
type Interpreter interface {
	// Evaluate gives a script's value as text. It reads variables through lookup, and tells keep
	// of those that it sets. Its error wraps flow.ErrNoValue or flow.ErrThrown where they apply.
	Evaluate(ctx context.Context, source string, lookup flow.Lookup, keep func(name, value string)) (string, error)
	// Log gives what scripts have logged since the last call.
	Log() []string
}

// scripting is what Variables has for Maestro flows.
type scripting struct {
	interpreter Interpreter
	scriptTime  time.Duration
	// writtenApp is the app that the case's own file names, whatever it is run on.
	writtenApp string
}

func (v *Variables) newInterpreter(platform screen.Platform, device string, timeout time.Duration) {
	if v.NewInterpreter != nil {
		v.interpreter, v.scriptTime = v.NewInterpreter(string(platform)), cmp.Or(timeout, maestroTimeout)
	}
	v.outside["MAESTRO_DEVICE_UDID"] = device
}

// prepareMaestro is NewVariables's part for a Maestro flow. Scripts are left to the run, and
// only what is written out is known before it.
func (v *Variables) prepareMaestro(f *flow.Flow) {
	v.outside["MAESTRO_FILENAME"] = strings.TrimSuffix(filepath.Base(f.File), filepath.Ext(f.File))
	v.outside["MAESTRO_SHARD_ID"], v.outside["MAESTRO_SHARD_INDEX"] = "1", "0"
	for _, variable := range f.Env {
		if _, given := v.Given[variable.Name]; !given && !strings.Contains(variable.Value, "${") {
			v.note(variable.Name, variable.Value)
		}
	}
}

// App gives the app that is written for a platform of the case's flow, with its variables replaced.
func (v *Variables) App(f *flow.Flow, platform, written string) (string, error) {
	if !f.Maestro {
		return v.Expand(written)
	}
	v.newInterpreter(screen.Platform(platform), "", 0)
	// Only what the name may need is evaluated, since a script may do more than give a value.
	needed, wanted := []flow.Variable{}, written
	for _, variable := range slices.Backward(f.Env) {
		if strings.Contains(wanted, "${") && strings.Contains(wanted, variable.Name) {
			needed, wanted = append([]flow.Variable{variable}, needed...), wanted+" "+variable.Value
		}
	}
	ctx, in := context.Background(), maps.Clone(v.top)
	if err := v.defineInOrder(ctx, in, v.notGiven(needed)); err != nil {
		return "", err
	}
	return v.interpolate(ctx, in, written)
}

// defineTop sets the variables in the header of the case's own flow.
func (v *Variables) defineTop(ctx context.Context, f *flow.Flow) error {
	maps.DeleteFunc(v.top, func(name, _ string) bool { return strings.HasPrefix(name, argumentMark) })
	err := v.defineInOrder(ctx, v.top, v.notGiven(f.Env))
	v.writtenApp, _ = v.interpolate(ctx, v.top, f.App[""]) // with --app it need not have a value
	return err
}

// notGiven drops the variables that the command line overrides. One that is made from its own name takes that value in.
func (v *Variables) notGiven(variables []flow.Variable) []flow.Variable {
	return slices.DeleteFunc(slices.Clone(variables), func(variable flow.Variable) bool {
		_, given := v.Given[variable.Name]
		usesItself := strings.Contains(variable.Value, "${") && words.Within(variable.Value, variable.Name)
		return given && !usesItself
	})
}

// defineInOrder sets variables as Maestro does, where the latest definition wins. One whose
// script has no value is left unset, and does not become the text "undefined".
func (v *Variables) defineInOrder(ctx context.Context, into scope, variables []flow.Variable) error {
	for _, variable := range variables {
		value, err := v.interpolate(ctx, into, variable.Value)
		switch {
		case errors.Is(err, flow.ErrNoValue):
			delete(into, argumentMark+variable.Name)
		case err != nil:
			return fmt.Errorf("%s: %w", variable.Name, err)
		default:
			into[argumentMark+variable.Name] = value
			v.note(variable.Name, value)
		}
	}
	return nil
}

// enter gives the scope of a sub-flow, a block or a script.
func (r *run) enter(ctx context.Context, at place, step *flow.Step) (inner scope, err error) {
	sub := cmp.Or(step.Sub, &flow.Flow{})
	switch {
	case at.flow.Maestro:
		inner = maps.Clone(at.scope)
		err = r.Variables.defineInOrder(ctx, inner, step.Env)
	case sub.Maestro:
		inner, err = r.Variables.enter(at.scope, &flow.Flow{}, step.Env)
	default:
		return r.Variables.enter(at.scope, sub, step.Env)
	}
	switch {
	case err != nil:
		return nil, err
	case sub.Maestro:
		return inner, r.Variables.defineInOrder(ctx, inner, sub.Env)
	}
	return inner, r.Variables.define(inner, withoutNames(sub.Env, step.Env))
}

// interpolate replaces each ${…} of a Maestro text. A lone name must be set.
func (v *Variables) interpolate(ctx context.Context, in scope, text string) (string, error) {
	return flow.Interpolate(text, func(expression string) (string, error) {
		if !flow.IsVariable(expression) {
			value, err := v.evaluate(ctx, in, expression)
			if err != nil {
				err = fmt.Errorf("${%s} %w", words.Shorten(expression, 60), err)
			}
			return value, err
		}
		if value, set := v.lookup(in)(expression); set {
			return value, nil
		}
		return "", fmt.Errorf("${%s} is not set. Give it with -e %[1]s=VALUE, or give it a default, as in ${%[1]s || 'none'}", expression)
	})
}

// evaluate runs JavaScript, which of the environment sees only what starts with MAESTRO_.
func (v *Variables) evaluate(ctx context.Context, in scope, source string) (string, error) {
	if v.interpreter == nil {
		return "", errors.New("is JavaScript, which cannot be run here")
	}
	ctx, cancel := context.WithTimeoutCause(ctx, v.scriptTime, fmt.Errorf("did not end within %s", v.scriptTime))
	defer cancel()
	return v.interpreter.Evaluate(ctx, source, func(name string) (string, bool) {
		defined := slices.ContainsFunc([]map[string]string{v.kept, v.Given, in}, func(source map[string]string) bool {
			_, plain := source[name]
			_, argument := source[argumentMark+name]
			return plain || argument
		})
		if !defined && !strings.HasPrefix(name, "MAESTRO_") {
			return "", false
		}
		return v.lookup(in)(name)
	}, v.keep)
}
