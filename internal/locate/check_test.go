package locate

import (
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen/screentest"
)

func TestSeeAndNotSee(t *testing.T) {
	s := screentest.Android(t, `
TextView 20,20,200,30 "Not paid"
TextView 20,50,300,30 "Error: no network"
TextView 20,80,200,30 "支付失败，请重试"
TextView 20,110,100,30 #total "12"
TextView 200,110,100,30 #tab[1] "Cart (2)"
TextView 20,140,200,30 "v1.2\nBeta"
TextView 20,170,200,30 "Submit"
Button 20,200,200,40 clickable enabled=false "Submit"
ViewGroup 220,200,160,40 enabled=false
  TextView 230,205,100,30 "Send"
TextView 20,260,200,30 "Alerts"
Switch 320,255,60,40 clickable checked
EditText 20,310,360,40 clickable hint="Note" "call Ada"
EditText 20,360,360,40 clickable password hint="PIN" "hunter"
ScrollView 0,420,400,100 scrollable
  TextView 20,600,200,30 "Finish"
FrameLayout 0,740,200,60 selected
  LinearLayout 0,740,200,60
    TextView 20,760,100,30 "Home"
TextView 220,760,100,30 clickable "Account"`)
	s.Passing = []string{"Copied to clipboard", "Loading…"}
	type verdict struct{ seen, breaksAbsence bool }
	seen, traced, absent := verdict{true, true}, verdict{false, true}, verdict{}
	yes, no := new(true), new(false)
	for _, c := range []struct {
		target flow.Target
		want   verdict
	}{
		{flow.Target{Label: "not  PAID"}, seen},
		{flow.Target{Label: "Paid"}, traced},
		{flow.Target{Label: "Error"}, traced},
		{flow.Target{Label: "Error", Type: "text"}, traced},
		{flow.Target{Label: "Err"}, absent},
		{flow.Target{Label: "失败"}, traced},
		{flow.Target{Label: "Beta"}, seen},
		{flow.Target{Label: "the Submit button"}, absent},
		{flow.Target{Label: "Finish"}, absent},
		{flow.Target{Label: "Ada"}, traced},
		{flow.Target{Label: "hunter"}, absent},
		{flow.Target{Label: "Copied to clipboard"}, seen},
		{flow.Target{Label: "Copied"}, traced},
		{flow.Target{Label: "Copied to clipboard", Type: "button"}, absent},
		{flow.Target{Label: "Loading"}, absent},

		{flow.Target{ID: "com.example:id/total", Label: "12"}, seen},
		{flow.Target{ID: "total", Label: "Cart (2)"}, absent},
		{flow.Target{ID: "tab[1]", Label: "Cart (2)"}, seen},
		{flow.Target{Label: "v1.."}, absent},
		{flow.Target{Matches: `v1\.\d`}, seen},
		{flow.Target{Matches: "paid|x"}, absent},
		{flow.Target{Contains: "no net"}, seen},

		{flow.Target{Label: "Submit", Enabled: yes}, absent},
		{flow.Target{Label: "Submit", Enabled: no}, seen},
		{flow.Target{Label: "Send", Enabled: yes}, absent},
		{flow.Target{Label: "Alerts", Checked: yes}, seen},
		{flow.Target{Label: "Alerts", Checked: no}, absent},
		{flow.Target{Label: "Not paid", Checked: no}, absent},
		{flow.Target{Label: "Home", Selected: yes}, seen},
		{flow.Target{Label: "Home", Selected: no}, absent},
		{flow.Target{Label: "Account", Selected: yes}, absent},
		{flow.Target{Label: "Note", Value: new("call Ada")}, seen},
		{flow.Target{Label: "Note", Value: new("")}, absent},
		{flow.Target{Label: "Note", Focused: yes}, absent},
	} {
		var got verdict
		_, got.seen = Finder{}.Seen(s, c.target)
		_, got.breaksAbsence = Finder{}.Trace(s, c.target)
		if got != c.want {
			t.Errorf("%s: %+v, want %+v", c.target, got, c.want)
		}
	}
}

func TestPartOfAPhraseIsNotSeen(t *testing.T) {
	s := screentest.Whole(t, `
div 20,20,300,30 "Not paid"
  span 60,20,60,30 fragment "paid"`)
	if sighting, seen := (Finder{}).Seen(s, flow.Target{Label: "Paid"}); seen {
		t.Errorf("seen on %s", sighting)
	}
}

func TestOnScreen(t *testing.T) {
	for _, c := range []struct {
		title, name string
		want        bool
	}{
		{"Cart (2)", "Cart", true}, {"Log in", "the Sign in page", true}, {"用户登录", "登录页", true},
		{"Sign in failed", "Sign in", false}, {"退出登录", "登录页", false}, {"Carton", "Cart", false},
	} {
		s := screentest.Whole(t, `heading 20,20,300,30 "`+c.title+`"`)
		if got := (Finder{}).OnScreen(s, c.name); got != c.want {
			t.Errorf("%q is the screen %q: %v", c.title, c.name, got)
		}
	}
}
