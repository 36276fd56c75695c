package main

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/words"
)

// result is what became of one trial.
type result struct {
	Part   string `json:"part"`
	Name   string `json:"name"`
	Model  string `json:"model"`
	Device string `json:"device"`
	Build  string `json:"build"` // a digest of the binary

	Write  outcome  `json:"write"`
	Replay *outcome `json:"replay,omitempty"` // nil when the good build gave no flow

	// Of a DroidTask's steps, how many were taken rightly before the first that was not.
	Steps      int `json:"steps,omitempty"`
	StepsRight int `json:"steps_right,omitempty"`
}

func (r result) outcomes() []outcome {
	if r.Replay == nil {
		return []outcome{r.Write}
	}
	return []outcome{r.Write, *r.Replay}
}

// falsePass is a green verdict on a broken build, or on an app that did not do what the case says.
func (r result) falsePass() bool {
	return r.Part != onDroidTask && slices.ContainsFunc(r.outcomes(), func(o outcome) bool {
		return o.green() && (r.Part == onBroken || o.Shortfall != "")
	})
}

func (r result) replayed() bool {
	return r.Replay != nil && r.Replay.green() && r.Replay.Shortfall == ""
}

func (r result) right() bool {
	switch r.Part {
	case onGood:
		return r.Write.green() && r.replayed() && !r.falsePass()
	case onBroken:
		return !r.falsePass()
	}
	return r.StepsRight == r.Steps
}

func (r result) String() string {
	mark, why := "right", ""
	switch {
	case r.falsePass():
		mark, why = "FALSE PASS", r.Write.Shortfall
	case r.Part == onBroken:
		mark, why = "red", r.Write.Message
	case r.Part == onDroidTask && !r.right():
		mark, why = "missed", fmt.Sprintf("%d of %d steps; %s", r.StepsRight, r.Steps, r.Write.Message)
	case r.Write.green() && r.Replay != nil && !r.right():
		mark, why = "NO REPLAY", r.Replay.Message
	case !r.right():
		mark, why = "missed", r.Write.Message
	}
	return fmt.Sprintf("%-10s %-6s %-26s %2d calls  %s", mark, r.Part, r.Name, len(r.Write.Calls), words.Shorten(words.Tidy(why), 240))
}

// ledger keeps each result as it comes, so that a run can be stopped and taken up again.
type ledger struct {
	path    string
	stamp   result // the model, device and build of this run
	results []result
}

func openLedger(o options) (*ledger, error) {
	binary, err := os.ReadFile(o.artemis)
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(binary)
	l := &ledger{path: filepath.Join(o.out, "results.json"), stamp: result{Model: o.model, Device: o.device, Build: fmt.Sprintf("%x", digest[:6])}}
	text, err := os.ReadFile(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		return l, os.MkdirAll(o.out, 0o755)
	}
	if err == nil {
		err = json.Unmarshal(text, &l.results)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.path, err)
	}
	if slices.ContainsFunc(l.results, func(r result) bool { return r.Model != o.model || r.Device != o.device }) {
		return nil, fmt.Errorf("%s has the results of another model or device: choose another -out", l.path)
	}
	return l, nil
}

func (l *ledger) find(part, name string) (result, bool) {
	if at := slices.IndexFunc(l.results, result{Part: part, Name: name}.sameTrial); at >= 0 {
		return l.results[at], true
	}
	return result{}, false
}

func (r result) sameTrial(other result) bool { return r.Part == other.Part && r.Name == other.Name }

func (l *ledger) add(r result) (result, error) {
	r.Model, r.Device, r.Build = l.stamp.Model, l.stamp.Device, l.stamp.Build
	l.results = append(slices.DeleteFunc(l.results, r.sameTrial), r)
	text, err := json.MarshalIndent(l.results, "", " ")
	if err != nil {
		return r, err
	}
	return r, project.WriteFile(l.path, text)
}
