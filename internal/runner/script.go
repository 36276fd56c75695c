package runner

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/trace"
)

const mostScriptOutput = 1 << 20

// script runs the user's program in the flow's folder. Variables reach it only through its environment.
func (r *run) script(ctx context.Context, at place, step *flow.Step) result {
	event, began := r.event(at, *step), time.Now()
	r.Trace.Starting(event)
	// A program that looks at what the last step did must not overtake it.
	if _, outcome := r.engine.Look(ctx); !outcome.Verdict.Green() {
		return r.report(at, event, outcome)
	}
	timeout := cmp.Or(step.Timeout, r.Settings.Timeout, engine.DefaultTimeout)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	cmd := shell(limited, step.Arg)
	var output, complaints limitedBuffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = filepath.Dir(at.flow.File), r.Variables.environment(at.scope), &output, &complaints
	cmd.WaitDelay = time.Second

	ended := trace.Step{Verdict: trace.Passed}
	err := cmd.Run()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil // it ended well, and left a program of its own running
	}
	if err == nil {
		err = r.keepOutput(step, output.String())
	}
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case ctx.Err() != nil:
		ended = trace.Step{Verdict: trace.Error, Message: engine.Interrupted}
	case limited.Err() != nil && err != nil:
		ended = trace.Step{Verdict: trace.Error, Message: fmt.Sprintf("The script did not end within %s.", timeout)}
	case exited:
		ended = trace.Step{Verdict: trace.Failed, Message: fmt.Sprintf("The script ended with status %d.", exit.ExitCode())}
	case err != nil:
		ended = trace.Step{Verdict: trace.Error, Message: "The script " + err.Error() + "."}
	}
	if lines := strings.Split(strings.TrimSpace(complaints.String()), "\n"); err != nil && lines[0] != "" {
		ended.Details = lines[max(0, len(lines)-10):]
	}
	if ended.Verdict == trace.Failed && at.optional != nil && *at.optional {
		ended.Verdict = trace.Skipped
	}
	ended.MS = time.Since(began).Milliseconds()
	r.engine.Forget()
	r.history.harmful = true // nothing is known of what it did
	return r.report(at, event, engine.Outcome{Step: ended})
}

func shell(ctx context.Context, command string) *exec.Cmd {
	if runtime.GOOS == "windows" {
		return exec.CommandContext(ctx, "powershell", "-NoProfile", "-NonInteractive", "-Command", command)
	}
	return exec.CommandContext(ctx, "sh", "-c", command)
}

// keepOutput makes variables of a JSON object or of NAME=VALUE lines. When the step declares
// one name and the output has no such line, the whole output is its value.
func (r *run) keepOutput(step *flow.Step, output string) error {
	values := map[string]string{}
	var object map[string]json.RawMessage
	if json.Unmarshal([]byte(output), &object) == nil {
		for name, raw := range object {
			value := string(raw)
			_ = json.Unmarshal(raw, &value) // what is not a string stays as it was written
			values[name] = value
		}
	} else {
		for line := range strings.Lines(output) {
			if name, value, found := strings.Cut(strings.TrimRight(line, "\r\n"), "="); found && flow.IsName(name) {
				values[name] = value
			}
		}
	}
	for _, declared := range step.Env {
		if _, set := values[declared.Name]; set {
			continue
		}
		whole := strings.TrimSpace(output)
		if len(step.Env) > 1 || whole == "" || strings.Contains(whole, "\n") || object != nil {
			return fmt.Errorf("printed no line %s=VALUE", declared.Name)
		}
		values = map[string]string{declared.Name: whole}
	}
	for name, value := range values {
		if !utf8.ValidString(value) { // as from PowerShell, which writes in the console's code page
			return fmt.Errorf("printed a value of %s that is not UTF-8 text", name)
		}
		r.Variables.keep(name, value)
	}
	return nil
}

// limitedBuffer refuses a program that prints without end.
type limitedBuffer struct{ text bytes.Buffer }

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if b.text.Len()+len(p) > mostScriptOutput {
		return 0, errors.New("printed more than 1 MB")
	}
	return b.text.Write(p)
}

func (b *limitedBuffer) String() string { return b.text.String() }
