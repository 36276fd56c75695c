package main

import (
	"bufio"
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

const pythonClient = "Appium-Python-Client==6.0.9"

//go:embed flow.py
var script string

// lap is one run of the flow by one tool.
type lap struct {
	steps, whole    time.Duration // the whole runs from opening the device to closing it
	calls, pictures int           // that reached the phone during the steps
}

// stopwatch takes a lap from a mark before the first step and one after the last.
type stopwatch struct {
	phone *standin.Phone
	began time.Time
	lap   lap
}

func (s *stopwatch) mark() {
	if s.began.IsZero() {
		s.phone.ResetCalls()
		s.began = time.Now()
		return
	}
	s.lap = lap{steps: time.Since(s.began), calls: s.phone.Count(), pictures: s.phone.Count(standin.PictureCall)}
}

// The stopwatch follows a run of Artemis as its trace.Listener.

func (s *stopwatch) RunBegan(*trace.Run)                   {}
func (s *stopwatch) CaseBegan(*trace.Case)                 {}
func (s *stopwatch) StepStarting(*trace.Case, *trace.Step) {}
func (s *stopwatch) CaseEnded(*trace.Case)                 {}
func (s *stopwatch) RunEnded(*trace.Run)                   {}
func (s *stopwatch) StepEnded(_ *trace.Case, step *trace.Step) {
	if step.Phase != trace.Closing {
		s.mark()
	}
}

// runArtemis records the flow on its first run, and replays it after that.
func runArtemis(ctx context.Context, r *rig.Rig, watch *stopwatch) error {
	path := filepath.Join(r.Dir, "order.yaml")
	if err := os.WriteFile(path, []byte(flowText()), 0o600); err != nil {
		return err
	}
	run, err := rig.Run(ctx, r.Options(path), watch)
	if err == nil && run.Verdict() != trace.Passed {
		return fmt.Errorf("the run is %s: %s", run.Verdict(), run.Cases[0].Message())
	}
	return err
}

// pythonRun is a way to run the flow through Appium.
type pythonRun struct {
	python   string
	settings map[string]any
}

func (p pythonRun) run(ctx context.Context, r *rig.Rig, watch *stopwatch) error {
	endpoint := r.Config.Devices[r.Device]
	job, err := json.Marshal(map[string]any{"url": endpoint.URL, "capabilities": endpoint.Capabilities, "settings": p.settings, "app": r.App, "steps": steps})
	if err != nil {
		return err
	}
	var complaint bytes.Buffer
	client := exec.CommandContext(ctx, p.python, "-c", script, string(job))
	client.Stderr, client.Env = &complaint, append(os.Environ(), "no_proxy=*")
	goOn, err := client.StdinPipe()
	if err != nil {
		return err
	}
	marks, err := client.StdoutPipe()
	if err != nil {
		return err
	}
	if err := client.Start(); err != nil {
		return err
	}
	for lines := bufio.NewScanner(marks); lines.Scan(); {
		watch.mark()
		fmt.Fprintln(goOn)
	}
	if err := client.Wait(); err != nil {
		return fmt.Errorf("the Python client: %w\n%s", err, &complaint)
	}
	return nil
}

// installClient gives a Python that has Appium's client, in the user's cache folder.
func installClient(ctx context.Context) (python string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	home := filepath.Join(cache, "artemis", "appium-python")
	python = filepath.Join(home, "bin", "python")
	for _, command := range [][]string{{"python3", "-m", "venv", home}, {python, "-m", "pip", "install", "--quiet", pythonClient}} {
		if output, err := exec.CommandContext(ctx, command[0], command[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("installing %s: %w\n%s", pythonClient, err, output)
		}
	}
	return python, nil
}
