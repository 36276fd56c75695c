package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/words"
)

// mapper is one use of the command map.
type mapper struct {
	Process
	app, platform, build string
	json                 bool
	format, out, setUp   string

	config project.Config
	opened *suite.OpenedMap
	graph  *appmap.Graph
}

func (p Process) mapCommand() *cobra.Command {
	m := &mapper{Process: p}
	cmd := m.command("map", "Show the app's screens and routes, as explorations and runs have found them", cobra.NoArgs, m.outline)
	cmd.Example = "  artemis map\n  artemis map --format mermaid\n  artemis map coverage flows\n  artemis map compare 1.4 1.5"
	cmd.Flags().StringVar(&m.format, "format", "text", "text, json, mermaid or dot")
	flags := cmd.PersistentFlags()
	flags.StringVar(&m.app, "app", "", "whose map, when there are several: a URL, or a package or bundle id")
	flags.StringVar(&m.platform, "platform", "", "whose map, when there are several: android, ios or web")
	flags.StringVar(&m.build, "build", "", "only what the exploration of this build found")
	flags.BoolVar(&m.json, "json", false, "print the result as one JSON object")
	smoke := m.command("smoke", "Turn the routes into flows that reach every screen", cobra.NoArgs, m.smoke)
	smoke.Flags().StringVar(&m.out, "out", "", "the folder for the flows (default: flows/smoke)")
	smoke.Flags().StringVar(&m.setUp, "setup", "", "the flow that each starts with (default: the explorer's)")
	cmd.AddCommand(
		m.command("show SCREEN", "Show one screen with its controls", cobra.ExactArgs(1), m.show),
		m.command("rename SCREEN NAME", "Give a screen your name for it; the old one stays as an alias", cobra.ExactArgs(2), m.rename),
		m.command("merge SCREEN OTHER", "Make two screens one, under the name of the first", cobra.ExactArgs(2), m.merge),
		m.command("coverage PATH...", "List the screens and controls that none of these flows touches", needsPaths, m.coverage),
		m.command("compare OLD NEW", "List what differs between two explored builds", cobra.ExactArgs(2), m.compare),
		smoke,
	)
	return cmd
}

// command runs its work with the map open and loaded.
func (m *mapper) command(use, short string, args cobra.PositionalArgs, work func(args []string) error) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: args, RunE: func(_ *cobra.Command, args []string) (err error) {
		if m.config, err = configFor("."); err != nil {
			return err
		}
		if m.opened, err = suite.OpenMap(m.config, m.app, m.platform); err != nil {
			return err
		}
		defer m.opened.Close()
		if m.graph, err = m.load(m.build); err != nil {
			return err
		}
		return work(args)
	}}
}

func (m *mapper) load(build string) (*appmap.Graph, error) {
	graph, err := m.opened.Load(build)
	if builds, _ := m.opened.Explored(); err != nil && len(builds) > 0 { // the first error says enough
		err = fmt.Errorf("%w. Its builds are %s", err, strings.Join(builds, ", "))
	}
	return graph, err
}

func (m *mapper) list(heading string, items []string) {
	if len(items) > 0 {
		say(m.Stdout, "\n%s\n  %s", heading, strings.Join(items, "\n  "))
	}
}

func (m *mapper) outline([]string) error {
	outline := m.graph.Outline()
	switch format := strings.ToLower(m.format); {
	case m.json || format == "json":
		return m.printJSON(outline)
	case format == "mermaid":
		fmt.Fprint(m.Stdout, outline.Mermaid())
		return nil
	case format == "dot":
		fmt.Fprint(m.Stdout, outline.DOT())
		return nil
	case format != "text":
		return fmt.Errorf("--format takes text, json, mermaid or dot, not %q", m.format)
	}
	say(m.Stdout, "%s on %s: %s, %s.", outline.App, outline.Platform, words.Count(len(outline.Screens), "screen"), words.Count(len(m.graph.Routes), "route"))
	builds, err := m.opened.Explored()
	if len(builds) > 0 {
		say(m.Stdout, "Explored builds, the latest first: %s.", strings.Join(builds, ", "))
	}
	for _, s := range outline.Screens {
		say(m.Stdout, "\n%s", s.Text())
	}
	return err
}

func (m *mapper) show(args []string) error {
	s, err := suite.FindScreen(m.graph, args[0])
	if err != nil {
		return err
	}
	outline := m.graph.OutlineOf(s)
	if m.json {
		return m.printJSON(outline)
	}
	say(m.Stdout, "%s", outline.Text())
	m.list("Controls:", outline.Controls)
	return nil
}

func (m *mapper) rename(args []string) error {
	s, err := suite.FindScreen(m.graph, args[0])
	if err != nil {
		return err
	}
	for _, other := range m.graph.Screens {
		if other != s && words.Same(other.Name, args[1]) {
			return fmt.Errorf("the screen [%s] has that name already. If they are one: artemis map merge %[1]s %s", other.ID, s.ID)
		}
	}
	if err := m.opened.Rename(s.ID, args[1]); err != nil {
		return err
	}
	return m.showChanged(s.ID)
}

func (m *mapper) merge(args []string) error {
	keep, errKeep := suite.FindScreen(m.graph, args[0])
	other, errOther := suite.FindScreen(m.graph, args[1])
	if err := cmp.Or(errKeep, errOther); err != nil {
		return err
	} else if keep == other {
		return errors.New("those are one screen already")
	}
	if err := m.opened.Merge(keep.ID, other.ID); err != nil {
		return err
	}
	return m.showChanged(keep.ID)
}

func (m *mapper) showChanged(id string) (err error) {
	if m.graph, err = m.load(m.build); err != nil {
		return err
	}
	return m.show([]string{id})
}

func (m *mapper) coverage(paths []string) error {
	covered, err := m.opened.Cover(m.graph, paths)
	if err != nil {
		return err
	} else if m.json {
		return m.printJSON(covered)
	}
	say(m.Stdout, "%d of %s and %d of %s are touched by %s.", covered.ScreensTouched, words.Count(covered.Screens, "screen"),
		covered.ControlsTouched, words.Count(covered.Controls, "control"), words.Count(covered.Cases-len(covered.Unknown), "case"))
	m.list("Screens that no case is on:", covered.Unvisited)
	var unused []string
	for _, u := range covered.Unused {
		unused = append(unused, u.Screen+": "+strings.Join(u.Controls, ", "))
	}
	m.list("Controls that no case uses, on the other screens:", unused)
	m.list("Not counted, since they have not passed here as they now are:", covered.Unknown)
	return nil
}

func (m *mapper) compare(builds []string) error {
	old, errOld := m.load(builds[0])
	now, errNow := m.load(builds[1])
	if err := cmp.Or(errOld, errNow); err != nil {
		return err
	}
	c := appmap.Compare(old, now)
	if m.json {
		return m.printJSON(c)
	}
	say(m.Stdout, "From %s to %s: %d new, %d gone, %d changed and %d the same.", builds[0], builds[1], len(c.Added), len(c.Removed), len(c.Changed), len(c.Same))
	m.list("New screens:", c.Added)
	m.list("Screens that are gone, or were not reached:", c.Removed)
	for _, change := range c.Changed {
		m.list(change.Screen+":", change.Lines)
	}
	return nil
}

// smoke takes the latest explored build, since older ones have routes that are gone.
func (m *mapper) smoke([]string) error {
	builds, err := m.opened.Explored()
	if err == nil && m.build == "" && len(builds) > 0 {
		m.graph, err = m.load(builds[0])
	}
	if err != nil {
		return err
	}
	dir := cmp.Or(m.out, project.Relative(filepath.Join(m.config.Dir, "flows", "smoke")))
	saved, leftOut, err := suite.WriteSmoke(m.graph, dir, cmp.Or(m.setUp, m.config.Explore.SetUp))
	if m.json {
		return errors.Join(err, m.printJSON(map[string][]string{"flows": append([]string{}, saved...), "left_out": append([]string{}, leftOut...)}))
	}
	say(m.Stdout, "Saved %s in %s. None has been run yet.", words.Count(len(saved), "new flow"), dir)
	m.list("Flows:", saved)
	m.list("Left out, with no safe way there or nothing to check:", leftOut)
	return err
}
