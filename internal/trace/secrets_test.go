package trace

import (
	"encoding/base64"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func secretsOf(values ...string) *Secrets {
	secrets := NewSecrets()
	for _, value := range values {
		secrets.Add(value)
	}
	return secrets
}

func TestMask(t *testing.T) {
	const token = "sk-live-9f8e7d6c5b4a39281706"
	tests := []struct{ name, secret, text, want string }{
		{"raw", "Zq&7<k>", "typed Zq&7<k>.", "typed ***."},
		{"JSON", "Zq&7<k>", `"Zq\u00267\u003ck\u003E"`, `"***"`},
		{"JSON in ASCII", "密码🙂/x", `"\u5bc6\u7801\ud83d\ude42\/x"`, `"***"`},
		{"XML", `Zq&7<k>"`, "Zq&amp;7&#60;k&#x3e;&quot;", "***"},
		{"URL", "a b&c/é", "?p=a+b%26c%2f%C3%A9&q=a%20b%26c/é", "?p=***&q=***"},
		{"escapes in the secret", `50%25\n&amp;`, `is 50%25\n&amp;`, "is ***"},
		{"characters", "Zq&7", `["Z", "q", "\u0026", "7"] [Z, q, &, 7] ['Z','q','&','7']`, `["***"] [***] ['***']`},
		{"base64 in lines", "hunter2-hunter3", "aHVudGVyMi1o\r\ndW50ZXIz", "***"},
		{"case", "Straße9é", "STRASSE9É strasse9e\u0301", "*** ***"},
		{"width", "Pass1!", "Ｐａｓｓ１！", "***"},
		{"white space", "4111111111111111", "card 4111 1111\u00a01111\n11\u200b11 ok", "card *** ok"},
		{"white space lost", "open sesame", "opensesame", "***"},
		{"inside a word", "hunter2", "xhunter2x", "x***x"},
		{"ellipsis", token, "Key sk-live-9… and ...1706", "Key ***… and ...***"},
		{"ellipsis in the middle", token, "sk-l…1706", "***…***"},
		{"long run", token, "has e-9f8e7d6c5b4a3 in it", "has *** in it"},
		{"short run", token, "sk-live keys", "sk-live keys"},
		{"other ellipsis", token, "Loading…", "Loading…"},
		{"short, whole word", "ab", "ab, about tab AB %20ab", "***, about tab *** %20***"},
		{"short digit", "1", "1 of 12", "*** of 12"},
		{"short Chinese", "芝麻", "口令是芝麻吗", "口令是***吗"},
		{"short in base64", "ab", "p=YWI=", "p=***"},
		{"overlapping itself", "abab", "ababab", "***"},
		{"the mask itself", "***", "a *** b", "a *** b"},
		{"blank", " \n", "a \n b", "a \n b"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			secrets := secretsOf(tt.secret)
			if got := secrets.Mask(tt.text); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
			if got := secrets.In(tt.text); got != strings.Contains(tt.want, Masked) {
				t.Errorf("In gives %v", got)
			}
		})
	}
}

func TestOverlappingSecretsBecomeOneMask(t *testing.T) {
	if got := secretsOf("abcd", "abcdef", "efgh").Mask("<abcdefgh>"); got != "<***>" {
		t.Errorf("got %q", got)
	}
}

func TestEmpty(t *testing.T) {
	if !secretsOf("").Empty() || secretsOf("x").Empty() {
		t.Error("only a set with nothing to hide is empty")
	}
}

func seed(t *testing.T) {
	t.Helper()
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
}

func TestAnyEscapingOfAnySecretIsMasked(t *testing.T) {
	seed(t)
	unquoted := func(s string) string { return s[1 : len(s)-1] }
	escapes := []func(string) string{
		html.EscapeString, url.QueryEscape, url.PathEscape,
		func(s string) string { return unquoted(strconv.Quote(s)) },
		func(s string) string { return unquoted(strconv.QuoteToASCII(s)) },
		func(s string) string { encoded, _ := json.Marshal(s); return unquoted(string(encoded)) },
	}
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[A-Z][ -~\t\né密🙂]{3,20}[0-9]`).Draw(t, "secret")
		text := secret
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(escapes)-1), 0, maxLayers).Draw(t, "escapes") {
			text = escapes[i](text)
		}
		if got := secretsOf(secret).Mask("‹" + text + "›"); got != "‹***›" {
			t.Fatalf("%q became %q", text, got)
		}
	})
}

func TestBase64IsMaskedAtAnyAlignment(t *testing.T) {
	seed(t)
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[!-~密]{4,20}`).Draw(t, "secret")
		lead := rapid.IntRange(0, 5).Draw(t, "lead")
		encoding := rapid.SampledFrom([]*base64.Encoding{base64.StdEncoding, base64.URLEncoding}).Draw(t, "encoding")
		got := secretsOf(secret).Mask(encoding.EncodeToString([]byte("user::"[:lead] + secret + "!!")))
		if before, after, found := strings.Cut(got, Masked); !found || len(before) > lead*8/6 || len(after) > 5 {
			t.Fatalf("got %q", got)
		}
	})
}

func FuzzMask(f *testing.F) {
	f.Add("a\xffb", `\u12 &#; %z \ &amp`)
	f.Add("…", "....\\ud83d")
	f.Add("secret", "%73ecret &#115;ecret")
	f.Fuzz(func(t *testing.T, secret, text string) {
		secrets := secretsOf(secret)
		if masked := secrets.Mask(text); !secrets.In(text) && masked != text {
			t.Errorf("%q holds no secret, yet became %q", text, masked)
		}
	})
}

func BenchmarkInOverAScreen(b *testing.B) {
	secrets := secretsOf("Zq&7<k>", "sk-live-9f8e7d6c5b4a39281706", "1234")
	var texts []string
	for i := range 250 {
		texts = append(texts, fmt.Sprintf("Wireless headphones, model %d", i), fmt.Sprintf("无线耳机，第%d款", i))
	}
	for b.Loop() {
		for _, text := range texts {
			secrets.In(text)
		}
	}
}
