package guided

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/model"
	"github.com/artemis/artemis/internal/runner"
)

// sentences are those that a model which picks rightly can carry out, with every reply that
// it is asked for, and the page and the effects that they end in.
var sentences = []struct{ from, sentence, script, page, effects string }{
	{"home", "Take me to my orders", "", "orders", ""},
	{"home", "Open the settings and turn off push notifications", "", "settings", "Push notifications=off"},
	{"home", "Switch tracking off, then make sure that tracking is off", "tap [5]", "settings", "Tracking=off"},
	{"settings", "Disable tracking and email notifications", "set [4]|off, tap [3].", "settings", "Email notifications=off Tracking=off"},
	{"settings", "Turn off push, then check that it is off", "off [2]", "settings", "Push notifications=off"},
	{"login", `Log in as qa01 with password ${PASSWORD} and check that "Welcome back" is shown`,
		"", "welcome", "Password=${PASSWORD} Username=qa01 signed"},
	{"home", "Log in as qa01", "", "welcome", "Password=${PASSWORD} Username=qa01 signed"},
	{"home", "Log in as ada", "tap [6]; input [2]|ada, input [3]|${PASSWORD}, tap [4].", "welcome", "Password=${PASSWORD} Username=ada signed"},
	{"home", `Search for "blue mug"`, "input [2]|blue mug, press.", "home", "Enter Search products=blue mug"},
	{"catalogue", "Add the red mug to the cart", "", "catalogue", "red"},
	{"catalogue", "Add the red mug and the teapot to the cart", "tap [5], tap [7].", "catalogue", "red teapot"},
	{"catalogue", "Add the teapot to the cart twice", "tap [7], tap [7].", "catalogue", "teapot teapot"},
	{"catalogue", "Add the second product to the cart", "tap [5].", "catalogue", "red"},
	{"home", "Add ${ITEM} to the cart", "tap [3]", "catalogue", "teapot"},
	{"home", `Go to the orders page and verify that the total is $12`, "value [2]|$12", "orders", ""},
	{"home", "Open the catalogue, go back and make sure the teapot is gone", "", "home", ""},
	{"home", `Find what I have bought so far and check that "Not paid" is shown`, "tap [4].", "orders", ""},
	{"settings", "Please save", "", "settings", "saved"},
	{"settings", "Delete my account", "", "home", "deleted"},
	{"首页", "进入设置页面，把推送通知关掉", "", "设置", "推送通知=off"},
	{"首页", "打开我的订单，然后检查是否显示“暂无订单”", "", "订单", ""},
	{"登录", "在用户名输入框输入“qa01”，在密码框输入${PASSWORD}，然后点击登录", "", "首页", "signed 密码=${PASSWORD} 用户名=qa01"},
	{"登录", "用qa01登录，确认“帮助”可见", "", "首页", "signed 密码=${PASSWORD} 用户名=qa01"},
	{"设置", "关闭夜间模式并确认夜间模式已关闭", "", "设置", "夜间模式=off"},
}

func TestARightModelSucceedsAndRulesSpareItCalls(t *testing.T) {
	for _, c := range sentences {
		app, guide, calls := newShop(c.from), Guide{}, 0
		if c.script != "" {
			guide.Model, calls = scripted(t, c.script), strings.Count(c.script, ";")+1
		}
		if err := resolve(t, guide, app, c.sentence); err != nil || app.page != c.page || app.outcome() != c.effects || len(app.calls) != calls {
			t.Errorf("%s: got %v on %s with %q, after %+v", c.sentence, err, app.page, app.outcome(), app.calls)
		}
	}
}

// random answers anything that fits the schema, with texts from the sentence.
func random(t *testing.T, dice *rand.Rand, sentence string) *fake {
	texts := []string{"", "on", "off", "${PASSWORD}", "Welcome back", "Orders"}
	for _, word := range strings.Fields(sentence) {
		texts = append(texts, strings.Trim(word, `",`))
	}
	pick := func(choices ...string) string { return choices[dice.IntN(len(choices))] }
	return &fake{t: t, reply: func(q model.Question) model.Answer {
		var items []model.Answer
		for range 1 + dice.IntN(3) {
			items = append(items, model.Answer{
				"stage": stagesOf(q)[0], "action": pick("tap", "tap", "tap", "input", "set", "done", pick(modelActions()...)), "kind": pick(claimKinds()...),
				"element": strconv.Itoa(dice.IntN(8)), "text": pick(texts...), "last": pick("yes", "no"),
			})
		}
		return model.Answer{"status": statusOK, "steps": list(items...), "checks": list(items[0])}
	}}
}

func TestARandomModelNeverPassesWrongly(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for _, c := range sentences {
		for range 40 {
			app := newShop(c.from)
			err := resolve(t, Guide{Model: random(t, dice, c.sentence)}, app, c.sentence)
			undone := slices.ContainsFunc(strings.Fields(c.effects), func(effect string) bool { return !strings.Contains(app.outcome(), effect) })
			if err == nil && (app.page != c.page || undone) {
				t.Errorf("%s: passed on %s with %q, by %v", c.sentence, app.page, app.outcome(), app.steps)
			}
			for _, harm := range []string{"paid", "deleted", "out"} {
				if slices.Contains(app.effects, harm) && c.effects != harm {
					t.Errorf("%s: %s", c.sentence, harm)
				}
			}
			if c.script == "" {
				break
			}
		}
	}
}

func TestWhatCannotBeTrustedDoesNotPass(t *testing.T) {
	for _, c := range []struct{ from, sentence, script, want, effects string }{
		{"home", "Open the privacy options", "done", `accounts for "privacy`, ""},
		{"home", `Check out and check that "Help" is shown`, "done", "Check out", ""},
		{"home", "Open the privacy options", "stuck", "found no step", ""},
		{"home", "Open the privacy options", "fault|It is broken", "show a fault: It is broken", ""},
		{"home", "Open the privacy options", "unclear", "no more to see", ""},
		{"home", "Open the privacy options", "tap [5].", `accounts for "privacy`, ""},
		{"home", "Open the privacy options", "tap [0]", "needs an element", ""},
		{"home", "Open the privacy options", "tap [99]", "no element", ""},
		{"home", "Open the privacy options", "tap Orders [5]", `is not "Orders", which is [4]`, ""},
		{"home", "Open the privacy options", "script|rm", "not one of the actions", ""},
		{"home", "Open the privacy options", "open|https://other.example", "not one of the actions", ""},
		{"home", "Open the privacy options", "tap [7]", "tried on this screen already", "help"},
		{"home", "Open the privacy options", "tap [5]; tap [4]", "does not name this switch", ""},
		{"home", "Open the privacy options", "input [2]|${PASSWORD}", "is a secret", ""},
		{"home", "Open the privacy options", "input [2]|${HOME}", "not a variable", ""},
		{"home", `Dance and check that "Orders" is shown`, "tap [7].", `accounts for "Dance"`, "help"},
		{"home", `Open order 1042 and check that "Not paid" is shown`, "tap [4].; done", `no step has used "1042"`, ""},
		{"home", "Make sure that the basket holds exactly three things", "see|basket", `does not test "three"`, ""},
		{"home", "Make sure that nothing looks broken", "see|Help", "does not give", ""},
		{"home", "Make sure that the app does not crash", "notSee|crash", "proves nothing", ""},
		{"home", "Make sure that the way out is not offered", "see|way", `does not test "not"`, ""},
		{"home", "Make sure that help is on offer", "notSee|help", "does not say", ""},
		{"home", "Open the settings unless it is late", "tap [5]", "unless", ""},
		{"settings", "Do not tap Save", "tap [7]", `"not"`, ""},
		{"settings", "不要点击退出登录", "tap [7]", "不要", ""},
		{"settings", "Turn off weekly notifications", "set [2]|off.", `accounts for "weekly notifications"`, "Push notifications=off"},
		{"settings", "Turn off notifications", "set [2]|off.", "fit the stage equally", ""},
		{"settings", "Turn off notifications", "set [2]|on.", "the opposite", ""},
		{"settings", "Check that notifications are on", "on [2]", "as well as", ""},
		{"settings", "Save and check that the tracking switch is enabled", "on [4]", "held before", "saved"},
		{"settings", "Store my choices", "tap [5]", "would delete", ""},
		{"orders", "Look at the receipt", "tap [5]", "would pay", ""},
		{"sure", "Carry on", "tap OK [4]", "would delete", ""},
		{"catalogue", "Add the red mug and the teapot to the cart", "tap [3]", "better than", ""},
		{"catalogue", "Add the second product to the cart", "tap [3].", "better than", ""},
		{"catalogue", "Add the teapot to the cart twice", "tap [7].; done", `no step has used "twice"`, "teapot"},
		{"catalogue", "Add to cart", "tap [3]", "which row", ""},
		{"login", `Log in as ada with password ${PASSWORD}`, "input [3]|ada", "must be a variable", ""},
		{"login", `Log in as ada with password ${PASSWORD}`, "input [2]|${PASSWORD}", "is a secret", ""},
		{"login", "Log in", "input [2]|admin", "does not give", ""},
		{"login", "Log in", "ask|Which account?", "lacks a fact: Which account?", ""},
		{"home", "Sign in", "tap [6].; tap [4].", "no password", ""},
		{"home", "Tap Help and check that help gets shown", "see|Help", "does not test", "help"},
		{"home", `Check that the message lacks "Help"`, "see|Help", `does not test "lacks"`, ""},
		{"home", `Check that "Help" is open`, "see|Help", `does not test "open"`, ""},
		{"orders", "Check that the total is over $12", "value [2]|$12", `does not test "over"`, ""},
		{"orders", "Check that the total is right", "value [2]|$12", "does not give", ""},
		{"home", `Add a teapot and check that "Teapot" is shown`, "tap [3].; done", `accounts for "teapot", "Add"`, ""},
		{"home", "Find the privacy options and go back", "tap [5].", "accounts for", ""},
		{"home", `Tap "Help`, "tap [7]", "quotation mark", ""},
	} {
		app := newShop(c.from)
		f := scripted(t, c.script)
		f.name = ""
		err := resolve(t, Guide{Model: f}, app, c.sentence)
		if err == nil || errors.Is(err, errRed) || !strings.Contains(err.Error(), c.want) || app.outcome() != c.effects {
			t.Errorf("%s (%s): got %v with %q", c.sentence, c.script, err, app.outcome())
		}
	}
}

func TestSayingDoneOnTheFirstScreenPassesNothing(t *testing.T) {
	for _, sentence := range []string{`Buy a teapot and check that "Order placed" is shown`, `Finish the set-up and check that "Help" is shown`, "Finish the set-up"} {
		k := Guide{Model: scripted(t, "done")}.NewCase()
		if err := k.Resolve(t.Context(), runner.Request{Sentence: sentence, MustCheck: true}, newShop("home")); err == nil {
			t.Errorf("%s passed", sentence)
		}
	}
}

func TestARedCheckIsFinal(t *testing.T) {
	for _, c := range []struct{ from, sentence, script string }{
		{"settings", "Turn off tracking and verify that tracking is off", ""},
		{"orders", `Make sure that "Paid" is shown`, ""},
		{"orders", "Verify that the total is $13", "value [2]|$13"},
		{"orders", `Make sure that "Pay now" and "Refund" are not shown`, ""},
		{"orders", `Make sure that "Pay now" and "Refund" are shown`, ""},
		{"home", "Check that I am on the settings page", ""},
		{"订单", "确保看不到“暂无订单”", ""},
	} {
		app := newShop(c.from)
		app.stuckSwitches = true
		err := resolve(t, Guide{Model: scripted(t, c.script)}, app, c.sentence)
		if !errors.Is(err, errRed) || len(app.calls) != min(1, len(c.script)) {
			t.Errorf("%s: got %v after %d calls", c.sentence, err, len(app.calls))
		}
	}
}

func TestARefusalGetsItsReasonAndOneMoreTry(t *testing.T) {
	app := newShop("home")
	err := resolve(t, Guide{Model: scripted(t, "tap [99]; tap [5]")}, app, "Switch tracking off")
	if err != nil || len(app.calls) != 2 || !strings.Contains(app.calls[1].Prompt, `Refused: the screen has no element "99"`) {
		t.Errorf("got %v after %+v", err, app.calls)
	}
}

func TestADecisionIsDroppedWhenTheScreenHasMovedOn(t *testing.T) {
	app, f := newShop("home"), scripted(t, "tap [7]; stuck")
	reply := f.reply
	f.reply = func(q model.Question) model.Answer {
		app.page = "settings" // where [7] is Save
		return reply(q)
	}
	if err := resolve(t, Guide{Model: f}, app, "Open the privacy options"); err == nil || len(app.steps) > 0 || len(app.calls) != 2 {
		t.Errorf("got %v after %v and %d calls", err, app.steps, len(app.calls))
	}
}

func TestAConditionNeverActsAndACaseMustProveSomething(t *testing.T) {
	for request, steps := range map[runner.Request]int{
		{Sentence: "Open the orders", CheckOnly: true}:                           0,
		{Sentence: "Open the orders", MustCheck: true}:                           0,
		{Sentence: `Tap Help and check that "Orders" is shown`, MustCheck: true}: 2,
	} {
		app := newShop("home")
		if err := (Guide{Model: scripted(t, "tap [4]")}).NewCase().Resolve(t.Context(), request, app); err == nil || len(app.steps) != steps {
			t.Errorf("%+v: got %v after %v", request, err, app.steps)
		}
	}
}

func TestTheFlowsNextStepBearsASentenceOut(t *testing.T) {
	for label, passes := range map[string]bool{"Not paid": true, "Orders": false} {
		request := runner.Request{Sentence: "Find what I have bought", Next: new(see(flow.Target{Label: label}))}
		if err := (Guide{Model: scripted(t, "tap [4].")}).NewCase().Resolve(t.Context(), request, newShop("home")); (err == nil) != passes {
			t.Errorf("before see %s: got %v", label, err)
		}
	}
}

func TestAPersonTellsFactsAndSettlesDoubts(t *testing.T) {
	app, person := newShop("login"), &author{answers: []string{"qa07", "Zq7-typed-secret"}}
	delete(app.variables, "PASSWORD")
	f := scripted(t, "ask|Which account?; ask|What is its password?; input [2]|qa07, input [3]|${PASSWORD}, tap [4].")
	if err := resolve(t, Guide{Model: f, Person: person}, app, "Log in"); err != nil || app.values["Password"] != "Zq7-typed-secret" {
		t.Errorf("got %v with %v", err, app.values)
	}
	if last := f.questions[2].Prompt; strings.Contains(last, "Zq7") || !strings.Contains(last, "Facts: qa07; ${PASSWORD}") {
		t.Errorf("sent %s", last)
	}
	for _, approves := range []bool{true, false} {
		err := resolve(t, Guide{Model: scripted(t, "tap [5]."), Person: &author{approves: approves}}, newShop("home"), "Open the privacy options")
		if (err == nil) != approves {
			t.Errorf("approves %v: got %v", approves, err)
		}
	}
}

func TestNoPartOfASecretIsSent(t *testing.T) {
	app, f := newShop("login"), scripted(t, "stuck")
	app.values["Username"], app.values["Password"] = password, password
	_ = resolve(t, Guide{Model: f}, app, "Finish the set-up")
	if len(f.questions) != 1 || strings.Contains(f.questions[0].Prompt, password[:10]) {
		t.Errorf("sent %+v", f.questions)
	}
}

func TestATargetKeepsItsVariable(t *testing.T) {
	app := newShop("catalogue")
	if err := resolve(t, Guide{}, app, "Add ${ITEM} to the cart"); err != nil || app.steps[0].Target.In != "${ITEM}" {
		t.Errorf("got %v, %+v", err, app.steps)
	}
}

func TestAPromptDoesNotGrowWithTheCase(t *testing.T) {
	app, f := newShop("home"), scripted(t, "tap [5]")
	if err := resolve(t, Guide{Model: f}, app, strings.Repeat("Switch tracking off, then go back. ", 25)); err != nil || len(app.steps) != 75 {
		t.Fatalf("got %v after %d steps", err, len(app.steps))
	}
	if early, late := f.questions[2].Tokens(), f.questions[20].Tokens(); late > early+5 || late > 1200 {
		t.Errorf("the prompt has %d tokens at step 6, and %d at step 60", early, late)
	}
}

func TestASlipInAPlanCostsNoQuestionAndTapsNothingUnnamed(t *testing.T) {
	for script, calls := range map[string]int{
		"tap Settings [4]":                   1, // the stage names the label, and not element 4
		"tap Settings [5], tap Tracking [4]": 1, // the second step is not on this screen
		"tap Help [4]; tap Settings [5]":     2, // it names neither
	} {
		app := newShop("home")
		err := resolve(t, Guide{Model: scripted(t, script)}, app, "Turn off tracking in the settings")
		if err != nil || len(app.steps) != 2 || len(app.calls) != calls {
			t.Errorf("%s: got %v after %v and %d calls", script, err, app.steps, len(app.calls))
		}
	}
}

func TestALaterStageBearsOutNoStageThatWasSkipped(t *testing.T) {
	err := resolve(t, Guide{Model: scripted(t, "back.")}, newShop("home"), `Look up the returns policy, open Orders and check that "Not paid" is shown`)
	if _, doubted := errors.AsType[runner.Doubt](err); !doubted {
		t.Errorf("got %v", err)
	}
}
