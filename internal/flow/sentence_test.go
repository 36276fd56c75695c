package flow

import (
	"strings"
	"testing"
)

func readingOf(sentence string) string {
	switch step := ParseSentence(sentence); {
	case step.Action != Sentence:
		return step.String()
	case len(step.Body) > 0:
		return "maybe " + step.Body[0].String()
	}
	return "model"
}

func TestDirectSentences(t *testing.T) {
	for sentence, want := range map[string]string{
		"Please tap Next.":                      "tap: Next",
		"请点击我的。":                                "tap: 我的",
		"Tap On hold":                           "tap: On hold",
		"Tap More...":                           "tap: More...",
		"Tap Don't allow":                       "tap: Don't allow",
		`Tap "Save and close"`:                  `tap: "\"Save and close\""`,
		`Type 'it's in, then' into Note`:        `input: {into: Note, text: "it's in, then"}`,
		"Type ${EMAIL} into Sign in name":       `input: {into: Sign in name, text: "${EMAIL}"}`,
		"在用户名输入框输入qa01":                         "input: {into: 用户名输入框, text: qa01}",
		"输入密码「x」":                               "input: {into: 密码, text: x}",
		"Turn off Push notifications":           "set: {target: Push notifications, to: off}",
		"Verify that “a is not shown” is shown": "see: a is not shown",
		"Check that Welcome back isn't shown":   "notSee: {description: Welcome back}",
		"应该看到“欢迎回来”":                            "see: 欢迎回来",
	} {
		if got := readingOf(sentence); got != want {
			t.Errorf("%s\n got %s\nwant %s", sentence, got, want)
		}
	}
}

func TestNoPartOfASentenceIsDropped(t *testing.T) {
	for _, sentence := range []string{
		"Tap Save and make sure that the total has doubled", `Tap "Save", then go back`, "Tap Add 3 times", "Tap Save. Go back",
		"Tap Save\nGo back", `Type "a" into Name and press Enter`, "Enter a valid address into Email", "Go back twice",
		`Check that "a" and "b" are shown`, "Check that no error is shown", "Errors should not be shown", "Check your email",
		"Check that the Wi-Fi switch is enabled", "Scroll to the bottom", "Wait for 3 seconds", "Wait for the page to load",
		"Switch over to the package it depends on", "Select the cheapest lamp from the list", "Clear the cart", `Tap "Save`, `Check that "" is not shown`,
		"点击登录然后返回", "点击登录后查看订单", "点击加号三次", "不应该看到任何错误", "等待3秒", "应该看到“a”和“b”", "关闭弹窗", "输入正确的密码",
	} {
		if step := ParseSentence(sentence); step.Action != Sentence || step.Arg != sentence {
			t.Errorf("%s was read as %s", sentence, step)
		}
	}
}

func TestHidePasswords(t *testing.T) {
	for _, marked := range []string{
		`Log in as ada with password "<a b>"`, "Log in with password <hunter2>, then go on", "Log in with password <hunter>",
		`Type "<x>" into the password field and "ada" into Name`, `Type "<x>" into "Password" and repeat "<x>"`, "Unlock with PIN <1234>.",
		"Use token=<abc>", "type <swordfish> into the password field", "用密码 <abc> 登录", "密码为“<你好>”，然后登录", "在密码框输入<qa123>并登录",
		"open the password settings", "Tap Forgot password and check that the password is wrong", "Log in with password ${PASSWORD}",
		"Type a wrong one into the password field", "打开密码设置", "Sign in with the password manager", `Spin "Wheel"`,
		"Log in as ada (password ${PASSWORD}), then go on", "Use the password ${PASSWORD}!", "Log in as ada (password <hunter2>).",
		"Try the password <hunter2>: it must be refused", "Log in with password <hunter2)>", "Log in as ada (password <a(1)>)",
	} {
		sentence := strings.NewReplacer("<", "", ">", "").Replace(marked)
		want, secret := sentence, ""
		if _, after, found := strings.Cut(marked, "<"); found {
			secret, _, _ = strings.Cut(after, ">")
			want = strings.ReplaceAll(marked, "<"+secret+">", "${PASSWORD_1}")
		}
		if got, values := HidePasswords(sentence); got != want || secret != "" && values[0].Value != secret {
			t.Errorf("%s gave %s, %v", sentence, got, values)
		}
	}
}

func TestIsSecretName(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "PASSWORD DB_PASS pwd apiKey APIKey APIKEY API_TOKEN PIN 密码 password2 clientSecret PASSWORD_1",
		false: "KEYWORD MONKEY PASSENGER EMAIL SHIPPING SECRETARY compass",
	} {
		for name := range strings.FieldsSeq(names) {
			if IsSecretName(name) != want {
				t.Errorf("IsSecretName(%s) is not %v", name, want)
			}
		}
	}
}

func FuzzParseSentence(f *testing.F) {
	for _, seed := range []string{`Type "x" into the password field.`, "在“a”中选择「b」", "Check that 'a' isn't on", "向左滑动", "pin:1 密码为“x”"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		HidePasswords(text)
		step := ParseSentence(text)
		if kept := strings.TrimSpace(text); step.Said != kept && step.Arg != kept {
			t.Errorf("%q became %#v", text, step)
		}
	})
}
