package popup

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// dialogOf builds a screen with a dialog from parts between bars: "[Label#id]" is a button,
// "_Label" an input, "*Label" a checkbox and anything else a text.
func dialogOf(parts string) *screen.Snapshot {
	dialog := &screen.Node{Role: screen.Dialog, Bounds: screen.Box(20, 100, 370, 700), Traits: screen.Modal | screen.Opaque}
	for i, part := range strings.Split(parts, "|") {
		n := &screen.Node{Text: part, Bounds: screen.Box(30, 110+i*50, 360, 150+i*50)}
		switch part[0] {
		case '[':
			n.Role, n.Traits = screen.Button, screen.Clickable
			n.Text, n.ID, _ = strings.Cut(strings.Trim(part, "[]"), "#")
		case '_':
			n.Role, n.Text, n.Hint = screen.Input, "", part[1:]
		case '*':
			n.Role, n.Text = screen.Checkbox, part[1:]
		}
		dialog.Children = append(dialog.Children, n)
	}
	return screen.New(&screen.Tree{Platform: screen.Android, Size: screen.Point{X: 390, Y: 844}, Roots: []*screen.Node{dialog}})
}

// judge gives "kind: button", "error" or "".
func judge(s *screen.Snapshot, blocker *screen.Element, rules []Rule) (verdict string) {
	if _, ok := ErrorDialog(s); ok {
		verdict = "error"
	}
	if found, ok := Match(s, blocker, rules); ok {
		verdict += string(found.Rule.Kind) + ": " + found.Button.Label()
	}
	return verdict
}

func TestDialogs(t *testing.T) {
	for want, dialogs := range map[string][]string{
		"permission: Allow Once": {
			"Allow “Maps” to use your location?|[Precise: On]|[Allow Once]|[Don’t Allow]",
			"Allow “Maps” to use your location?|[Don’t Allow]|[Precise: On]|[Allow Once]",
		},
		"permission: Allow": {
			"“Shop” Would Like to Send You Notifications|[Don’t Allow]|[Allow]",
			"Allow Shop to send and view SMS messages?|*Don't ask again|[Deny]|[Allow]",
			"Allow “Shop” to track your activity across other companies’ apps?|[Ask App Not to Track]|[Allow]",
		},
		"permission: OK":      {"“Shop” Would Like to Access the Camera|[Don’t Allow]|[OK]"},
		"permission: 仅在使用中允许": {"是否允许“商店”获取位置信息|[拒绝]|[本次运行允许]|[仅在使用中允许]"},
		"permission: 始终允许":    {"是否允许“商店”访问您设备上的照片、媒体内容和文件？|*禁止后不再询问|[禁止]|[始终允许]"},
		"update: Later":       {"Update available|Fixed a crash and several errors.|[Update now]|[Later]", "Version 5 is now available|[Install]|[Later]"},
		"update: 以后再说":        {"发现新版本|1. 修复登录异常|[立即更新]|[以后再说]"},
		"rating: Not Now":     {"Enjoying Shop?|Tap a star to rate it.|[1 star]|[2 stars]|[3 stars]|[4 stars]|[5 stars]|[Not Now]"},
		"rating: 残忍拒绝":        {"给个好评吧|[去评分]|[我要吐槽]|[残忍拒绝]"},
		"consent: Accept":     {"Cookies|We use them for error reporting.|[Manage]|[Accept]"},
		"consent: Got it!":    {"This site uses cookies.|[Got it!]"},
		"promotion: Not now":  {"Spring sale: 30% off|[Shop now]|[Not now]", "Flash sale|[Buy now]|[Not now]", "Want 10% off?|[Yes please]|[Not now]"},
		"promotion: ×":        {"Free shipping this week|[×]|[Shop now]"},
		"promotion: ":         {"新人红包|[立即领取]|[#com.shop:id/iv_close]", "Special offer|[#btnClose]"},
		"promotion: 以后再说":     {"新人专享优惠券|[立即领取]|[以后再说]"},
		"error": {
			"Something went wrong|[Close]", "Payment failed|[OK]", "Sign-in failed|[OK]", "Error|[OK]", "Error 500|[OK]", "Error: no network|[OK]",
			"Oops!|We couldn't load your orders.|[Retry]", "Shop keeps stopping|[App info]|[Close app]", "Unfortunately, Shop has stopped.|[OK]",
			"Shop isn’t responding|[Close app]|[Wait]", "Upload failed, try again?|[No]|[Yes]", "An unexpected error occurred. Please try again later.|[OK]",
			"Sync failed|A new version may help.|[Update]|[Later]", "Update available|Network error|[Later]", "Could not apply your coupon|[Close]",
			"网络异常|[确定]", "提示|支付失败，请重试|[关闭]", "“商店”屡次停止运行|[关闭应用]", "服务器繁忙，请稍后重试|[好]", "获取信息失败|是否重新加载？|[取消]|[确定]",
		},
		"": {
			"Erase all data?|[Erase all]|[Keep]", "Delete this coupon?|[Yes]|[Not now]", "Delete this?|This cannot be undone.|[Cancel]|[Delete]",
			"Pay 27.00 with 10% off?|[OK]|[Not now]", "Your discount|[Pay now]|[Not now]", "Use your coupon?|[Yes]|[Not now]",
			"Sign out to get the new version?|[OK]|[Later]", "Coupon applied|[Close]", "确定要删除优惠券吗？|[确定]|[关闭]", "是否使用优惠券|[使用]|[暂不]",
			"Allow Shop to delete this photo?|[Deny]|[Allow#permission_allow_button]", "Allow Bob to access your account?|[Deny]|[Allow]",
			"Allow “Maps” to use your location?|[Precise: On]|[Don’t Allow]", "Update your address?|[Update]|[Later]", "Update required|A new version is out.|[Update]",
			"Spring sale|[Shop now]", "Spring sale|[Shop now#close]", "Finish your profile|[Go]|[Not now]", "Add cookies to the list?|[OK]|[Cancel]",
			"Enter a coupon|_Code|[Close]", "Sign in|_Email|Error: enter an email|[OK]", "[Sale]|[Privacy]|[Close]",
			"Shop|Sale now on|[Home]|[Women]|[Men]|[Kids]|[Close]", "[Report an error]|[Error]|[Close]", "Report an error|[Close]",
			"Help|Payment failed|Check your card.|[Close]", "Tip|If you see an error, restart.|[OK]", "Delete failed uploads?|[No]|[Yes]",
			"Import done|12 added, 0 failed|[OK]", "Error reporting|Helps us improve.|[OK]", "温馨提示|如遇支付失败，请联系客服|[好]",
			"New version|Please try again.|[Later]",
		},
	} {
		for _, parts := range dialogs {
			if got := judge(dialogOf(parts), nil, Builtin()); got != want {
				t.Errorf("%s: got %q, want %q", parts, got, want)
			}
		}
	}
}

func read(text string) ([]Rule, error) {
	r := &flow.Reader{File: "artemis.yaml"}
	rules := Read(r, r.Document([]byte(text)))
	return rules, r.Faults.Err()
}

func TestSettings(t *testing.T) {
	const sale, camera = "Spring sale|[Shop now]|[Close]|[Not now]", "Allow Shop to use the camera?|[Allow]|[Don't allow]"
	for _, c := range []struct{ settings, dialog, want string }{
		{"off: [Promotion]", sale, ""},
		{"off: rating", sale, "promotion: Not now"},
		{"off: [permission, update, rating, consent, promotion]", camera, ""},
		{"permissions: deny", camera, "permission: Don't allow"},
		{"permissions: allow", camera, "permission: Allow"},
		{"rules: [{name: mine, kind: promotion, says: spring, tap: close}]", sale, "promotion: Close"},
		{"rules: [{name: promotion, kind: promotion, says: winter, tap: close}]", sale, ""},
		{"rules: [{name: tour, kind: promotion, says: tour, id: end}]", "Take the tour|[Start]|[Done#end]", "promotion: Done"},
		{"rules: [{name: a, kind: promotion, says: wrong, tap: Close}]", "Something went wrong|[Close]", "error"},
		{"rules: [{name: a, kind: promotion, says: data, tap: Keep}]", "Your data|[Erase all]|[Keep]", ""},
	} {
		rules, err := read(c.settings)
		if got := judge(dialogOf(c.dialog), nil, rules); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.settings, got, err, c.want)
		}
	}
}

func TestMalformedSettings(t *testing.T) {
	for settings, want := range map[string]string{
		"rules:\n- name: a\n  kind: promotoin":                                     `artemis.yaml:3: "promotoin" is not a kind of popup. Did you mean "promotion"?`,
		"rules:\n- name: a\n  sais: b":                                             `Did you mean "says"?`,
		"off: [ratng]":                                                             `Did you mean "rating"?`,
		"permissions: sometimes":                                                   "allow, deny",
		"- name: a":                                                                "key: value",
		"rules: [{kind: update}]":                                                  "needs a name",
		"rules: [{name: a}]":                                                       "needs a kind",
		"rules: [{name: a, kind: update, tap: b}]":                                 "needs says",
		"rules: [{name: a, kind: update, says: b}]":                                "needs tap or id",
		"rules: [{name: a, kind: update, says: b, tap: Delete}]":                   "may not tap",
		"rules: [{name: a, kind: update, says: b, tap: c, deny: d}]":               "Only a rule",
		"rules: [&r {name: a, kind: update, says: b, tap: c}, *r]":                 "has this name",
		"permissions: deny\nrules: [{name: a, kind: permission, says: b, tap: c}]": "artemis.yaml:2: Permissions are denied",
	} {
		if _, err := read(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}

func BenchmarkReadBuiltin(b *testing.B) {
	for b.Loop() {
		r := &flow.Reader{}
		readRules(r, r.Document(builtinText))
	}
}

func BenchmarkMatch(b *testing.B) {
	s, rules := dialogOf("Spring sale: 30% off|[Shop now]|[Not now]"), Builtin()
	for b.Loop() {
		Match(s, nil, rules)
	}
}
