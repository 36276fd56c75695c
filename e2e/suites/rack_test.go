// Package suites tests runs of many cases through the command line, on stand-in phones.
package suites

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/cli"
	"github.com/artemis/artemis/internal/device/ios"
	"github.com/artemis/artemis/internal/device/lease"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
)

const asArtemis = "SUITES_TEST_AS_ARTEMIS"

func TestMain(m *testing.M) {
	if os.Getenv(asArtemis) != "" {
		os.Exit(cli.Main(cli.ThisProcess()))
	}
	os.Exit(m.Run())
}

// rack is a project and some phones. Their app has a field "User", and buttons that lead to "Done".
type rack struct {
	*testing.T
	dir    string
	env    []string
	phones []*standin.IOS
	apps   []*standin.Memory
	// onTap is told of each tap on a button, and says whether it works.
	onTap func(phone int, label string) bool
}

func newRack(t *testing.T, phones int, settings string) *rack {
	r := &rack{T: t, dir: t.TempDir(), onTap: func(int, string) bool { return true }}
	r.env = append(os.Environ(), lease.CacheVariable+"="+t.TempDir(), "GITHUB_ACTIONS=", "ARTEMIS_MODEL=")
	for i := range phones {
		button := func(label string) *standin.View {
			return &standin.View{Role: screen.Button, Text: label, OnTap: func(m *standin.Memory) {
				if r.onTap(i, label+m.Text("user")) {
					m.Show("done")
				}
			}}
		}
		app := standin.NewMemory("first", map[string]standin.Frame{
			"first": {Root: standin.Column(&standin.View{Role: screen.Input, ID: "user", Hint: "User"}, button("Details"), button("Help"), button("Pay now"))},
			"done":  {Root: standin.Column(&standin.View{Role: screen.Heading, Text: "Done"})},
		})
		phone, err := standin.NewIOS(standin.Options{Screens: app, Forgetful: true, SmallPictures: true})
		r.must(err)
		t.Cleanup(phone.Unplug)
		r.phones, r.apps = append(r.phones, phone), append(r.apps, app)
	}
	if phones > 0 {
		settings = "app: " + standin.DefaultApp + "\n" + settings
	}
	r.write("artemis.yaml", settings)
	return r
}

func (r *rack) must(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}

func (r *rack) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rack) write(name, text string) {
	r.must(os.MkdirAll(filepath.Dir(r.path(name)), 0o700))
	r.must(os.WriteFile(r.path(name), []byte(text), 0o600))
}

func (r *rack) read(name string) string {
	text, err := os.ReadFile(r.path(name))
	r.must(err)
	return string(text)
}

const (
	passes = "steps: [tap: Details, see: Done]"
	fails  = "steps: [{see: Nowhere, timeout: 0.05}]"
)

func (r *rack) writeMany(n int, text string) {
	for i := range n {
		r.write(fmt.Sprintf("flows/case-%02d.yaml", i), text)
	}
}

func (r *rack) devices() (args []string) {
	for _, phone := range r.phones {
		args = append(args, "--device", ios.Prefix+phone.URL)
	}
	return args
}

type outcome struct {
	Verdict string
	Cases   []struct{ Name, Verdict, Device string }
	shown   string
}

// verdicts gives "name=verdict" for each case.
func (o outcome) verdicts() (all []string) {
	for _, c := range o.Cases {
		all = append(all, c.Name+"="+c.Verdict)
	}
	return all
}

func (r *rack) artemis(wantExit int, wantShown string, args ...string) (o outcome) {
	r.Helper()
	var out, shown bytes.Buffer
	code := cli.Main(cli.Process{Args: args, Stdout: &out, Stderr: &shown, Environment: r.env})
	if o.shown = shown.String(); code != wantExit || !strings.Contains(strings.Join(strings.Fields(o.shown), " "), wantShown) {
		r.Fatalf("%q gave %d, want %d with %q:\n%s", args, code, wantExit, wantShown, o.shown)
	}
	_ = json.Unmarshal(out.Bytes(), &o) // not every command prints JSON
	return o
}

// run runs the project's flows on all its phones.
func (r *rack) run(wantExit int, wantShown string, args ...string) outcome {
	r.Helper()
	return r.artemis(wantExit, wantShown, append(append([]string{"run", r.path("flows"), "--json"}, r.devices()...), args...)...)
}

func (r *rack) taps() (n int) {
	for _, app := range r.apps {
		n += len(app.Taps())
	}
	return n
}

// killAll kills the processes whose ids the text lists.
func killAll(ids string) {
	for id := range strings.FieldsSeq(ids) {
		number, _ := strconv.Atoi(id)
		if process, err := os.FindProcess(number); err == nil && number > 1 {
			_ = process.Kill() // it may have ended
		}
	}
}
