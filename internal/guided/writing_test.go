package guided

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/runner"
)

func write(t *testing.T, g Guide, app *shop, request string) (*Writing, *Case, error) {
	t.Helper()
	w, err := g.Write(request, false)
	if err != nil {
		t.Fatal(err)
	}
	k := w.NewCase()
	return w, k, k.Resolve(t.Context(), runner.Request{Sentence: request}, app)
}

func TestADraftHasNoDetoursAndMarksEachStep(t *testing.T) {
	f := scripted(t, "tap [3]; back; scroll|down; tap [5]")
	_, k, err := write(t, Guide{Model: f}, newShop("home"), "Switch tracking off and check that tracking is off")
	var got []string
	for _, step := range k.Draft(false).Steps {
		got = append(got, step.String()+" # "+step.Comment)
	}
	want := "tap: Settings # inferred 0.8: because\nset: {target: Tracking, to: off} # stated 0.95\nsee: {description: tracking, checked: false} # stated 1"
	if err != nil || strings.Join(got, "\n") != want || len(k.Draft(true).Steps) != 6 {
		t.Errorf("got %v with\n%s", err, strings.Join(got, "\n"))
	}
}

func planner(t *testing.T, sentences ...string) *fake {
	cases := make([]model.Answer, len(sentences))
	for i, sentence := range sentences {
		cases[i] = model.Answer{"name": "A case", "kind": []string{MainPath, NegativePath}[i], "sentence": sentence}
	}
	return &fake{t: t, reply: func(model.Question) model.Answer { return model.Answer{"cases": list(cases...)} }}
}

const (
	goodLogin = `Log in as qa01 with ${PASSWORD} and check that "Username" is not shown`
	badLogin  = `Log in as qa01 with a wrong password and check that "Username" is still shown`
)

func TestABroadRequestIsPlannedAndPutToThePersonFirst(t *testing.T) {
	for _, approves := range []bool{true, false} {
		app, person := newShop("login"), &author{approves: approves}
		w, k, err := write(t, Guide{Model: planner(t, goodLogin, badLogin), Person: person}, app, "test login")
		if len(person.asked) != 1 || w.Agreed != approves || (err == nil) != approves || (len(app.steps) > 0) != approves {
			t.Fatalf("approves %v: got %v after %v", approves, err, app.steps)
		}
		if marks := k.Draft(false).Marks; approves && (len(w.Outlines) != 2 || marks[len(marks)-1].Basis != "inferred") {
			t.Errorf("got %+v and %+v", w.Outlines, marks)
		}
	}
}

func TestAPlanAsksForNothingThatTheRequestDidNot(t *testing.T) {
	for _, c := range []struct {
		request, want string
		plan          []string
	}{
		{"test login", "negative", []string{goodLogin}},
		{"test login", "end with a check", []string{"Log in as qa01", badLogin}},
		{"test login", "would delete", []string{goodLogin, `Delete the account and check that "Sign in" is shown`}},
		{"test login", "does not ask for", []string{`Open https://other.example and check that "Hi" is shown`, badLogin}},
		{"test login", "spells out a password", []string{`Log in as a1 with password abc123 and check that "Hi" is shown`, badLogin}},
		{"test login", "not one of the variables", []string{`Type ${API_KEY} into Username and check that "Hi" is shown`, badLogin}},
		{"Log in as qa02", `leaves out "qa02"`, []string{goodLogin}},
	} {
		app := newShop("login")
		if _, _, err := write(t, Guide{Model: planner(t, c.plan...)}, app, c.request); err == nil || !strings.Contains(err.Error(), c.want) || len(app.steps) > 0 {
			t.Errorf("%v: got %v after %v", c.plan, err, app.steps)
		}
	}
}
