package appmap

import (
	"bufio"
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
	"github.com/artemis/artemis/internal/trace"
)

var shop = App{Name: "com.example.shop", Platform: screen.Android}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *Map {
	t.Helper()
	store, err := Open(path)
	must(t, err)
	t.Cleanup(func() { store.Close() })
	return store.Map(shop)
}

func load(t *testing.T, m *Map, build string) *Graph {
	t.Helper()
	g, err := m.Load(build)
	must(t, err)
	return g
}

func tap(from, to string) Route {
	return Route{From: from, To: to, Control: to, Steps: []flow.Step{{Action: flow.Tap, Target: &flow.Target{Description: to}}}}
}

// walk visits screens in turn, each named as its id.
func walk(ids ...string) (learned Addition) {
	for i, id := range ids {
		learned.Screens = append(learned.Screens, Screen{ID: id, Name: id})
		if i > 0 {
			learned.Routes = append(learned.Routes, tap(ids[i-1], id))
		}
	}
	return learned
}

func way(g *Graph, from, to string) string {
	path, found := g.Path(from, to)
	if !found {
		return "none"
	}
	var stops []string
	for _, r := range path {
		stops = append(stops, r.Steps[0].Target.Description)
	}
	return strings.Join(stops, " ")
}

func TestPathAvoidsHazardsAndStaleRoutes(t *testing.T) {
	m, none := open(t, Path(filepath.Join(t.TempDir(), "a 100% #1? 项目"))), trace.NewSecrets()
	expect := func(when, want string) {
		t.Helper()
		if got := way(load(t, m, ""), "home", "help"); got != want {
			t.Errorf("%s the way is %q, want %q", when, got, want)
		}
	}
	must(t, m.Add("1", walk("home", "account", "settings", "help"), none))
	must(t, m.Add("", walk("home", "help"), none))
	expect("at first", "help")
	must(t, m.Fail(tap("home", "help")))
	expect("after a failure", "account settings help")
	must(t, m.Add("", Addition{Hazards: []Hazard{{Screen: "account", Control: "settings", Kind: "crash"}}}, none))
	expect("with a crash on the other way", "help")
	must(t, m.Fail(tap("home", "help")))
	expect("after two failures", "none")
	must(t, m.Add("2", walk("account", "settings"), none))
	expect("once the crash is mended", "account settings help")
	if old, now := load(t, m, "1"), load(t, m, "2"); len(old.Hazards) != 1 || len(old.Screens) != 4 || len(now.Screens) != 2 {
		t.Errorf("the builds are mixed up: %+v and %+v", old, now)
	}
	if builds, _ := m.Builds(); !slices.Equal(builds, []string{"2", "1"}) {
		t.Errorf("the builds are %v", builds)
	}
	if _, err := m.Load("3"); err == nil {
		t.Error("an unknown build was loaded")
	}
}

func TestNamesAndMergesOutlastLaterRuns(t *testing.T) {
	m, none := open(t, Path(t.TempDir())), trace.NewSecrets()
	must(t, m.Add("", walk("home", "shirt", "reviews"), none))
	must(t, m.Add("", Addition{Screens: []Screen{{ID: "mug", Name: "mug", Picture: []byte("jpeg")}}, Routes: []Route{tap("home", "mug")}}, none))
	must(t, m.Merge("shirt", "mug"))
	must(t, m.Rename("mug", "Product"))
	must(t, m.Add("", Addition{Screens: []Screen{{ID: "mug", Name: "A mug", NamedBy: ByModel}}}, none))
	g := load(t, m, "")
	product := g.Screen("mug")
	if len(g.Screens) != 3 || product.ID != "shirt" || product.Name != "Product" || !slices.Equal(g.Named("MUG"), []*Screen{product}) {
		t.Errorf("the product is %+v among %d", product, len(g.Screens))
	}
	if picture, err := m.Picture("shirt"); string(picture) != "jpeg" || len(g.Routes) != 3 {
		t.Errorf("the merge left the picture %q (%v) and %d routes", picture, err, len(g.Routes))
	}
	if err := m.Add("", Addition{Screens: []Screen{{ID: "new"}}, Routes: []Route{tap("new", "nowhere")}}, none); err == nil || load(t, m, "").Screen("new") != nil {
		t.Errorf("half of a bad addition was kept: %v", err)
	}
}

func TestLiveScreenIsKeptWithoutSecretsOrValues(t *testing.T) {
	const page = `heading 0,0,400,40 "Product"
heading 0,40,400,40 "NAME"
button 0,100,100,40 clickable #add "Add to cart (3)"
button 0,200,200,40 clickable "Copy hunter2-token"
input 0,300,200,40 hint="Note" value="private words"`
	live, path, secrets := screentest.Whole(t, page), Path(t.TempDir()), trace.NewSecrets()
	secrets.Add("hunter2-token")
	m, seen := open(t, path), ScreenOf(live)
	typing := Route{From: seen.ID, To: "home", Steps: []flow.Step{{Action: flow.Input, Arg: "hunter2-token"}}}
	must(t, m.Add("", Addition{Screens: []Screen{seen, {ID: "home", Name: "Hi hunter2-token"}}, Routes: []Route{typing}}, secrets))
	g := load(t, m, "")
	other := g.At(screentest.Whole(t, strings.NewReplacer("NAME", "Mug", " (3)", "").Replace(page)))
	if other == nil || len(other.Controls) != 3 || other.Controls[0].Locators[0].ID != "add" || len(g.Routes) != 0 {
		t.Fatalf("another product's page is %+v, with the routes %v", other, g.Routes)
	}
	files, _ := filepath.Glob(path + "*")
	for _, file := range files {
		if content, _ := os.ReadFile(file); bytes.Contains(content, []byte("hunter2")) || bytes.Contains(content, []byte("private")) {
			t.Errorf("%s holds a secret or a value", file)
		}
	}
}

func TestNewerOrForeignFileIsRefusedUntouched(t *testing.T) {
	newer, foreign := filepath.Join(t.TempDir(), "newer.db"), filepath.Join(t.TempDir(), "notes.db")
	db, err := sql.Open("sqlite", newer)
	must(t, err)
	_, err = db.Exec("PRAGMA user_version = 99")
	must(t, errors.Join(err, db.Close(), os.WriteFile(foreign, []byte(strings.Repeat("my notes\n", 100)), 0o600)))
	for _, path := range []string{newer, foreign} {
		before, _ := os.ReadFile(path)
		_, err := Open(path)
		if after, _ := os.ReadFile(path); err == nil || errors.Is(err, ErrNewer) != (path == newer) || !bytes.Equal(before, after) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func addPair(path, name string) error {
	store, err := Open(path)
	if err != nil {
		return err
	}
	return errors.Join(store.Map(shop).Add("", walk(name+"-a", name+"-b"), trace.NewSecrets()), store.Close())
}

func TestRunsShareAMap(t *testing.T) {
	path := Path(t.TempDir())
	var runs sync.WaitGroup
	for run := range 4 {
		runs.Go(func() {
			for n := range 5 {
				if err := addPair(path, fmt.Sprint(run, "-", n)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	runs.Wait()
	if g := load(t, open(t, path), ""); len(g.Screens) != 40 || len(g.Routes) != 20 {
		t.Errorf("%d screens and %d routes", len(g.Screens), len(g.Routes))
	}
}

func TestKillLeavesAWholeMap(t *testing.T) {
	const variable = "APPMAP_TO_FILL"
	if path := os.Getenv(variable); path != "" {
		m := open(t, path)
		for n := 0; ; n++ {
			must(t, m.Add("", walk(fmt.Sprint(n, "a"), fmt.Sprint(n, "b")), trace.NewSecrets()))
			fmt.Println("added")
		}
	}
	path := Path(t.TempDir())
	writer := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	writer.Env = append(os.Environ(), variable+"="+path)
	out, err := writer.StdoutPipe()
	must(t, errors.Join(err, writer.Start()))
	const reported = 10
	for lines, n := bufio.NewScanner(out), 0; n < reported && lines.Scan(); {
		n++
	}
	must(t, writer.Process.Kill())
	_ = writer.Wait()
	if g := load(t, open(t, path), ""); len(g.Routes) < reported || len(g.Screens) != 2*len(g.Routes) {
		t.Errorf("%d screens and %d routes", len(g.Screens), len(g.Routes))
	}
}
