package main

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/artemis/artemis/bench/apps"
)

//go:embed flows/*.yaml playwright/*.mjs webdriverio/*.mjs maestro-runner/*.yaml
var journeys embed.FS

// rig is a running app and a scratch folder in which both tools run against it.
type rig struct {
	name    string
	app     *apps.App
	dir     string // holds a copy of the journeys, the lock and the runs' folders
	browser string
	failed  bool // dir holds the evidence of a failure, so it stays
}

func newRig(ctx context.Context, name string) (*rig, error) {
	app, err := apps.Start(ctx, name)
	if err != nil {
		return nil, err
	}
	r := &rig{name: name, app: app}
	if r.dir, err = os.MkdirTemp("", "artemis-bench-"); err == nil {
		r.browser, err = apps.Browser(r.dir)
	}
	if err == nil {
		err = os.CopyFS(r.dir, journeys)
	}
	if err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *rig) close() {
	r.app.Stop()
	if !r.failed {
		os.RemoveAll(r.dir)
	}
}

// outcome is what one whole process came to.
type outcome struct {
	Verdict    string `json:"verdict"`
	ModelCalls int    `json:"model_calls"`
	Trace      string `json:"trace"`

	took time.Duration
}

// record makes the lock.
func (r *rig) record(ctx context.Context, artemis string) error {
	fmt.Fprintf(os.Stderr, "%s: recording\n", r.name)
	_, err := r.runArtemis(ctx, artemis)
	return err
}

// runArtemis runs the app's flow. Any verdict but "passed" is an error: the app
// has not changed, so a heal or a retry would be a fault.
func (r *rig) runArtemis(ctx context.Context, artemis string, flags ...string) (outcome, error) {
	p := r.runFlows(ctx, artemis, "flows/"+r.name+".yaml", flags...)
	result, err := readOutcome(p.stdout.Bytes())
	result.took = p.took
	return result, r.keepIfFailed(ctx, p, errors.Join(err, p.err))
}

func (r *rig) runFlows(ctx context.Context, artemis, path string, flags ...string) *process {
	args := append([]string{"run", path, "--app", r.app.URL, "--json"}, flags...)
	for _, pair := range r.app.Variables() {
		args = append(args, "-e", pair)
	}
	return r.execute(ctx, nil, artemis, args...)
}

func readOutcome(output []byte) (outcome, error) {
	var result outcome
	if err := json.Unmarshal(output, &result); err != nil {
		return result, fmt.Errorf("its output is not JSON: %w", err)
	}
	if result.Verdict != "passed" {
		return result, fmt.Errorf("the verdict is %q", result.Verdict)
	}
	return result, nil
}

// process is a program that has ended.
type process struct {
	name           string
	stdout, stderr bytes.Buffer
	took           time.Duration
	err            error
}

func (r *rig) execute(ctx context.Context, env []string, program string, args ...string) *process {
	p := &process{name: filepath.Base(program)}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.dir, &p.stdout, &p.stderr
	cmd.Env = append(append(cmd.Environ(), "ARTEMIS_BROWSER="+r.browser), env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that it closes its browser
	cmd.WaitDelay = 10 * time.Second
	start := time.Now()
	p.err = cmd.Run()
	p.took = time.Since(start)
	return p
}

// keepIfFailed saves the output of a process that failed, and adds its path to the failure.
func (r *rig) keepIfFailed(ctx context.Context, p *process, failure error) error {
	if failure == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	r.failed = true
	log := filepath.Join(r.dir, fmt.Sprintf("failure-%d.log", time.Now().UnixNano()))
	saveErr := os.WriteFile(log, append(p.stderr.Bytes(), p.stdout.Bytes()...), 0o600)
	cause := strings.ReplaceAll(failure.Error(), "\n", "; ")
	return errors.Join(fmt.Errorf("%s failed on %s: %s. Its output is in %s", p.name, r.name, cause, log), saveErr)
}
