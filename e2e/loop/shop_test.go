// Package loop tests how runs and explorations feed each other, through the command line, on a stand-in phone.
package loop

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/cli"
	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
)

// layout gives each screen's buttons by its title. "Label>Title" leads to another screen than
// its label says, and "Label>!" crashes. A title that ends in "!" is a dialog's.
type layout map[string][]string

func (l layout) with(changes layout) layout {
	changed := layout{}
	for _, source := range []layout{l, changes} {
		for title, buttons := range source {
			changed[title] = buttons
		}
	}
	return changed
}

var firstBuild = layout{
	"Home":     {"Account", "Help"},
	"Account":  {"Settings", "Orders", "Delete account>Goodbye"},
	"Settings": {"Privacy"},
	"Privacy":  {},
	"Orders":   {},
	"Help":     {"关于"},
	"关于":       {},
	"Goodbye":  {},
}

// shop is a project, and a phone whose app can be replaced.
type shop struct {
	*testing.T
	dir    string
	env    []string
	app    *standin.Memory
	device string
}

func newShop(t *testing.T, settings string) *shop {
	s := &shop{T: t, dir: t.TempDir()}
	s.env = append(os.Environ(), lease.CacheVariable+"="+t.TempDir(), "GITHUB_ACTIONS=", "ARTEMIS_MODEL=")
	s.write("artemis.yaml", "app: "+standin.DefaultApp+"\nquiet: 0.05\n"+settings)
	t.Chdir(s.dir)
	s.install(firstBuild)
	return s
}

func (s *shop) install(build layout) {
	frames := map[string]standin.Frame{}
	for title, buttons := range build {
		views := []*standin.View{{Role: screen.Heading, Text: title}}
		for _, button := range buttons {
			label, to, named := strings.Cut(button, ">")
			if !named {
				to = label
			}
			views = append(views, &standin.View{Role: screen.Button, Text: label, OnTap: func(m *standin.Memory) {
				if to == "!" {
					m.Crash("the shop fell over")
				} else {
					m.Show(to)
				}
			}})
		}
		// An iPhone has no Back key.
		if title != "Home" {
			views = append(views, &standin.View{Role: screen.Button, Text: "Back", Bounds: screen.Box(8, 48, 80, 92), OnTap: func(m *standin.Memory) {
				s.must(m.Press(s.Context(), "Back"))
			}})
		}
		if frames[title] = (standin.Frame{Root: standin.Column(views...)}); strings.HasSuffix(title, "!") {
			dialog := frames[title].Root
			dialog.Bounds = screen.Box(4, 40, 386, 400)
			frames[title] = standin.Frame{Root: standin.Column(), Dialog: dialog}
		}
	}
	s.app = standin.NewMemory("Home", frames)
	phone, err := standin.NewIOS(standin.Options{Screens: s.app, Forgetful: true, SmallPictures: true})
	s.must(err)
	s.Cleanup(phone.Unplug)
	s.device = ios.Prefix + phone.URL
}

func (s *shop) must(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

func (s *shop) write(name, text string) {
	path := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o700))
	s.must(os.WriteFile(path, []byte(text), 0o600))
}

func (s *shop) read(name string) string {
	text, err := os.ReadFile(name)
	s.must(err)
	return string(text)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// artemis runs a command, and gives its standard output. Either output must hold each wanted text.
func (s *shop) artemis(args []string, wantExit int, wanted ...string) string {
	s.Helper()
	var out, shown bytes.Buffer
	code := cli.Main(cli.Process{Args: args, Stdout: &out, Stderr: &shown, Environment: s.env})
	all := strings.Join(strings.Fields(out.String()+shown.String()), " ")
	if code != wantExit || slices.ContainsFunc(wanted, func(text string) bool { return !strings.Contains(all, text) }) {
		s.Fatalf("%q gave %d, want %d with %q:\n%s%s", args, code, wantExit, wanted, &shown, &out)
	}
	return out.String()
}

func (s *shop) do(command string, wantExit int, wanted ...string) string {
	s.Helper()
	return s.artemis(strings.Fields(command), wantExit, wanted...)
}

// run gives "name=verdict" for each case, joined by spaces.
func (s *shop) run(args string, wantExit int, wanted ...string) string {
	s.Helper()
	var result struct {
		Cases []struct{ Name, Verdict string }
	}
	if out := s.do("run "+args+" --json --device "+s.device, wantExit, wanted...); out != "" {
		s.must(json.Unmarshal([]byte(out), &result))
	}
	var verdicts []string
	for _, c := range result.Cases {
		verdicts = append(verdicts, c.Name+"="+c.Verdict)
	}
	return strings.Join(verdicts, " ")
}

func (s *shop) explore(build string) {
	s.Helper()
	s.do("explore --actions 22 --build "+build+" --device "+s.device, 0)
}

func (s *shop) same(got, want string) {
	if s.Helper(); got != want {
		s.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}

func (s *shop) neverTapped(label string) {
	if s.Helper(); slices.Contains(s.app.Taps(), label) {
		s.Fatalf("%q was tapped: %q", label, s.app.Taps())
	}
}
