// Package script evaluates the JavaScript of Maestro flows. A script has a deadline and a
// limit on its memory, and no way to files or processes.
package script

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

const (
	mostMemory   = 512 << 20 // that one evaluation may add to the process
	mostCalls    = 2000      // within one another
	mostLogLines = 100       // kept between two calls of Log
	memoryCheck  = 10 * time.Millisecond
)

//go:embed globals.js
var globals string

//go:embed faker.js
var faker string

// Check says what is wrong with a script's syntax, and on which of its lines.
func Check(source string) (line int, err error) {
	_, err = parser.ParseFile(nil, "", source, 0, parser.WithDisableSourceMaps)
	if faults, ok := errors.AsType[parser.ErrorList](err); ok && len(faults) > 0 {
		return 1 + strings.Count(source[:min(max(faults[0].Offset, 0), len(source))], "\n"), errors.New(faults[0].Message)
	}
	return 0, err
}

// Interpreter runs the scripts of one case, one at a time. They share the object output.
type Interpreter struct {
	platform string
	memory   uint64
	vm       *goja.Runtime
	evaluate goja.Callable
	lost     bool // a script could not be stopped, and still has the runtime
	log      []string

	// These belong to the evaluation under way.
	ctx    context.Context
	lookup flow.Lookup
	keep   func(name, value string)
}

// New gives an interpreter for a case on a platform. It costs nothing until it is used.
func New(platform string) *Interpreter { return &Interpreter{platform: platform, memory: mostMemory} }

// Evaluate runs JavaScript and gives its value as text. A name that it does not define is
// looked up, or else undefined. keep is told of maestro.copiedText, and of each text in output
// that is named like a secret. The error wraps flow.ErrNoValue for undefined and null, and
// flow.ErrThrown for an exception.
func (in *Interpreter) Evaluate(ctx context.Context, source string, lookup flow.Lookup, keep func(name, value string)) (string, error) {
	if in.lost {
		return "", errors.New("cannot run, since an earlier script could not be stopped")
	}
	if in.vm == nil {
		if err := in.start(); err != nil {
			return "", err
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	in.ctx, in.lookup, in.keep = ctx, lookup, keep
	in.vm.ClearInterrupt()
	var value goja.Value
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = in.evaluate(goja.Undefined(), in.vm.ToValue(source))
		done <- explain(err)
	}()
	if err := in.supervise(ctx, stop, done); err != nil {
		return "", err
	}
	if goja.IsUndefined(value) {
		return "", flow.ErrNoValue
	}
	return value.String(), nil
}

// supervise waits for a script, and stops one that is out of time or memory. One that is
// stuck within a built-in function cannot be stopped, and is left behind.
func (in *Interpreter) supervise(ctx context.Context, stop context.CancelCauseFunc, done <-chan error) error {
	before, ticker := heapSize(), time.NewTicker(memoryCheck)
	defer ticker.Stop()
	for ctx.Err() == nil {
		select {
		case err := <-done:
			if err == nil || ctx.Err() == nil {
				return err
			}
			return context.Cause(ctx)
		case <-ticker.C:
			if heapSize() > before+in.memory {
				stop(fmt.Errorf("took more than %d MB of memory", in.memory>>20))
			}
		case <-ctx.Done():
		}
	}
	in.vm.Interrupt(nil)
	select {
	case <-done: //nolint:errcheck // it is the interruption, whose cause is given below
	case <-time.After(time.Second):
		in.lost = true
	}
	return context.Cause(ctx)
}

func heapSize() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// explain words an exception, with the script's line if it has more than one.
func explain(err error) error {
	if _, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		return fmt.Errorf("has more than %d calls within one another", mostCalls)
	}
	thrown, ok := errors.AsType[*goja.Exception](err)
	if !ok {
		return err
	}
	// globals.js throws only text, so that no script runs while this is worded.
	return fmt.Errorf("%w %s", flow.ErrThrown, words.Shorten(thrown.Value().String(), 2000))
}

func (in *Interpreter) start() error {
	vm := goja.New()
	vm.SetParserOptions(parser.WithDisableSourceMaps) // or a comment could name a file to read
	vm.SetMaxCallStackSize(mostCalls)
	in.vm = vm
	setUp, err := vm.RunString(faker + globals + "setUp")
	if err != nil {
		return err
	}
	call, _ := goja.AssertFunction(setUp)
	evaluate, err := call(goja.Undefined(), vm.ToValue(map[string]any{
		"platform": in.platform, "copiedName": flow.CopiedText, "request": in.request, "log": in.note, "isSecret": flow.IsSecretName,
		"keep": func(name, value string) { in.keep(name, value) },
	}))
	if err != nil {
		return err
	}
	in.evaluate, _ = goja.AssertFunction(evaluate)
	return vm.GlobalObject().SetPrototype(vm.NewDynamicObject(variables{in}))
}

func (in *Interpreter) note(line string) {
	if len(in.log) < mostLogLines {
		in.log = append(in.log, strings.TrimSpace(line))
	}
}

// Log gives what scripts have logged since the last call.
func (in *Interpreter) Log() []string {
	if in.lost {
		return nil
	}
	lines := in.log
	in.log = nil
	return lines
}

// variables stands behind the global object, so that every other name is a variable or undefined.
type variables struct{ *Interpreter }

func (v variables) Get(name string) goja.Value {
	if value, set := v.lookup(name); set {
		return v.vm.ToValue(value)
	}
	return goja.Undefined()
}

func (variables) Has(string) bool             { return false }
func (variables) Set(string, goja.Value) bool { return false }
func (variables) Delete(string) bool          { return true }
func (variables) Keys() []string              { return nil }
