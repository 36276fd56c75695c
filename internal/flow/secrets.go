package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

var (
	nameWords  = words.Regexp(`[A-Z]?[a-z]+|[A-Z]+`)
	acronymEnd = words.Regexp(`([A-Z])([A-Z][a-z]{2})`)
	secretWord = words.Regexp(`^(?:pass|pw|pin|pincode|otp|keys?|(?:db|user|admin)pass|(?:api|app|access|auth|private|secret|ssh|licen[cs]e|signing|master)key)$` +
		`|passw(?:or)?d|passcode|passphrase|(?:pwd|tokens?|secrets?|credentials?)$`)
	secretHan = words.Regexp(`密码|密碼|口令|令牌|[密秘私]钥`)
)

// IsSecretName reports whether a variable is named like a password, token, secret or key.
func IsSecretName(name string) bool {
	return secretHan().MatchString(name) ||
		slices.ContainsFunc(nameWords().FindAllString(acronymEnd().ReplaceAllString(name, "${1}_$2"), -1), func(word string) bool {
			return secretWord().MatchString(strings.ToLower(word))
		})
}

const (
	secretEn = `(?:pass(?:word|wd|code|phrase)|pwd|pin(?: code| number)?|token|secret(?: key)?|api[ _-]?key)`
	secretZh = `(?:密码|密碼|口令|令牌|[密秘]钥|\b(?:pin|token)码?)`
	anyQuote = `["'“”‘’「」]?`
)

// speaksOfSecret spares most sentences the patterns below, each of which needs such a word.
var speaksOfSecret = words.Regexp(`(?i)` + secretEn + `|` + secretZh)

// What stands before or after a value that a sentence gives as a secret.
var (
	namedBefore = words.Regexp(`(?i)\b` + secretEn + anyQuote + `(?: (?:field|box|input))?(?:,? (?:is|of|as|to|with|type|enter)\s+|\s*[:=：]\s*|\s+|\s*\()$`)
	givenBefore = words.Regexp(`(?i)(?:\b(?:with|using|and|enter|type|use) (?:(?:the|my|a) )?(?:\w+ )?` + secretEn + `\s+|\b` + secretEn + `\s*[:=：]\s*|` +
		`\b(?:set|change|reset|fill(?: in)?) (?:\w+ ){0,2}` + secretEn + `(?: field)? (?:to|with) )$`)
	givenBeforeZh = words.Regexp(`(?i)` + secretZh + anyQuote + `(?:输入框|框|栏)?[中里内处]?\s*(?:输入|填写|填入|填|(?:设置?|修?改|重置)[为成]|[为是])?\s*[:=：]?\s*$`)
	changedBefore = words.Regexp(`(?i)\b` + secretEn + ` from (?:\S+ to )?$`)
	namedAfter    = words.Regexp(`(?i)^\s+(?:into|in|as|for) (?:(?:the|my|a|both) )?` + anyQuote + `(?:(?:new|old|current|confirm\w*|repeat|login|account|payment|api|access|auth) )?` + secretEn + `\b` +
		`|^\s*(?:输入|填入|填写)?(?:到|至|作为|进)` + anyQuote + `\p{Han}{0,2}` + secretZh)
	typedBefore = words.Regexp(`(?i)(?:\b(?:type|enter|input|put|paste|use|and)\s+|\p{Han}\s*)$`)

	bareValue = words.Regexp(`[^\s\p{Han}，。；：、！？（）"“”‘’「」]+`)
	// ordinaryWord follows or precedes "password" in sentences that give none.
	ordinaryWord = words.Regexp(`(?i)^(?:` + secretEn + `|an?|the|my|your|it|this|that|which|and|or|then|but|if|when|to|in|into|on|at|of|for|from|with|as|is|are|was|has|should|must|` +
		`again|twice|below|above|fields?|box(?:es)?|inputs?|button|link|page|screen|form|dialog|tab|settings?|options?|reset|recovery|manager|hint|strength|rules|policy|` +
		`login|sign-in|code|number|key|confirmation|visibility|empty|blank|hidden|visible|shown|required|something|anything|nothing|text|match(?:es)?)$`)
	onlyVariable = words.Regexp(`^\$\{[\pL\d_]+\}$`)
)

// HidePasswords replaces the values that a sentence gives as a password, PIN, token or
// secret by ${PASSWORD_1} and so on, so that they reach no prompt, lock or log.
// The values may themselves use variables.
func HidePasswords(sentence string) (template string, values []Variable) {
	if !speaksOfSecret().MatchString(sentence) {
		return sentence, nil
	}
	candidates := valueSpans(sentence)
	names, number := map[string]string{}, 0
	for _, c := range candidates {
		value := sentence[c.value.start:c.value.end]
		if names[value] != "" || value == "" || onlyVariable().MatchString(value) || !c.isSecret(sentence) {
			continue
		}
		for names[value] == "" || strings.Contains(sentence, "${"+names[value]+"}") {
			number++
			names[value] = fmt.Sprintf("PASSWORD_%d", number)
		}
		values = append(values, Variable{Name: names[value], Value: value})
	}
	var out strings.Builder
	done := 0
	for _, c := range candidates {
		value := sentence[c.value.start:c.value.end]
		// A secret is hidden wherever else the sentence has it, unless it is just a word there.
		if name := names[value]; name != "" && (c.whole != c.value || !ordinaryWord().MatchString(value)) {
			out.WriteString(sentence[done:c.value.start] + "${" + name + "}")
			done = c.value.end
		}
	}
	return out.String() + sentence[done:], values
}

// candidate is a quotation or a bare word. whole has the quote marks, and value does not.
type candidate struct{ whole, value span }

var gluedKey = words.Regexp(`(?i)^` + secretEn + `[:=]`)

func valueSpans(sentence string) []candidate {
	quotes, _ := findQuotes(sentence)
	var all []candidate
	from := 0
	for _, q := range append(quotes, span{len(sentence), len(sentence)}) {
		for _, at := range bareValue().FindAllStringIndex(sentence[from:q.start], -1) {
			word := span{from + at[0], from + at[1]}
			word.end = word.start + len(withoutEnding(sentence[:word.start], sentence[word.start:word.end]))
			word.start += len(gluedKey().FindString(sentence[word.start:word.end]))
			word.start = word.end - len(strings.TrimLeft(sentence[word.start:word.end], ":="))
			all = append(all, candidate{word, word})
		}
		if inner, quoted := unquote(sentence[q.start:q.end]); quoted {
			start := q.start + len(string([]rune(sentence[q.start:q.end])[0]))
			all = append(all, candidate{q, span{start, start + len(inner)}})
		}
		from = q.end
	}
	return all
}

// withoutEnding drops the punctuation that belongs to the sentence and not to its word: that
// after a variable, and a bracket that closes one opened before the word.
func withoutEnding(before, word string) string {
	if bare := strings.TrimRight(word, ".,;:!?)]"); onlyVariable().MatchString(bare) {
		return bare
	}
	word = strings.TrimRight(word, ".,;:")
	for _, pair := range []string{"()", "[]"} {
		opening, closing := pair[:1], pair[1:]
		if strings.Count(before, opening) > strings.Count(before, closing) && strings.Count(word, closing) > strings.Count(word, opening) {
			word = strings.TrimSuffix(word, closing)
		}
	}
	return word
}

func (c candidate) isSecret(sentence string) bool {
	const reach = 120 // bytes, more than any of the patterns spans
	before, after := sentence[max(0, c.whole.start-reach):c.whole.start], sentence[c.whole.end:min(len(sentence), c.whole.end+reach)]
	value := sentence[c.value.start:c.value.end]
	named := namedBefore().MatchString(before) || changedBefore().MatchString(before)
	given := givenBefore().MatchString(before) || givenBeforeZh().MatchString(before)
	switch {
	case c.whole != c.value, strings.ContainsAny(value, "0123456789!@#$%^&*_+"):
		return named || given || namedAfter().MatchString(after)
	case ordinaryWord().MatchString(value):
		return false
	}
	return given || typedBefore().MatchString(before) && namedAfter().MatchString(after)
}
