package explore

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

const (
	oddSigns = `O'Neil "测试" <b>50%</b> 😀`
	// A field that holds more than this is somebody's writing, and is left alone.
	longestValueAddedTo = 80
)

// kindsOfField gives a text for each filling, by the platform's word for a field or else by its name.
// Addresses and numbers are those reserved for examples.
var kindsOfField = []struct {
	accepts string
	names   words.Phrases
	texts   [fillings]string
}{
	{"email", words.NewPhrases("email,e-mail,邮箱,邮件"), [...]string{"qa@example.test", "o'neil+测试@", "not-an-address"}},
	{"tel", words.NewPhrases("phone,mobile,tel,telephone,手机,电话"), [...]string{"2025550100", "+", "20255501002025550100"}},
	{"url", words.NewPhrases("url,website,link,网址,链接"), [...]string{"https://example.test/", "http://%", "example"}},
	{"date", words.NewPhrases("date,birthday,日期,生日"), [...]string{"2024-02-29", "1900-01-01", "9999-12-31"}},
	{"time", words.NewPhrases("time of day"), [...]string{"09:30", "00:00", "23:59"}},
	{"month", words.NewPhrases("year and month"), [...]string{"2024-02", "1900-01", "9999-12"}},
	{"datetime-local", words.NewPhrases("date and time"), [...]string{"2024-02-29T09:30", "1900-01-01T00:00", "9999-12-31T23:59"}},
	{"", words.NewPhrases("zip,postcode,postal,code,pin,otp,邮编,验证码"), [...]string{"123456", "0", "00000000000000000000"}},
	{"number", words.NewPhrases("number,quantity,qty,amount,count,age,price,weight,height,year,数量,金额,年龄,价格"), [...]string{"2", "0", "-99999999999"}},
	{"numeric", words.NewPhrases("digits"), [...]string{"2", "0", "99999999999"}},
	{"decimal", words.NewPhrases("decimal"), [...]string{"2.5", "0", "-99999999999"}},
}

// textFor gives what to type into a field, as a flow writes it, or "" to leave it.
func (c *crawler) textFor(field *screen.Element, how filling) string {
	name := fieldWords(field)
	given := c.variableFor(field)
	text := cmp.Or(c.Texts[appmap.KeyOf(field)], plainText(field, name, sensibly))
	switch isSearch := isForSearch(field); {
	case field.Traits.Has(screen.Password) && (given == "" || how != sensibly || !asksToSignIn(c.page)):
		return "" // a guess could lock the account
	case given != "" && how == sensibly:
		return "${" + given + "}"
	case isSearch && how == sensibly:
		text = cmp.Or(c.Texts[appmap.KeyOf(field)], c.Query, text)
	case isSearch, field.Value == "" && how != sensibly:
		text = plainText(field, name, how)
	case field.Value == "":
	case how == sensibly, ofIdentity.In(name), field.Repeated, utf8.RuneCountInString(field.Value) > longestValueAddedTo, c.host.Secrets().In(field.Value):
		return ""
	default:
		if text = plainText(field, name, how); words.HasLetter(text) || !words.HasDigit(text) {
			text = field.Value + " " + text
		}
	}
	return flow.Literal(text)
}

func plainText(field *screen.Element, name words.Spelled, how filling) string {
	for _, byName := range []bool{false, true} {
		for _, kind := range kindsOfField {
			if byName && kind.names.In(name) && !isForSearch(field) || !byName && kind.accepts != "" && kind.accepts == field.Accepts {
				return kind.texts[how]
			}
		}
	}
	switch {
	case how == withOddSigns:
		return oddSigns
	case how == atLength:
		return strings.Repeat("long-text-", 30)
	case words.HasHan(string(name)):
		return "测试"
	}
	return "test"
}

// variableFor gives the variable that is named as a field is, such as PASSWORD, or "".
func (c *crawler) variableFor(field *screen.Element) string {
	name := fieldWords(field)
	i := slices.IndexFunc(c.options.Variables, func(variable string) bool {
		if field.Traits.Has(screen.Password) {
			return strings.EqualFold(variable, "password")
		}
		return !flow.IsSecretName(variable) && strings.Contains(string(name), string(words.Spell(variable)))
	})
	if i < 0 {
		return ""
	}
	return c.options.Variables[i]
}

// queryFrom gives a word of a row of the app's own, which a search is likely to find.
func queryFrom(label string) string {
	parts := slices.DeleteFunc(words.Split(label), func(part string) bool { return words.HasDigit(part) || !words.HasLetter(part) })
	switch {
	case len(parts) > 1 && words.HasHan(parts[0]) && words.HasHan(parts[1]):
		return parts[0] + parts[1]
	case len(parts) > 0 && len(parts[0]) > 3:
		return parts[0]
	}
	return ""
}
