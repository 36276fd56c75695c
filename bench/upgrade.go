package main

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/artemis/artemis/bench/apps"
)

// upgrades has a short flow for each change between two versions of an app. Its folder
// is named for the verdict that it should have on the new one.
//
//go:embed upgrades
var upgrades embed.FS

// change is what became of one of those flows.
type change struct {
	Name, File, Verdict, Message string
}

func (c change) expected() string { return filepath.Base(filepath.Dir(c.File)) }

// upgrade records flows on the old version of each app and runs them on the new one.
func upgrade(ctx context.Context, args []string) error {
	o := options{runs: 1, apps: []string{"weui", "verdaccio"}}
	if err := o.parse("upgrade", args); err != nil {
		return err
	}
	fmt.Print("| App | Change | Expected | Verdict | Why |\n|---|---|---|---|---|\n")
	missed := 0
	for _, name := range o.apps {
		changes, err := runUpgrade(ctx, o.artemis, name)
		if err != nil {
			return err
		}
		for _, c := range changes {
			why, _, _ := strings.Cut(c.Message, "\n")
			if _, heal, healed := strings.Cut(why, " was healed. "); healed {
				why = heal
			}
			fmt.Printf("| %s %s → %s | %s | %s | %s | %s |\n", name, apps.Version(name+"-old"), apps.Version(name), c.Name, c.expected(), c.Verdict, why)
			if c.Verdict != c.expected() {
				missed++
			}
		}
	}
	if missed > 0 {
		return fmt.Errorf("%d verdicts are not the expected ones", missed)
	}
	return nil
}

func runUpgrade(ctx context.Context, artemis, name string) ([]change, error) {
	old, err := newRig(ctx, name+"-old")
	if err != nil {
		return nil, err
	}
	defer old.close()
	if err := os.CopyFS(old.dir, upgrades); err != nil {
		return nil, err
	}
	flows := filepath.Join(old.dir, "upgrades", name)
	recording := old.runFlows(ctx, artemis, flows)
	if _, err := readOutcome(recording.stdout.Bytes()); err != nil {
		return nil, old.keepIfFailed(ctx, recording, err)
	}
	now, err := newRig(ctx, name)
	if err != nil {
		return nil, err
	}
	defer now.close()
	replay := now.runFlows(ctx, artemis, flows, "--frozen", "--timeout", "5s")
	var result struct{ Cases []change }
	if err := json.Unmarshal(replay.stdout.Bytes(), &result); err != nil {
		return nil, now.keepIfFailed(ctx, replay, errors.Join(err, replay.err))
	}
	return result.Cases, nil
}
