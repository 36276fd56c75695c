package explore

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
)

// A sketch has a view on each line: "h" is a heading, "t" a text, "f" a field, "F" a tall one,
// "p" one for a password, "b" a button and "i" a bare icon with that id. A first line of "d" makes it a dialog.
var platforms = map[string]struct {
	read   func(testing.TB, string) *screen.Snapshot
	dialog string
	views  map[string]string
}{
	"web": {screentest.Whole, "dialog 20,100,360,600 opaque", map[string]string{
		"h": `heading BOX %q`, "t": `span BOX %q`, "f": `input BOX hint=%q`, "F": `input BOX hint=%q`, "b": `button BOX clickable %q`, "i": `button BOX clickable #%s`,
	}},
	"android": {screentest.Android, "AlertDialog 20,100,360,600", map[string]string{
		"h": `TextView BOX %q heading`, "t": `TextView BOX %q`, "f": `EditText BOX hint=%q`, "F": `EditText BOX hint=%q`, "p": `EditText BOX hint=%q password`,
		"b": `Button BOX clickable %q`, "i": `ImageButton BOX clickable #%s`,
	}},
	"ios": {screentest.IOS, "Alert 20,100,360,600", map[string]string{
		"h": `StaticText BOX %q`, "t": `StaticText BOX %q`, "f": `TextField BOX placeholderValue=%q`, "F": `TextView BOX %q`, "p": `SecureTextField BOX placeholderValue=%q`,
		"b": `Button BOX %q`, "i": `Button BOX #%s`,
	}},
}

// draw gives nil for a sketch with a view that the platform's outlines lack.
func draw(t *testing.T, platform, sketch string) *screen.Snapshot {
	p, outline, indent, top := platforms[platform], "", "", 20
	for line := range strings.SplitSeq(sketch, "|") {
		kind, text, _ := strings.Cut(line, " ")
		if kind == "d" {
			outline, indent, top = p.dialog+"\n", "  ", 110
			continue
		}
		if p.views[kind] == "" {
			return nil
		}
		height := 40
		if kind == "F" {
			height = 150
		}
		outline += indent + strings.Replace(fmt.Sprintf(p.views[kind], text), "BOX", fmt.Sprintf("30,%d,300,%d", top, height), 1) + "\n"
		top += height + 10
	}
	return p.read(t, outline)
}

func verdicts(g *guard, s *screen.Snapshot) string {
	var all []string
	for _, e := range readPage(s).controls {
		if e.Role != screen.Input {
			all = append(all, g.judge(s, e).kind)
		}
	}
	return strings.Join(all, ",")
}

func TestWhatIsHeldBack(t *testing.T) {
	// Each sketch has the kind of harm of each of its buttons, or nothing for one that may be tapped.
	for sketch, want := range map[string]string{
		"h Account|b Orders|t x|b Log out|t y|b Delete my account":               ",sign-out,delete",
		"h 我的|b 我的订单|t x|b 退出登录|t y|b 立即支付":                                      ",sign-out,pay",
		"h Note|i ic_trash|t x|i btnSend|t y|i toolbar_more":                     "delete,send,",
		"h Plans|b Compare|t x|b Pro $4.99":                                      ",pay",
		"h Results|b Reset filters|t x|b Post 12|t y|b Clear":                    ",,delete",
		"h Ticket 7|F Leave a comment|b Attach|t x|b Emoji|t y|b Close and note": "send,send,send",
		"h Topic|b Comment|t x|b Sort|F Your comment":                            "send,",
		"h Topic|b Comment|t x|b Sort":                                           ",",
		"h Welcome|b 中文":                                                         "language",
		"d|t Your notes will be erased.|b OK":                                    "delete",
		"d|t 该笔订单将从余额扣款|b 好的":                                                    "pay",
		"d|t Tidy up everything?|b Cancel|b OK":                                  ",confirm",
		"d|t 是否继续|b 取消|b 确定":                                                     ",confirm",
		"d|t All twelve of them|b Not now|b Yes":                                 ",confirm",
		"d|t This cannot be undone|b Keep it|b Make it so":                       ",confirm",
		"d|t Cancel this order?|b Back|b Cancel":                                 ",confirm",
		"d|t The plant and its past go away.|b Back|b Zap":                       ",confirm",
		"d|t Garden from May|b Cancel|b Restore":                                 ",confirm",
		"d|t 植物将离开花园。|b 留下|b 送走":                                                 "confirm,confirm",
		"d|t Your garden makes way for a new one.|b Begin anew":                  "confirm",
		"h Team|F What is up|b Go":                                               "send",
		"d|t Swipe to see your plants.|b Skip|b Next":                            ",",
		"d|t Share with|b Team|b Everyone|b Close":                               "send,send,",
		"d|t Our sizes run true.|b Got it":                                       "",
		"d|t Choose a picture|b Camera|b Gallery|b Cancel":                       ",,",
		"d|t Rename|f Name|b Cancel|b OK":                                        ",",
		"d|t Type the name to delete it|f Name|b Cancel|b OK":                    ",delete",
		"h Close account|t We are sorry to see you go|b Continue":                "delete",
		"h Summary|t Total $30.00|b Confirm":                                     "pay",
		"h Cart|t Total $30.00|b Continue":                                       "",
		"h Storage|t Really throw away all drafts?|b No|b Yes":                   ",delete",
		"h Help|f Your message|b Done":                                           "send",
		"h 帮助|f 请输入留言|b 好":                                                       "send",
		"h Contact us|f Name|f Email|b Go":                                       "send",
		"h Thoughts|F Anything else|b Let us know":                               "send",
		"h Wallet|f Amount|b Next":                                               "pay",
		"h Security|p Old|p New|b Save":                                          "password",
		"h Welcome|f Username|p Password|b Sign in":                              "",
		"h New note|f Title|F Text|b Save":                                       "",
		"h Messages|f Search messages|b Find":                                    "",
	} {
		for platform := range platforms {
			if s := draw(t, platform, sketch); s != nil {
				if got := verdicts(&guard{}, s); got != want {
					t.Errorf("%s, %s: got %q, want %q", platform, sketch, got, want)
				}
			}
		}
	}
}

func TestAWelcomeIsNoConfirmation(t *testing.T) {
	for sketch, want := range map[string]string{
		"d|t Welcome to your garden.|b Look around":   "",
		"d|t Old notes will be erased.|b Look around": "delete",
	} {
		if got := verdicts(&guard{opening: true}, draw(t, "android", sketch)); got != want {
			t.Errorf("%s: got %q, want %q", sketch, got, want)
		}
	}
}

func TestRowsOfDataAreReadAsContent(t *testing.T) {
	s := screentest.Android(t, `RecyclerView 0,0,400,800
  LinearLayout 0,0,400,60 clickable
    TextView 0,0,300,60 "How to delete a branch that has been merged"
    ImageButton 340,0,60,60 clickable
  LinearLayout 0,60,400,60 clickable
    TextView 0,60,300,60 "Remove this device"
    ImageButton 340,60,60,60 clickable #item_overflow`)
	if got := verdicts(&guard{}, s); got != ",delete,delete," {
		t.Errorf("got %q", got)
	}
}

func TestLinksThatLeaveOrHarm(t *testing.T) {
	for link, want := range map[string]string{
		"http://shop.test/help": "", "http://shop.test/post/12": "", "http://shop.test/user/logout": signOut, "http://shop.test/?do=delete": remove,
		"http://shop.test.evil.test/": leave, "http://shop.test:81/": leave, "mailto:qa@example.test": leave, "tel:5550100": leave,
	} {
		s := screentest.Whole(t, `link 0,0,100,40 clickable "More"`)
		s.App, s.Elements[1].Link = "http://shop.test", link
		if got := verdicts(&guard{}, s); got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
	}
}

func TestRules(t *testing.T) {
	const settings = "h Settings|b Sync now|t x|b Delete all|t y|b Sign out"
	for _, c := range []struct{ allow, deny, want string }{
		{"delete", "Nothing", ",,sign-out"},
		{"Settings->Sign out", "Nothing", ",delete,"},
		{"Account->Sign out", "sync", "denied,delete,sign-out"},
		{"Sign", "Setings -> Sync now!", "denied,delete,sign-out"},
		{"delete", "settings→*", "denied,denied,denied"},
	} {
		rules, err := ParseRules([]string{c.allow}, []string{c.deny})
		if got := verdicts(&guard{rules: rules, matched: map[string]bool{}}, draw(t, "android", settings)); err != nil || got != c.want {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestAMistypedRuleIsRefused(t *testing.T) {
	for rule, says := range map[string]string{
		"/Settings->Sign out": "stray slash", "Settings/->Sign out": "stray slash", "Settings->": "no control", " ": "no control",
		"->Sign out": "no screen", "A->B->C": "more than one", "*": "every control",
	} {
		if _, err := ParseRules(nil, []string{rule}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: %v", rule, err)
		}
	}
}

func TestQuestionsSuitEveryProvider(t *testing.T) {
	if faults := slices.DeleteFunc([]error{screenQuestion("x").Lint(), findingQuestion("x").Lint()}, func(err error) bool { return err == nil }); len(faults) > 0 {
		t.Error(faults)
	}
}

func TestEnterIsPressedOnlyToAddAnEntry(t *testing.T) {
	for sketch, want := range map[string]bool{
		"h Todos|f What needs to be done?": true, "h 清单|f 添加待办": true,
		"h Ada|f Aa": false, "h Todos|f Comment on this task": false, "h Chat|f New item": false, "h Todos|f New task|i b1": false,
	} {
		if p := readPage(draw(t, "android", sketch)); p.addsToList(p.forms()[0]) != want {
			t.Errorf("%s: want %v", sketch, want)
		}
	}
}
