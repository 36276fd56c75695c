package ios

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/w3c"
	"github.com/artemis/artemis/internal/w3c/w3ctest"
)

var keyboard = view("Keyboard", "0 600 400 300", "", button("done", "300 800 90 44"))

func form(top int, more ...string) string {
	return app(append([]string{
		view("TextField", fmt.Sprint(20, top, 360, 40), `value="Email" placeholderValue="Email"`),
		view("TextField", fmt.Sprint(20, top+60, 360, 40), `value="Ann" placeholderValue="Name"`),
	}, more...)...)
}

func scriptForm(t *testing.T) *w3ctest.Server {
	server := scriptAgent(t)
	server.On("GET /source", form(200, keyboard))
	server.On("GET /element/active", reference("email", 20, 200.3, 360, 39.7))
	server.On("POST /element/email/clear", nil)
	server.On("POST /element/email/value", nil)
	return server
}

func TestTheTreeHasTheFocusAndNoPlaceholderAsAValue(t *testing.T) {
	s := look(t, launch(t, scriptForm(t)))
	if email := labelled(t, s, "Email"); s.Focused() != email || email.Value != "" {
		t.Errorf("got\n%s", s.Text())
	}
}

func TestTypeClearsThenTypesExactly(t *testing.T) {
	for _, c := range []struct {
		text  string
		byKey bool
		want  []string
	}{
		{"Zoë 你好 🙂 50%s", false, []string{`{"text":"Zoë 你好 🙂 50%s"}`}},
		{"a你", true, []string{`{"text":"a"}`, `{"text":"你"}`}},
		{"", false, nil},
	} {
		server := scriptForm(t)
		d := launch(t, server)
		must(t, d.Type(t.Context(), device.Typing{Field: labelled(t, look(t, d), "Email").Node, Text: c.text, ByKey: c.byKey}))
		changes := slices.DeleteFunc(server.Routes(), func(route string) bool { return strings.HasPrefix(route, "GET") })
		if got := server.Bodies("POST /element/email/value"); !slices.Equal(got, c.want) || changes[0] != "POST /element/email/clear" {
			t.Errorf("%q: got %q by %q", c.text, got, changes)
		}
	}
}

func TestTypeFollowsAFieldThatTheKeyboardMoved(t *testing.T) {
	server := scriptForm(t)
	server.On("GET /source", form(500), form(200, keyboard))
	d := launch(t, server)
	must(t, d.Type(t.Context(), device.Typing{Field: labelled(t, look(t, d), "Email").Node, Text: "x"}))
}

func TestTypeLeavesAnotherFieldAlone(t *testing.T) {
	t.Parallel()
	server := scriptForm(t)
	d := launch(t, server)
	wantError(t, d.Type(t.Context(), device.Typing{Field: labelled(t, look(t, d), "Name").Node, Text: "x"}), "another field")
	if len(server.Bodies("POST /element/email/clear")) > 0 {
		t.Error("it cleared the other field")
	}
}

func TestAFailureToTypeQuotesNoText(t *testing.T) {
	server := scriptForm(t)
	server.On("POST /element/email/value", w3ctest.Refusal{Status: 400, Code: w3c.InvalidElementState, Message: "Type 'hunter2hunte…'"})
	err := launch(t, server).Type(t.Context(), device.Typing{Text: "hunter2hunter2"})
	if err == nil || strings.Contains(err.Error(), "hunter") {
		t.Errorf("got %v", err)
	}
}

func TestSetValueTurnsTheRightWheel(t *testing.T) {
	server := scriptAgent(t)
	server.On("GET /source", app(view("PickerWheel", "0 600 200 200", `label="Day" value="1"`), view("PickerWheel", "200 600 200 200", `label="Month" value="May"`)))
	server.On("POST /elements", []any{reference("day", 0, 600, 200, 200), map[string]string{"ELEMENT": "month"}})
	server.On("GET /element/month/rect", reference("", 200, 600, 200, 200)["rect"])
	server.On("POST /element/month/value", nil)
	d := launch(t, server)
	must(t, d.SetValue(t.Context(), labelled(t, look(t, d), "Month").Node, "June"))
	if got := server.Bodies("POST /element/month/value"); !slices.Equal(got, []string{`{"text":"June"}`}) {
		t.Errorf("got %q", got)
	}
}

func TestBack(t *testing.T) {
	const swipe = "[[(1,360) (320,360)]]"
	bar := func(child string) string { return view("NavigationBar", "0 50 400 44", "", child) }
	for name, c := range map[string]struct{ source, want string }{
		"by identifier":          {bar(view("Button", "0 50 80 44", `name="BackButton" label="Settings"`)), "[[(40,72)]]"},
		"by label":               {bar(button("返回", "0 50 80 44")), "[[(40,72)]]"},
		"never another button":   {bar(button("Delete", "0 50 80 44")), swipe},
		"nor one in the content": {button("Back", "0 300 80 44"), swipe},
		"nor one under an alert": {bar(button("Back", "0 50 80 44")) + view("Alert", "60 500 280 200", "", button("OK", "60 650 280 44")), swipe},
	} {
		server := scriptAgent(t)
		server.On("GET /source", app(c.source))
		must(t, launch(t, server).Press(t.Context(), "Back"))
		if got := touches(t, server); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestHideKeyboard(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"sends nothing with none shown": {form(200), "[]"},
		"by the toolbar":                {form(200, view("Toolbar", "0 556 400 44", "", button("Done", "340 556 60 44")), keyboard), "[[(370,578)]]"},
		"by a heading":                  {form(200, view("StaticText", "20 100 360 40", `label="Sign in" traits="Header"`), keyboard), "[[(200,120)]]"},
		"by a drag":                     {app(view("Table", "0 0 400 900", "", button("Pay", "20 100 360 44")), keyboard), "[[(396,245) (396,205) (396,205)]]"},
	} {
		server := scriptForm(t)
		server.On("GET /source", c.source, form(200))
		must(t, launch(t, server).HideKeyboard(t.Context()))
		if got := touches(t, server); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestHideKeyboardNeverSubmits(t *testing.T) {
	server := scriptForm(t)
	server.On("GET /source", form(200, view("NavigationBar", "0 50 400 44", "", button("Done", "340 50 60 44")), keyboard))
	err := launch(t, server).HideKeyboard(t.Context())
	if sent := strings.Join(server.Routes(), ", "); !errors.Is(err, device.ErrUnsupported) || strings.Contains(sent, "POST") {
		t.Errorf("got %v after %s", err, sent)
	}
}
