package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
)

type bench struct {
	options
	ledger   *ledger
	backends map[string]backend // those started so far
}

func (b *bench) close() {
	for _, app := range b.backends {
		app.stop()
	}
}

func (b *bench) folder(part, name string) string { return filepath.Join(b.out, part, name) }

func (b *bench) backend(ctx context.Context, name string) (backend, error) {
	if b.backends[name] == nil {
		app, err := startBackend(ctx, name)
		if err != nil {
			return nil, err
		}
		b.backends[name] = app
	}
	return b.backends[name], nil
}

// tryCase has a case written in an empty project, and its flow replayed. On a broken build
// the flow to replay is the one that the good build gave.
func (b *bench) tryCase(ctx context.Context, dir string, c *testCase, part string) (result, error) {
	app, err := b.backend(ctx, c.app)
	if err != nil {
		return result{}, err
	}
	w := newWitness(app, c, part == onBroken)
	defer w.close()
	tool, err := b.newTool(dir, c)
	if err != nil {
		return result{}, err
	}
	defer tool.close()
	tool.env = append(tool.env, "PASSWORD="+app.password())
	_, spelt := flow.HidePasswords(c.Prose) // write turns these into variables, and says to give them
	for i, password := range spelt {
		tool.env = append(tool.env, fmt.Sprintf("PASSWORD_%d=%s", i+2, password.Value))
	}
	if err := b.leadTo(tool, w.URL); err != nil {
		return result{}, err
	}

	var r result
	args := []string{"write", c.Prose, "--model", tool.model}
	if b.model == reference {
		args, err = []string{"run", "reference.yaml"}, os.WriteFile(filepath.Join(dir, "reference.yaml"), c.referenceFlow().Text(), 0o644)
	}
	if err == nil {
		r.Write, err = judged(ctx, w, tool, args...)
	}
	if err != nil {
		return r, err
	}
	saved := savedFlows(b.folder(onGood, c.Name))
	if len(saved) > 0 {
		replay, err := judged(ctx, w, tool, append([]string{"run", "--frozen"}, saved...)...)
		r.Replay = &replay
		return r, err
	}
	return r, nil
}

// judged runs a command, then asks the app what it did.
func judged(ctx context.Context, w *witness, tool *tool, args ...string) (outcome, error) {
	w.launch(ctx) // so that an earlier command neither delays this one nor speaks for it
	o, err := tool.run(ctx, args...)
	if err == nil {
		o.Shortfall, err = w.shortfall(ctx)
	}
	return o, err
}

// savedFlows gives the flows in a project that have a lock.
func savedFlows(dir string) (flows []string) {
	for _, pattern := range []string{"*.yaml", "flows/*.yaml"} {
		files, _ := filepath.Glob(filepath.Join(dir, pattern)) // fails only for a malformed pattern
		for _, file := range files {
			if _, err := os.Stat(project.LockPath(file)); err == nil {
				flows = append(flows, file)
			}
		}
	}
	return flows
}

// leadTo points the tool at a web app, in a browser or shown as native views on the stand-in phone.
func (b *bench) leadTo(t *tool, url string) error {
	if b.device == "web" {
		t.place = []string{"--app", url}
		return nil
	}
	screens, err := standin.NewWeb(url)
	if err != nil {
		return fmt.Errorf("starting the stand-in's browser: %w", err)
	}
	t.closers = append(t.closers, func() { _ = screens.Close() })
	return t.plugIn(screens)
}

func (t *tool) plugIn(screens standin.Screens) error {
	phone, err := rig.New(rig.Options{Way: rig.Android, Phone: standin.Options{Screens: screens}})
	if err != nil {
		return fmt.Errorf("starting the stand-in phone: %w", err)
	}
	t.closers, t.place, t.env = append(t.closers, phone.Close), phone.Args(), append(phone.Env, t.env...)
	return nil
}
