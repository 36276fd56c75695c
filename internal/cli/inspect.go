package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/words"
)

type inspection struct {
	app, device, find, like, bounds, log string
	json, locators                       bool
}

func (p Process) inspectCommand() *cobra.Command {
	var asked inspection
	cmd := &cobra.Command{
		Use:   "inspect [FILE]",
		Short: "Show a live screen, or a saved Android or iOS hierarchy, as the engine sees it",
		Example: "  artemis inspect window_dump.xml\n  artemis inspect --app http://localhost:3000 --find 'the login button'\n" +
			"  artemis inspect --log logcat.txt",
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if asked.log != "" {
				return p.listCrashes(asked.log, asked.json)
			}
			config, err := configFor(".")
			if err != nil {
				return err
			}
			var target *flow.Target
			if cmd.Flags().Changed("find") {
				if target, err = parseTarget(asked.find); err != nil {
					return err
				}
			}
			var s *screen.Snapshot
			if len(args) == 1 {
				s, err = readHierarchy(args[0])
			} else {
				s, err = suite.Glance(cmd.Context(), suite.Options{App: asked.app, Device: asked.device, Config: config, Environment: p.Environment})
				if errors.Is(err, suite.ErrNoLook) {
					err = exit(exitUnjudged, err)
				}
			}
			switch {
			case err != nil:
				return err
			case asked.like != "" || asked.bounds != "":
				return p.showHeal(s, asked)
			case target != nil:
				return p.showMatch(s, locate.Finder{Synonyms: config.Synonyms}, *target, asked.json)
			}
			return p.showScreen(s, asked)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&asked.app, "app", "", "launch this app and show its first screen")
	flags.StringVar(&asked.device, "device", "", "a device from \"artemis devices\"")
	flags.StringVar(&asked.find, "find", "", "show what a target finds: a description, or a map such as '{label: Remove, in: Pears}'")
	flags.StringVar(&asked.like, "like", "", "an older hierarchy: show where its element at --bounds went")
	flags.StringVar(&asked.bounds, "bounds", "", "the element of --like, as '[left,top][right,bottom]'")
	flags.StringVar(&asked.log, "log", "", "list the crashes in a logcat, tombstone, ANR trace or iOS report")
	flags.BoolVar(&asked.locators, "locators", false, "show each element's bounds and locators")
	flags.BoolVar(&asked.json, "json", false, "print one JSON object")
	return cmd
}

func readHierarchy(path string) (*screen.Snapshot, error) {
	data, err := project.ReadFile(path)
	if err != nil {
		return nil, err
	}
	tree, err := hierarchy.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return screen.New(tree), nil
}

// parseTarget reads a target as a flow would.
func parseTarget(text string) (*flow.Target, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, errors.New("--find needs a target")
	}
	if !strings.HasPrefix(text, "{") {
		return &flow.Target{Description: text}, nil
	}
	f, faults := flow.Parse("--find", []byte("steps: [{tap: "+text+"}]"))
	if err := faults.Err(); err != nil {
		return nil, err
	}
	return f.Steps[0].Target, nil
}

type elementJSON struct {
	Number   int      `json:"number,omitempty"`
	Type     string   `json:"type"`
	Label    string   `json:"label"`
	ID       string   `json:"id,omitempty"`
	Value    string   `json:"value,omitempty"`
	States   []string `json:"states,omitempty"`
	Locators []string `json:"locators"`
	Bounds   [4]int   `json:"bounds"`
	Enabled  bool     `json:"enabled"`
	Band     string   `json:"band,omitempty"` // of a match by --like
}

func describeElement(namer *locate.Namer, e *screen.Element) *elementJSON {
	b := e.Bounds
	described := &elementJSON{
		Number: e.Number, Type: string(e.Role), Label: e.Label(), ID: e.ID, States: e.States(),
		Bounds: [4]int{b.Min.X, b.Min.Y, b.Max.X, b.Max.Y}, Enabled: e.Enabled(),
	}
	if !e.Traits.Has(screen.Password) {
		described.Value = e.Value
	}
	for _, target := range namer.Locators(e) {
		described.Locators = append(described.Locators, target.String())
	}
	return described
}

type screenJSON struct {
	Platform    screen.Platform `json:"platform"`
	Fingerprint string          `json:"fingerprint"`
	Summary     string          `json:"summary"`
	Size        [2]int          `json:"size"`
	CutOff      bool            `json:"cut_off,omitempty"`
	Toasts      []string        `json:"toasts,omitempty"`
	Elements    []*elementJSON  `json:"elements"`
}

func describeScreen(s *screen.Snapshot, namer *locate.Namer) screenJSON {
	described := screenJSON{
		Platform: s.Platform, Fingerprint: s.Fingerprint(), Summary: s.Summary(), Size: [2]int{s.Size.X, s.Size.Y},
		CutOff: s.CutOff, Toasts: s.Passing, Elements: []*elementJSON{},
	}
	for _, e := range s.Listed() {
		described.Elements = append(described.Elements, describeElement(namer, e))
	}
	return described
}

func (p Process) showScreen(s *screen.Snapshot, asked inspection) error {
	if asked.json {
		return p.printJSON(describeScreen(s, locate.NewNamer(s)))
	}
	text := fmt.Sprintf("%s\n%s %d×%d, fingerprint %s\n\n", s.Summary(), s.Platform, s.Size.X, s.Size.Y, s.Fingerprint())
	if asked.locators {
		namer := locate.NewNamer(s)
		var lines strings.Builder
		for _, e := range s.Listed() {
			lines.WriteString(elementLines(namer, e))
		}
		text += lines.String()
	} else {
		text += s.Text()
	}
	if s.CutOff {
		text += "(the hierarchy is cut off, so some of the screen may be missing)\n"
	}
	_, err := fmt.Fprint(p.Stdout, words.Printable(text))
	return err
}

func elementLines(namer *locate.Namer, e *screen.Element) string {
	line := e.Line() + " at " + screen.FormatBounds(e.Bounds)
	if e.Number > 0 {
		line = fmt.Sprintf("[%d] %s", e.Number, line)
	}
	return line + "\n      " + strings.Join(describeElement(namer, e).Locators, "\n      ") + "\n"
}

// showMatch shows what a tap on the target would take, if that needs no scrolling.
func (p Process) showMatch(s *screen.Snapshot, finder locate.Finder, target flow.Target, asJSON bool) error {
	result := finder.Find(s, target, locate.Touch)
	if len(result.Matches) == 0 {
		result = finder.FindSynonym(s, target, locate.Touch)
	}
	namer := locate.NewNamer(s)
	answer := struct {
		screenJSON
		Match      *elementJSON `json:"match"`
		Synonym    string       `json:"synonym,omitempty"`
		Message    string       `json:"message,omitempty"`
		Candidates []string     `json:"candidates,omitempty"`
	}{Synonym: result.Synonym}
	m, one := result.One()
	switch {
	case one && m.Sight() == screen.Visible:
		answer.Match = describeElement(namer, m.Element)
	case len(result.Matches) > 1 && result.Matches[0].Sight() == screen.Visible:
		answer.Message = fmt.Sprintf("%s matches %d elements.", locate.Name(target), len(result.Matches))
		answer.Candidates = locate.List(s, result.Matches)
	default:
		answer.Message, answer.Candidates = finder.Miss(s, target, locate.Touch)
	}
	if asJSON {
		answer.screenJSON = describeScreen(s, namer)
		return p.printJSON(answer)
	}
	if answer.Match == nil {
		fmt.Fprintln(p.Stdout, words.Printable(strings.Join(append([]string{answer.Message}, answer.Candidates...), "\n  ")))
		return exit(exitFailed, nil)
	}
	if result.Synonym != "" {
		fmt.Fprintf(p.Stdout, "By the synonym %q:\n", result.Synonym)
	}
	_, err := fmt.Fprint(p.Stdout, words.Printable(elementLines(namer, m.Element)))
	return err
}
