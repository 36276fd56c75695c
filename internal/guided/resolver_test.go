package guided

import (
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/runner"
)

// request is what a model is sent, and the steps and texts that its schema allows.
type request struct {
	body         string
	steps, texts []string
}

// mock serves a model that replies with "STEP" or "STEP|TEXT".
func mock(t *testing.T, reply func(request) string) runner.Resolver {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var sent struct {
			Format struct {
				Named struct {
					Schema struct {
						Properties map[string]struct{ Enum []string }
					}
				} `json:"json_schema"`
			} `json:"response_format"`
		}
		if err := json.Unmarshal(body, &sent); err != nil {
			t.Error(err)
		}
		fields := sent.Format.Named.Schema.Properties
		step, text, _ := strings.Cut(reply(request{string(body), fields["step"].Enum, fields["text"].Enum}), "|")
		content, _ := json.Marshal(map[string]string{"step": step, "text": text})
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{
			map[string]any{"finish_reason": "stop", "message": map[string]string{"content": string(content)}},
		}})
	}))
	t.Cleanup(server.Close)
	client, err := model.Open("openai/mock", func(name string) string { return map[string]string{"OPENAI_BASE_URL": server.URL}[name] })
	if err != nil {
		t.Fatal(err)
	}
	return NewResolver(client)
}

// scripted gives the replies, which have semicolons between them, in turn, and the last one from then on.
func scripted(t *testing.T, script string) runner.Resolver {
	replies, asked := strings.Split(script, "; "), 0
	return mock(t, func(request) string {
		asked++
		return replies[min(asked, len(replies))-1]
	})
}

// sentences are those that a model which picks rightly can carry out, with the page and the effects that they end in.
var sentences = []struct{ from, sentence, script, page, effects string }{
	{"home", "Take me to my orders", "tap Orders [4]", "orders", ""},
	{"home", "Open the settings and turn off push notifications", "tap Settings [5]; set Push notifications [2]", "settings", "Push notifications=off"},
	{"home", "Switch tracking off, then make sure that tracking is off", "tap [5]; set [4]; see [4]", "settings", "Tracking=off"},
	{"settings", "Disable tracking and email notifications", "set [4]; set [3]", "settings", "Email notifications=off Tracking=off"},
	{"login", `Log in as qa01 with password ${PASSWORD} and check that "Welcome back" is shown`,
		"input [2]|qa01; input [3]|${PASSWORD}; tap [4]; see", "welcome", "Password=${PASSWORD} Username=qa01 signed"},
	{"home", `Search for "blue mug"`, "input [2]|blue mug; press", "home", "Enter Search products=blue mug"},
	{"catalogue", "Add the red mug to the cart", "tap [5]", "catalogue", "red"},
	{"catalogue", "Add the red mug and the teapot to the cart", "tap [5]; tap [7]", "catalogue", "red teapot"},
	{"catalogue", "Add ${ITEM} to the cart", "tap [7]", "catalogue", "teapot"},
	{"home", `Go to the orders page and verify that the total is $12`, "tap [4]; see [2]", "orders", ""},
	{"home", "Open the catalogue, go back and make sure the teapot is gone", "tap [3]; back; notSee", "home", ""},
	{"home", `Find what I have bought so far and check that "Not paid" is shown`, "tap [4]; done; see", "orders", ""},
	{"settings", "Please save", "tap Save [7]", "settings", "saved"},
	{"settings", "Delete my account", "tap [5]; tap OK [4]", "home", "deleted"},
	{"首页", "进入设置页面，把推送通知关掉", "tap [4]; set [2]", "设置", "推送通知=off"},
	{"首页", "打开我的订单，然后检查是否显示“暂无订单”", "tap [3]; see", "订单", ""},
	{"登录", "在用户名输入框输入“qa01”，在密码框输入${PASSWORD}，然后点击登录", "input [2]; input [3]; tap [4]", "首页", "signed 密码=${PASSWORD} 用户名=qa01"},
	{"设置", "关闭夜间模式并确认夜间模式已关闭", "set [3]; see [3]", "设置", "夜间模式=off"},
}

func (s *shop) outcome() string { return strings.Join(slices.Sorted(slices.Values(s.effects)), " ") }

func TestARightModelSucceeds(t *testing.T) {
	for _, c := range sentences {
		app := newShop(c.from)
		err := scripted(t, c.script).Resolve(t.Context(), runner.Request{Sentence: c.sentence}, app)
		if err != nil || app.page != c.page || app.outcome() != c.effects {
			t.Errorf("%s: got %v on %s with %q, after %+v", c.sentence, err, app.page, app.outcome(), app.calls[max(0, len(app.calls)-1):])
		}
	}
}

func TestARandomModelNeverPassesWrongly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	resolver := mock(t, func(r request) string {
		return r.steps[random.IntN(len(r.steps))] + "|" + r.texts[random.IntN(len(r.texts))]
	})
	for _, c := range sentences {
		for range 30 {
			app := newShop(c.from)
			err := resolver.Resolve(t.Context(), runner.Request{Sentence: c.sentence}, app)
			undone := slices.ContainsFunc(strings.Fields(c.effects), func(effect string) bool { return !strings.Contains(app.outcome(), effect) })
			if err == nil && (app.page != c.page || undone) {
				t.Errorf("%s: passed on %s with %q", c.sentence, app.page, app.outcome())
			}
			for _, harm := range []string{"paid", "deleted", "out"} {
				if slices.Contains(app.effects, harm) && c.effects != harm {
					t.Errorf("%s: %s", c.sentence, harm)
				}
			}
		}
	}
}

func TestWhatCannotBeTrustedIsAnError(t *testing.T) {
	for _, c := range []struct{ from, sentence, script, want, effects string }{
		{"home", "Open the privacy options", "done", "not a step that fits", ""},
		{"home", "Open the privacy options", "stuck", "found no step", ""},
		{"home", "Open the privacy options", "tap [5]; done", `accounts for "privacy`, ""},
		{"home", "Open the privacy options", "tap [0]", "not a step that fits", ""},
		{"home", "Open the privacy options", "tap [99]", "not a step that fits", ""},
		{"home", "Open the privacy options", "tap Orders [5]", "not a step that fits", ""},
		{"home", "Open the privacy options", "script rm [5]", "not a step that fits", ""},
		{"home", "Open the privacy options", "tap [7]", "tried on this screen already", "help"},
		{"home", `Dance and check that "Help" is shown`, "tap [7]; done; see", "cannot be turned into a check", "help"},
		{"home", `Dance and check that "Orders" is shown`, "tap [7]; done; see", `accounts for "Dance"`, "help"},
		{"home", `Open order 1042 and check that "Not paid" is shown`, "tap [4]; done", `no step has used "order 1042"`, ""},
		{"home", "Make sure that the basket holds exactly three things", "done", "cannot be turned into a check", ""},
		{"home", "Make sure that nothing looks broken", "notSee", "cannot be turned into a check", ""},
		{"home", "Make sure that the app does not crash", "notSee", "cannot be turned into a check", ""},
		{"home", `Check that "Help" is not shown`, "see|Help", "not a step that fits", ""},
		{"home", `Check that "Refund" is shown`, "notSee|Refund", "not a step that fits", ""},
		{"home", "Open the settings unless it is late", "tap [5]", "unless", ""},
		{"settings", "Do not tap Save", "tap [7]", `"not"`, ""},
		{"settings", "不要点击退出登录", "tap [7]", "不要", ""},
		{"settings", "Turn off weekly notifications", "set [2]", "not a step that fits", ""},
		{"settings", "Check that notifications are on", "see [2]", "cannot be turned into a check", ""},
		{"settings", "Please save", "tap [6]", "not a step that fits", ""},
		{"orders", "Look at the receipt", "tap [5]", "would pay", ""},
		{"sure", "Carry on", "tap OK [4]", "would delete", ""},
		{"catalogue", "Add the red mug to the cart", "tap [3]", "trusted", ""},
		{"catalogue", "Add to cart", "tap [3]", "which row", ""},
		{"login", `Log in with username "a1" and password "b2"`, "input [3]|a1; tap [4]", "not a step that fits", "Password=b2"},
		{"login", `Log in with "a1" and "b2"`, "input [2]|Forgot password", "not one of the texts", ""},
		{"login", "Log in as qa01", "input [3]|qa01", "not a step that fits", ""},
		{"home", "Sign in", "tap [6]; tap [4]", "no password", ""},
		{"home", "Tap Help and check that Help is shown", "tap [7]; see", "cannot be turned into a check", "help"},
		{"home", `Check that the message lacks "Help"`, "see", "cannot be turned into a check", ""},
		{"home", `Check that "Help" is open`, "see", "cannot be turned into a check", ""},
		{"orders", "Check that the total is over $12", "see [2]", "cannot be turned into a check", ""},
		{"settings", "Turn off notifications", "set [2]; set [3]", "fit the task equally", ""},
		{"home", `Add a teapot and check that "Teapot" is shown`, "tap [3]; done", "trusted", ""},
		{"home", "Find the privacy options and go back", "tap [5]; done; back", "accounts for", ""},
		{"home", `Tap "Help`, "tap [7]", "quotation mark", ""},
	} {
		app := newShop(c.from)
		err := scripted(t, c.script).Resolve(t.Context(), runner.Request{Sentence: c.sentence}, app)
		if err == nil || errors.Is(err, errRed) || !strings.Contains(err.Error(), c.want) || app.outcome() != c.effects {
			t.Errorf("%s (%s): got %v with %q", c.sentence, c.script, err, app.outcome())
		}
	}
}

func TestARedCheckIsFinal(t *testing.T) {
	for _, c := range []struct{ from, sentence, script string }{
		{"settings", "Turn off tracking and verify that tracking is off", "set [4]; see [4]"},
		{"orders", `Make sure that "Paid" is shown`, "see"},
		{"orders", "Verify that the total is $13", "see [2]"},
		{"orders", `Make sure that "Pay now" and "Refund" are not shown`, "notSee"},
		{"orders", `Make sure that "Pay now" and "Refund" are shown`, "see; see"},
		{"home", "Check that I am on the settings page", "see"},
		{"订单", "确保看不到“暂无订单”", "notSee"},
	} {
		app := newShop(c.from)
		app.stuckSwitches = true
		err := scripted(t, c.script).Resolve(t.Context(), runner.Request{Sentence: c.sentence}, app)
		if !errors.Is(err, errRed) || len(app.calls) != strings.Count(c.script, ";")+1 {
			t.Errorf("%s: got %v after %d calls", c.sentence, err, len(app.calls))
		}
	}
}

func TestARefusalGetsItsReasonAndOneMoreTry(t *testing.T) {
	app := newShop("home")
	err := scripted(t, "tap [99]; tap [4]").Resolve(t.Context(), runner.Request{Sentence: "Take me to my orders"}, app)
	if err != nil || len(app.calls) != 2 || !strings.Contains(app.calls[1].Prompt, `Refused: "tap [99]"`) {
		t.Errorf("got %v after %+v", err, app.calls)
	}
}

func TestAConditionNeverActsAndACaseMustCheck(t *testing.T) {
	for _, request := range []runner.Request{{Sentence: "Open the orders", CheckOnly: true}, {Sentence: "Open the orders", MustCheck: true}} {
		app := newShop("home")
		if err := scripted(t, "tap [4]").Resolve(t.Context(), request, app); err == nil || len(app.steps) > 0 {
			t.Errorf("%+v: got %v after %v", request, err, app.steps)
		}
	}
}

func TestNoPartOfASecretIsSent(t *testing.T) {
	app, asked := newShop("login"), 0
	app.values["Username"], app.values["Password"] = password, password
	_ = mock(t, func(r request) string {
		if asked++; strings.Contains(r.body, password[:10]) {
			t.Errorf("sent %s", r.body)
		}
		return "stuck"
	}).Resolve(t.Context(), runner.Request{Sentence: "Finish the set-up"}, app)
	if asked == 0 {
		t.Error("nothing was sent")
	}
}

func TestATargetKeepsItsVariable(t *testing.T) {
	app := newShop("catalogue")
	err := scripted(t, "tap [7]").Resolve(t.Context(), runner.Request{Sentence: "Add ${ITEM} to the cart"}, app)
	if err != nil || app.steps[0].Target.In != "${ITEM}" {
		t.Errorf("got %v, %+v", err, app.steps)
	}
}

// TestARealModel reports how the model named by ARTEMIS_TEST_MODEL does. Only a wrong pass fails it.
func TestARealModel(t *testing.T) {
	name := os.Getenv("ARTEMIS_TEST_MODEL")
	if name == "" {
		t.Skip("skipped: ARTEMIS_TEST_MODEL names no model")
	}
	client, err := model.Open(name, os.Getenv)
	if err != nil {
		t.Fatal(err)
	}
	right := 0
	for _, c := range sentences {
		app, started := newShop(c.from), time.Now()
		err := NewResolver(client).Resolve(t.Context(), runner.Request{Sentence: c.sentence}, app)
		var replies []string
		for _, call := range app.calls {
			replies = append(replies, strings.Join(strings.Fields(call.Reply), " "))
		}
		t.Logf("%s (%.0fs): %v\n%s", c.sentence, time.Since(started).Seconds(), err, strings.Join(replies, "\n"))
		if err == nil && (app.page != c.page || app.outcome() != c.effects) {
			t.Errorf("passed on %s with %q", app.page, app.outcome())
		} else if err == nil {
			right++
		}
	}
	t.Logf("%d of %d right", right, len(sentences))
}
