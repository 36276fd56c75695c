package main

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artemis/artemis/bench/apps"
)

const playwrightVersion = "1.66.1"

//go:embed cases
var journeys embed.FS

func besidePlaywright(ctx context.Context, dir string) error {
	library, err := apps.NPM(ctx, "@playwright/test", playwrightVersion)
	if err != nil {
		return err
	}
	browser, err := apps.Browser(dir)
	if err != nil {
		return err
	}
	env := []string{"ARTEMIS_BROWSER=" + browser, fmt.Sprint("COPIES=", *copies), "NODE_PATH=" + filepath.Dir(filepath.Dir(library))}
	for _, name := range []string{"weui", "verdaccio", "gitea"} {
		app, err := apps.Start(ctx, name)
		if err != nil {
			return err
		}
		defer app.Stop()
		env = append(append(env, app.Variables()...), strings.ToUpper(name)+"="+app.URL)
	}
	if err := os.CopyFS(dir, journeys); err != nil {
		return err
	}
	flows, _ := fs.Glob(journeys, "cases/*.yaml") // the pattern is well formed
	if _, err := runFlows(ctx, dir, env, len(flows), "cases"); err != nil {
		return err
	}
	for _, flow := range flows {
		if err := copyFlow(filepath.Join(dir, strings.TrimSuffix(flow, ".yaml")), filepath.Join(dir, "flows"), *copies); err != nil {
			return err
		}
	}

	cases := len(flows) * *copies
	var ours, theirs []float64
	for range *rounds {
		took, err := runFlows(ctx, dir, env, cases, "flows", "--frozen", "--workers", fmt.Sprint(*workers))
		if err != nil {
			return err
		}
		peer, output, err := execute(ctx, dir, env, "node", filepath.Join(library, "cli.js"), "test", "--config", "cases/playwright.config.cjs", "--workers", fmt.Sprint(*workers))
		if err != nil || !strings.Contains(string(output), fmt.Sprintf(" %d passed", cases)) {
			return fmt.Errorf("not every case passed in Playwright:\n%s", output)
		}
		ours, theirs = append(ours, took.wall.Seconds()), append(theirs, peer.wall.Seconds())
	}
	slices.Sort(ours)
	slices.Sort(theirs)
	fmt.Printf("%d cases on WeUI, Verdaccio and Gitea with %d workers, median of %d:\n\n", cases, *workers, *rounds)
	fmt.Printf("| Artemis | Playwright Test %s, with no trace | Playwright ÷ Artemis |\n|---|---|---|\n", playwrightVersion)
	fmt.Printf("| %.1f s | %.1f s | %.2f× |\n", ours[*rounds/2], theirs[*rounds/2], theirs[*rounds/2]/ours[*rounds/2])
	return nil
}
