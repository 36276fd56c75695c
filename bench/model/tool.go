package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// tool is the binary in a project of its own.
type tool struct {
	binary, dir, model string
	place              []string // the arguments that lead to the app
	env                []string // over the benchmark's own
	closers            []func()
}

// newTool also serves the scripted model, if that is the one to measure.
func (b *bench) newTool(dir string, c *testCase) (*tool, error) {
	t := &tool{binary: b.artemis, dir: dir, model: b.model, env: []string{"ARTEMIS_MODEL="}}
	if err := os.WriteFile(filepath.Join(dir, project.ConfigFile), []byte("timeout: "+b.timeout+"\n"), 0o644); err != nil {
		return nil, err
	}
	if b.isScripted() {
		server := httptest.NewServer(newScriptedModel(b.model, c))
		t.model, t.closers = "openai/"+b.model, []func(){server.Close}
		t.env = append(t.env, "OPENAI_BASE_URL="+server.URL+"/v1", "OPENAI_API_KEY=")
	}
	return t, nil
}

func (t *tool) close() {
	for _, closer := range slices.Backward(t.closers) {
		closer()
	}
}

// outcome is what one command came to.
type outcome struct {
	Exit    int    `json:"exit"`
	Message string `json:"message,omitempty"`
	// Shortfall is what the app says was left undone.
	Shortfall string `json:"shortfall,omitempty"`
	Calls     []call `json:"calls,omitempty"`
}

// call is one request to the model.
type call struct {
	Step   int `json:"step"`   // of its case, from 1
	Tokens int `json:"tokens"` // of the prompt, as the server counted them
}

func (o outcome) green() bool { return o.Exit == 0 }

// run keeps the command's output in its folder. Its error is the benchmark's, never a verdict.
func (t *tool) run(ctx context.Context, args ...string) (outcome, error) {
	name := "first"
	if slices.Contains(args, "--frozen") {
		name = "replay"
	}
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, t.binary, slices.Concat(args, t.place, []string{"--out", name})...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.dir, &output, &output
	cmd.Env = append(cmd.Environ(), t.env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it closes its browser
	cmd.WaitDelay = 10 * time.Second
	if err := cmd.Run(); cmd.ProcessState == nil || ctx.Err() != nil {
		return outcome{}, cmp.Or(ctx.Err(), err)
	}
	if err := os.WriteFile(filepath.Join(t.dir, name+".log"), output.Bytes(), 0o644); err != nil {
		return outcome{}, err
	}
	o := outcome{Exit: cmd.ProcessState.ExitCode()}
	run, err := trace.Read(filepath.Join(t.dir, name))
	if err != nil { // It refused its arguments, which no case is to blame for.
		return o, errors.Join(fmt.Errorf("artemis %s ran nothing: %s", args[0], strings.TrimSpace(output.String())), err)
	}
	if err := o.read(run); err != nil {
		return o, err
	}
	if !o.green() && o.Message == "" {
		lines := strings.Split(strings.TrimSpace(output.String()), "\n")
		o.Message = words.Tidy(lines[len(lines)-1])
	}
	return o, nil
}

// read takes the calls and the first failure from a trace. A model that is down stops the
// benchmark, so that a resumed run does not keep the miss.
func (o *outcome) read(run *trace.Run) error {
	for _, c := range run.Cases {
		for i, step := range c.Steps {
			for _, made := range step.ModelCalls {
				if strings.Contains(made.Error, "cannot be reached") {
					return errors.New(made.Error)
				}
				o.Calls = append(o.Calls, call{Step: i, Tokens: made.InputTokens})
			}
		}
		if failure := c.Failure(); failure != nil && o.Message == "" && !o.green() {
			o.Message = failure.Message
		}
	}
	return nil
}
