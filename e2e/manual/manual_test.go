// Package manual holds the manual to the product: its links lead somewhere, its flows and
// settings are valid, its commands exist, and its tutorials do what they say.
package manual

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"github.com/artemis/artemis/internal/cli"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/testenv"
)

type page struct{ path, text string }

type block struct{ language, text string }

var fence = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")

func read(t *testing.T, path string) page {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return page{path, string(text)}
}

func pages(t *testing.T) (all []page) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "docs", "*.md"))
	for _, path := range append(paths, filepath.Join(testenv.Root(), "README.md")) {
		all = append(all, read(t, path))
	}
	return all
}

func (p page) blocks() (all []block) {
	for _, m := range fence.FindAllStringSubmatch(p.text, -1) {
		all = append(all, block{m[1], m[2]})
	}
	return all
}

func (p page) prose() string { return fence.ReplaceAllString(p.text, "") }

func (p page) anchors() (all []string) {
	for _, m := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(p.prose(), -1) {
		plain := regexp.MustCompile(`[^\pL\d _-]`).ReplaceAllString(strings.ToLower(m[1]), "")
		all = append(all, strings.ReplaceAll(plain, " ", "-"))
	}
	return all
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, p := range pages(t) {
		for _, m := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(p.prose(), -1) {
			path := p.path
			if m[1] != "" {
				path = filepath.Join(filepath.Dir(p.path), m[1])
			}
			if _, err := os.Stat(path); err != nil || m[2] != "" && !slices.Contains(read(t, path).anchors(), m[2]) {
				t.Errorf("%s: nothing is at %s", filepath.Base(p.path), m[0])
			}
		}
	}
}

func TestFlowsAndSettingsAreValid(t *testing.T) {
	isFlow := regexp.MustCompile(`(?m)^steps:|^\{"task"`)
	for _, p := range pages(t) {
		for _, b := range p.blocks() {
			switch {
			case b.language == "" || filepath.Base(p.path) == "ci.md" || filepath.Base(p.path) == "maestro.md": // other tools' YAML
			case isFlow.MatchString(b.text):
				if _, faults := flow.Parse(filepath.Base(p.path), []byte(b.text)); faults != nil {
					t.Error(faults)
				}
			case b.language == "yaml":
				dir := t.TempDir()
				write(t, filepath.Join(dir, project.ConfigFile), b.text)
				if _, err := project.LoadConfig(dir); err != nil {
					t.Errorf("%s: %v", filepath.Base(p.path), err)
				}
			}
		}
	}
}

func TestCommandsAndTheirFlagsExist(t *testing.T) {
	command := regexp.MustCompile(`(?m)^(?:- run: |\w+=\S+ )*(?:bin/)?artemis (.*)`)
	for _, p := range pages(t) {
		for _, b := range p.blocks() {
			for _, m := range command.FindAllStringSubmatch(b.text, -1) {
				line, _, _ := strings.Cut(m[1], " #")
				line, _, _ = strings.Cut(line, " >")
				args, err := shell.Fields(line, func(string) string { return "1" })
				var out bytes.Buffer
				if err != nil || cli.Main(cli.Process{Args: append(args, "--help"), Stdout: &out, Stderr: &out}) != 0 {
					t.Errorf("%s: artemis %s: %v %s", filepath.Base(p.path), line, err, &out)
				}
			}
		}
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
