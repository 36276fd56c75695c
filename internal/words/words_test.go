package words

import "testing"

func TestTidyAndKey(t *testing.T) {
	for _, c := range []struct{ text, tidy, key string }{
		{"", "", ""},
		{" ", "", ""},
		{"Sign in", "Sign in", "signin"},
		{" Sign  in\n", "Sign in", "signin"},
		{"Sign\u00a0in\u200b\ue001\x7f", "Sign in", "signin"},
		{"ＳＩＧＮ　ＩＮ", "ＳＩＧＮ ＩＮ", "signin"},
		{"登 录：", "登 录：", "登录:"},
		{"Don’t", "Don’t", "don't"},
		{"Page 1 2", "Page 1 2", "page1 2"},
		{"−5", "−5", "-5"},
	} {
		if tidy, key := Tidy(c.text), Key(c.text); tidy != c.tidy || key != c.key {
			t.Errorf("%q: Tidy gives %q and Key %q", c.text, tidy, key)
		}
	}
}

// A zero-width space changes nothing, but keeps a text off the fast path.
func TestTheFastPathAgreesWithTheSlowOne(t *testing.T) {
	for a := range rune(128) {
		for b := range rune(128) {
			if text := string([]rune{a, b, a}); Tidy(text) != Tidy(text+"\u200b") || Key(text) != Key(text+"\u200b") {
				t.Fatalf("they differ on %q", text)
			}
		}
	}
}

func TestWithin(t *testing.T) {
	for _, c := range []struct {
		text, phrase string
		want         bool
	}{
		{"Error: no network", "error", true}, {"Error: no network", "No  network", true}, {"支付失败了", "失败", true},
		{"登录Error了", "error", true}, {"Terror", "error", false}, {"Order 123", "12", false}, {"Error", "", false},
	} {
		if got := Within(c.text, c.phrase); got != c.want {
			t.Errorf("Within(%q, %q) = %v", c.text, c.phrase, got)
		}
	}
}

func TestReformats(t *testing.T) {
	for _, c := range []struct {
		typed, held string
		cut, want   bool
	}{
		{"4111111111111111", "4111 1111 1111 1111", false, true}, {"5", "$5.00", false, true}, {"ab12", "AB-12", false, true},
		{"5551234567", "+1 (555) 123-4567", false, true}, {"123456", "1234", true, true}, {"", "(___) ___", false, true},
		{"123456", "1234", false, false}, {"5", "50", false, false}, {"-5", "5", false, false}, {"1.5", "15", false, false},
		{"two words", "twowords", false, false}, {"abc", "", true, false}, {"", "old", false, false},
	} {
		if got := Reformats(c.typed, c.held, c.cut); got != c.want {
			t.Errorf("Reformats(%q, %q, %v) = %v", c.typed, c.held, c.cut, got)
		}
	}
}

func TestRewriting(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{WithoutDigits("Order 1,042.50 at 9:41."), "Order # at #."},
		{Shorten("登录按钮", 3), "登录…"},
		{Shorten("abc", 3), "abc"},
		{Sentence("no device"), "No device."},
		{Printable("a\x1b[2J\nb"), "a[2J\nb"},
		{Nearest("timout", []string{"tags", "timeout"}), "timeout"},
		{Nearest("colour", []string{"tags", "timeout"}), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestDigestIgnoresOnlyNumbersAndForm(t *testing.T) {
	digest := Digest("Order 1042")
	if !IsDigest(digest) || IsDigest("~overtime") || digest != Digest("ORDER  7") || digest == Digest("Offer 1042") {
		t.Errorf("Digest gives %q", digest)
	}
}
