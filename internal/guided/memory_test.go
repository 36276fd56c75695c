package guided

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
)

// disk is the one file of a cache. Each call of cache is a new run.
type disk struct{ text []byte }

func (d *disk) cache() *Cache {
	read := func() ([]byte, error) {
		if d.text == nil {
			return nil, fs.ErrNotExist
		}
		return d.text, nil
	}
	return NewCache(read, func(text []byte) error {
		d.text = text
		return nil
	})
}

const purchases = `Find what I have bought and check that "Not paid" is shown`

func TestAWrongAnswerIsNotCached(t *testing.T) {
	var file disk
	for run, want := range []struct {
		script string
		red    bool
		calls  int
	}{{"tap [5].", true, 1}, {"tap [4].", false, 1}, {"tap [5].", false, 0}} {
		app := newShop("home")
		err := resolve(t, Guide{Model: scripted(t, want.script), Cache: file.cache()}, app, purchases)
		if errors.Is(err, errRed) != want.red || len(app.calls) != want.calls || strings.Contains(string(file.text), "Settings") {
			t.Fatalf("run %d: got %v after %d calls, with %s", run+1, err, len(app.calls), file.text)
		}
	}
}

func TestACachedWayIsEvictedOnFailureAndReplaced(t *testing.T) {
	var file disk
	if err := resolve(t, Guide{Model: scripted(t, "tap [4]."), Cache: file.cache()}, newShop("home"), purchases); err != nil {
		t.Fatal(err)
	}
	good := file.text
	file.text = []byte(strings.Replace(string(good), "Orders", "Settings", 1))
	stale := file
	if err := resolve(t, Guide{Cache: file.cache()}, newShop("home"), purchases); !errors.Is(err, errRed) || strings.Contains(string(file.text), "Settings") {
		t.Errorf("got %v, with %s", err, file.text)
	}
	err := resolve(t, Guide{Model: scripted(t, "tap [4]."), Cache: stale.cache(), Anew: true}, newShop("home"), purchases)
	if err != nil || strings.Count(string(stale.text), `"do"`) != 1 || strings.Contains(string(stale.text), "Settings") {
		t.Errorf("got %v, with %s", err, stale.text)
	}
}

func TestACacheThatIsDamagedIsAMissAndANewerOneIsLeftAlone(t *testing.T) {
	for text, kept := range map[string]bool{`{"version": 1, "entr`: false, `{"version": 2, "entries": []}`: true} {
		file := disk{[]byte(text)}
		err := resolve(t, Guide{Model: scripted(t, "tap [4]."), Cache: file.cache()}, newShop("home"), purchases)
		if err != nil || (string(file.text) == text) != kept {
			t.Errorf("%s: got %v, with %s", text, err, file.text)
		}
	}
}

func libraryOf(stage string, steps ...flow.Step) []Source {
	l := &lock.Lock{Written: []lock.Stage{{Says: stage, Steps: steps}}}
	for _, step := range steps {
		l.Steps = append(l.Steps, &lock.Slot{Step: lock.Key(step)})
	}
	return []Source{NewLibrary(func() []*lock.Lock { return []*lock.Lock{l} })}
}

func tap(label string) flow.Step {
	return flow.Step{Action: flow.Tap, Target: &flow.Target{Label: label}}
}

func input(label, text string) flow.Step {
	return flow.Step{Action: flow.Input, Target: &flow.Target{Label: label}, Arg: text}
}

func TestTheLibraryIsCheckedOnTheLiveScreen(t *testing.T) {
	form := []flow.Step{input("Username", "ada"), input("Password", "${PASSWORD}"), tap("Sign in")}
	for name, c := range map[string]struct {
		from, sentence string
		way            []flow.Step
		passes         bool
	}{
		"the same words":        {"login", "please log in as ada.", form, true},
		"a way joined part way": {"login", "Log in as ada", append([]flow.Step{tap("Menu")}, form...), true},
		"another value":         {"login", "Log in as Ada", form, false},
		"a field that has gone": {"login", "Log in as ada", append([]flow.Step{input("Email", "ada")}, form[1:]...), false},
		"a step that pays":      {"orders", "Log in as ada", []flow.Step{tap("Pay now")}, false},
		"a script":              {"login", "Log in as ada", append([]flow.Step{{Action: flow.Script, Arg: "true"}}, form...), false},
	} {
		app := newShop(c.from)
		err := resolve(t, Guide{Sources: libraryOf("Log in as ada", c.way...)}, app, c.sentence)
		if (err == nil) != c.passes || !c.passes && len(app.steps) > 0 {
			t.Errorf("%s: got %v after %v", name, err, app.steps)
		}
	}
}
