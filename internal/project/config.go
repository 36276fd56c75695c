package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/popup"
)

// ConfigFile is the name of a project's settings.
const ConfigFile = "artemis.yaml"

// Config holds a project's settings. What is not set is zero.
type Config struct {
	Found    bool   // whether there is an artemis.yaml
	Dir      string // the folder of artemis.yaml
	App      flow.App
	Model    string // in the form that --model takes
	Budget   Budget
	Timeout  time.Duration
	Quiet    time.Duration // how long an absence must hold where requests cannot be seen
	Env      []flow.Variable
	Secrets  []string
	Allow    []string
	Synonyms [][]string // groups of labels that mean the same
	Locale   string
	Devices  map[string]Endpoint // by the name that --device takes

	Accounts [][]flow.Variable // a row for each worker
	SetUp    string            // the flow to run once on each device; opens from the working directory
	KeepRuns int               // 0 keeps all

	Explore Explore
	Modes   []ModeRule
	Changes []ChangeRule

	popups []popup.Rule // nil when the project does not set them
}

// Popups gives the popup rules in force, in order: the project's, then the built-in ones.
func (c Config) Popups() []popup.Rule {
	if c.popups == nil {
		return popup.Builtin()
	}
	return c.popups
}

// OwnPopups gives the popup rules that the project wrote itself.
func (c Config) OwnPopups() []popup.Rule {
	return slices.DeleteFunc(slices.Clone(c.popups), func(rule popup.Rule) bool { return filepath.Base(rule.File) != ConfigFile })
}

func configKeys() []flow.Key[Config] {
	return []flow.Key[Config]{
		{Name: "app", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.App = r.App(n) }},
		{Name: "model", Read: readModel},
		{Name: "budget", Read: readBudget},
		{Name: "timeout", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.Timeout = r.Duration(n) }},
		{Name: "quiet", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.Quiet = r.Duration(n) }},
		{Name: "env", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.Env = r.Variables(n) }},
		{Name: "secrets", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.Secrets = r.Names(n) }},
		{Name: "allow", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.Allow = r.Texts(n) }},
		{Name: "synonyms", Read: readSynonyms},
		{Name: "popups", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.popups = popup.Read(r, n) }},
		{Name: "explore", Read: readExplore},
		{Name: "modes", Read: readModes},
		{Name: "changes", Read: readChanges},
		{Name: "devices", Read: readEndpoints},
		{Name: "accounts", Read: readAccounts},
		{Name: "setup", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.SetUp = beside(r.File, r.Words(n)) }},
		{Name: "keepRuns", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.KeepRuns = readLimit(r, n) }},
		{Name: "locale", Read: func(r *flow.Reader, c *Config, n *flow.Node) { c.Locale = r.Words(n) }},
	}
}

func readSynonyms(r *flow.Reader, c *Config, n *flow.Node) {
	for _, group := range n.Items() {
		if len(group.Items()) < 2 {
			r.Faultf(group.Line, "synonyms is a list of groups, each of two labels or more, as in [[Sign in, Log in]].")
			continue
		}
		c.Synonyms = append(c.Synonyms, r.Texts(group))
	}
}

// LoadConfig reads the nearest artemis.yaml in startDir or above it, and looks no higher
// than the root of a git checkout. With none, it gives no settings and startDir as Dir.
func LoadConfig(startDir string) (Config, error) {
	absolute, err := filepath.Abs(startDir)
	if err != nil {
		return Config{}, err
	}
	// dir keeps the caller's spelling, for messages.
	for dir := startDir; ; dir, absolute = filepath.Join(dir, ".."), filepath.Dir(absolute) {
		path := filepath.Join(dir, ConfigFile)
		text, err := ReadText(path)
		if err == nil {
			return parseConfig(path, text)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return Config{}, flow.Faults{faultOf(path, err)}
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || absolute == filepath.Dir(absolute) {
			return Config{Dir: startDir}, nil
		}
	}
}

func parseConfig(path string, text []byte) (Config, error) {
	r, config := &flow.Reader{File: path}, Config{Dir: filepath.Dir(path), Found: true}
	if root := r.Document(text); root != nil {
		flow.ReadMap(r, root, "the settings", configKeys(), &config)
	}
	if err := r.Faults.Err(); err != nil {
		return Config{}, err
	}
	return config, nil
}
