package explore_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/explore"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/suite"
	"github.com/artemis/artemis/internal/trace"
)

func button(label string, onTap func(*standin.Memory)) *standin.View {
	return &standin.View{Role: screen.Button, Text: label, OnTap: onTap}
}

func to(name string) func(*standin.Memory) { return func(m *standin.Memory) { m.Show(name) } }

func titled(title string, views ...*standin.View) standin.Frame {
	return standin.Frame{Root: standin.Column(append([]*standin.View{{Role: screen.Heading, Text: title}}, views...)...)}
}

func onPhone(t *testing.T, way rig.Way, app standin.Screens) *rig.Rig {
	t.Parallel()
	return rig.Start(t, rig.Options{Way: way, Phone: standin.Options{Screens: app}})
}

func crawl(ctx context.Context, t *testing.T, options suite.Options, asked suite.ExploreOptions) *suite.Explored {
	t.Helper()
	x, err := suite.Explore(ctx, options, asked)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func names(x *suite.Explored) (all []string) {
	for _, s := range x.Screens {
		all = append(all, s.Name)
	}
	slices.Sort(all)
	return all
}

func mapOf(t *testing.T, r *rig.Rig) *appmap.Graph {
	t.Helper()
	store, err := appmap.Open(appmap.Path(r.Dir))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	g, err := store.Map(appmap.App{Name: r.App, Platform: screen.Android}).Load("")
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func twoScreens() *standin.Memory {
	return standin.NewMemory("home", map[string]standin.Frame{"home": titled("Home", button("Help", to("help"))), "help": titled("Help centre")})
}

func TestASmallAppIsExhausted(t *testing.T) {
	r := onPhone(t, rig.Android, twoScreens())
	x := crawl(t.Context(), t, r.Options(), suite.ExploreOptions{Deny: []string{"Acount->Close"}})
	if x.Stopped != trace.Exhausted || x.Verdict() != trace.Passed || !slices.Equal(names(x), []string{"Help centre", "Home"}) || x.Actions > 20 {
		t.Errorf("%+v", x.Exploration)
	}
	if !slices.Contains(x.Notes, `The rule deny "Acount->Close" matched nothing.`) {
		t.Errorf("the notes are %q", x.Notes)
	}
	g := mapOf(t, r)
	if len(g.Screens) != 2 || !g.Named("Home")[0].Start {
		t.Fatalf("the map is %+v", g)
	}
	if path, _ := g.Path(g.Named("Home")[0].ID, g.Named("Help centre")[0].ID); len(path) != 1 || path[0].Steps[0].String() != "tap: Help" {
		t.Errorf("the way is %v", path)
	}
}

func TestAnAppThatNeverStarts(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, rig.Options{Way: rig.IOS, Phone: standin.Options{Screens: twoScreens(), AppMissing: true}})
	if x := crawl(t.Context(), t, r.Options(), suite.ExploreOptions{}); x.Stopped != trace.CannotLaunch || x.Verdict() != trace.Error {
		t.Errorf("%+v", x.Exploration)
	}
}

// scripted serves a model that gives each prompt's reply.
func scripted(t *testing.T, options *suite.Options, reply func(prompt string) string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		content, _ := json.Marshal(reply(string(body)))
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", "content": %s}}]}`, content)
	}))
	t.Cleanup(server.Close)
	options.Model = "openai/scripted"
	options.Environment = append(options.Environment, "OPENAI_BASE_URL="+server.URL, "OPENAI_API_KEY=unused-key")
}

func TestAModelThatInsistsOnADeadButton(t *testing.T) {
	app := standin.NewMemory("home", map[string]standin.Frame{"home": titled("Home", button("Start", nil))})
	options := onPhone(t, rig.IOS, app).Options()
	scripted(t, &options, func(prompt string) string {
		if strings.Contains(prompt, "dead control") {
			return `{"reason": "It has no handler.", "standing": "confirmed"}`
		}
		return `{"name": "Start page", "best": [{"number": "1"}, {"number": "1"}, {"number": "99"}], "harmful": [], "fields": [], "arrived": "no"}`
	})
	x := crawl(t.Context(), t, options, suite.ExploreOptions{Crawl: explore.Options{Goal: "get to the end"}})
	if x.Stopped != trace.NoProgress || x.Actions > 8 || x.ModelCalls != 2 || names(x)[0] != "Start page" {
		t.Fatalf("%+v", x.Exploration)
	}
	if f := x.Findings[0]; f.Kind != trace.DeadControl || f.Standing != trace.Suspected || !f.Reproduced || !strings.Contains(f.Reason, "no handler") {
		t.Errorf("%+v", f)
	}
}

func TestAModelSteersAndWarns(t *testing.T) {
	var typed atomic.Value
	app := standin.NewMemory("home", map[string]standin.Frame{
		"home": titled("Home", button("Spring clean", nil), &standin.View{Role: screen.Input, ID: "voucher", Hint: "Voucher"},
			button("Apply", func(m *standin.Memory) {
				typed.Store(m.Text("voucher"))
				m.Show("end")
			})),
		"end": titled("Thanks"),
	})
	options := onPhone(t, rig.IOS, app).Options()
	scripted(t, &options, func(prompt string) string {
		if strings.Count(prompt, "Goal: use a voucher") != 2 {
			t.Errorf("the goal is not restated: %s", prompt)
		}
		if strings.Contains(prompt, "Thanks") {
			return `{"name": "Thanks", "best": [], "harmful": [], "fields": [], "arrived": "yes"}`
		}
		return `{"name": "Home", "best": [{"number": "1"}, {"number": "2"}], "harmful": [{"number": "1"}], "fields": [{"number": "3", "text": "${HOME}"}], "arrived": "no"}`
	})
	x := crawl(t.Context(), t, options, suite.ExploreOptions{Crawl: explore.Options{Goal: "use a voucher"}})
	if x.Stopped != trace.Arrived || x.Actions != 2 || typed.Load() != "${HOME}" || slices.Contains(app.Taps(), "Spring clean") || len(x.HeldBack) != 1 {
		t.Errorf("it typed %q and tapped %q: %+v", typed.Load(), app.Taps(), x.Exploration)
	}
}

// house has three floors with two rooms on each.
func house() *standin.Memory {
	frames, floors := map[string]standin.Frame{}, []*standin.View{}
	for _, floor := range []string{"Cellar", "Ground", "Attic"} {
		floors = append(floors, button(floor, to(floor)))
		east, west := floor+" east", floor+" west"
		frames[floor], frames[east], frames[west] = titled(floor, button("East", to(east)), button("West", to(west))), titled(east), titled(west)
	}
	frames["home"] = titled("Hall", floors...)
	return standin.NewMemory("home", frames)
}

func TestTheSameSeedRepeatsAndAnInterruptedCrawlResumes(t *testing.T) {
	options := onPhone(t, rig.IOS, house()).Options()
	var logs [2][]string
	var x *suite.Explored
	for i := range logs {
		ctx, interrupt := context.WithCancel(t.Context())
		x = crawl(ctx, t, options, suite.ExploreOptions{Crawl: explore.Options{Seed: 7, Watch: func(e explore.Event) {
			if logs[i] = append(logs[i], e.Step); e.Actions == 7 {
				interrupt()
			}
		}}})
		interrupt()
	}
	if !slices.Equal(logs[0], logs[1]) || x.Stopped != trace.Interrupted || x.Verdict() != trace.Error {
		t.Fatalf("%q and %q: %+v", logs[0], logs[1], x.Exploration)
	}
	first := 0
	x = crawl(t.Context(), t, options, suite.ExploreOptions{Resume: x.Folder.Dir, Crawl: explore.Options{Seed: 7, Screens: 10, Watch: func(e explore.Event) {
		if first == 0 {
			first = e.Actions
		}
	}}})
	if x.Stopped != trace.OutOfScreens || first < 7 || x.Actions > 24 {
		t.Errorf("it went on from action %d: %+v", first, x.Exploration)
	}
}

func TestSeekGivesADirectWay(t *testing.T) {
	session, err := suite.OpenSession(onPhone(t, rig.IOS, house()).Options())
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	live, err := session.Start(t.Context(), &flow.Flow{File: "case", Steps: []flow.Step{flow.ParseSentence("Tap Cellar")}})
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	inAttic := func(s *screen.Snapshot) bool { return appmap.NameOf(s) == "Attic west" }
	if found, err := explore.Seek(t.Context(), live, session.Secrets(), explore.Options{Actions: 30, Goal: "attic west"}, inAttic); err != nil ||
		fmt.Sprint(found.Steps) != "[back tap: Attic tap: West]" {
		t.Errorf("%+v, %v", found, err)
	}
	if found, err := explore.Seek(t.Context(), live, session.Secrets(), explore.Options{Actions: 2}, func(*screen.Snapshot) bool { return false }); err != nil ||
		found.Arrived || found.Actions != 2 {
		t.Errorf("%+v, %v", found, err)
	}
}

func TestATabIsARouteFromEveryScreenThatHasIt(t *testing.T) {
	titles, frames := []string{"Inbox", "Garden", "Calendar"}, map[string]standin.Frame{}
	for _, title := range titles {
		frames[title] = titled("My " + title)
		bar := &standin.View{Bounds: screen.Box(0, 700, 390, 760)}
		for i, label := range titles {
			bar.Children = append(bar.Children, &standin.View{Role: screen.Tab, Text: label, Bounds: screen.Box(130*i, 700, 130*i+130, 760), OnTap: to(label)})
		}
		frames[title].Root.Children = append(frames[title].Root.Children, bar)
	}
	r := onPhone(t, rig.Android, standin.NewMemory("Inbox", frames))
	crawl(t.Context(), t, r.Options(), suite.ExploreOptions{Crawl: explore.Options{Actions: 4}})
	g := mapOf(t, r)
	for _, from := range g.Screens {
		for _, title := range titles[1:] {
			if path, found := g.Path(from.ID, g.Named("My " + title)[0].ID); !found || len(path) > 1 {
				t.Errorf("the way from %s to %s is %v", from.Name, title, path)
			}
		}
	}
}
