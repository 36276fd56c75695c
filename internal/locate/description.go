package locate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// query is one way to read a target.
type query struct {
	flow.Target
	name   string      // a description's words for the element: a whole label, or the id of one that has none
	kind   screen.Role // a description's type word, which is a preference
	strict bool        // the type word is more than a preference
	page   string      // the screen that it must be on
	beside *flow.Target

	inDialog   bool // "in the dialog"
	row        *int // "in the second row"
	hasArticle bool
}

// isPlaced reports whether the query says where or which the element is.
func (q query) isPlaced() bool {
	return q.Index != nil || q.In != "" || q.inDialog || q.row != nil || len(q.relations()) > 0
}

var ordinals = map[string]int{
	"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4,
	"sixth": 5, "seventh": 6, "eighth": 7, "ninth": 8, "tenth": 9, "last": -1,
	"一": 0, "二": 1, "三": 2, "四": 3, "五": 4, "六": 5, "七": 6, "八": 7, "九": 8, "十": 9, "最后": -1,
}

type grammar struct {
	page, article, ordinal, quoted, holder, englishJoint, chineseJoint *regexp.Regexp
}

var syntax = sync.OnceValue(func() grammar {
	return grammar{
		page:    regexp.MustCompile(`^(.+?)\s*(?:->|→|－＞|-＞)\s*(.+)$`),
		article: regexp.MustCompile(`^(?i:the|an|a)\s+`),
		ordinal: regexp.MustCompile(`^(?i:(first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last)\s+|(\d+)(?:st|nd|rd|th)\s+` +
			`|第\s*([一二三四五六七八九十]|\d+)\s*[个条项张]?|(最后)一[个条项张]?)`),
		quoted: regexp.MustCompile(`^["“'‘「『](.+)["”'’」』]$`),
		holder: regexp.MustCompile(`(?i)^(?:(?:row|card) (?:of|for|with) )?(.+?)` +
			`(?:\s+(?:row|card|dialog|section|item|page|screen)|(?:所在|这一|那一|这|那|一)?行|卡片|弹窗|对话框|页面|界面|页)?$`),
		englishJoint: regexp.MustCompile(
			`(?i)\s(below|under|above|(?:to the )?left of|(?:to the )?right of|next to|beside|inside|in|of|for|on)\s`),
		chineseJoint: regexp.MustCompile(`(下方|下面|上方|上面|左边|左侧|右边|右侧|前面|后面|旁边|中|里面|里|内)?的`),
	}
})

// readings gives the ways to read a target, the most literal first.
func readings(target flow.Target) []query {
	text := words.Tidy(target.Description)
	base := query{Target: target}
	switch {
	case target.Maestro != nil: // it has rules of its own, and no synonyms or near readings
		return nil
	case target.Description == "":
		return []query{base}
	case text == "":
		return nil
	}
	all := base.related(text)
	if parts := syntax().page.FindStringSubmatch(text); parts != nil {
		on := base
		on.page = parts[1]
		for _, q := range append(base.held(parts[1]), on) {
			all = append(all, q.related(parts[2])...)
		}
	}
	return all
}

// related reads "X", "X below Y", "X in Y" and "Y下方的X".
func (q query) related(text string) []query {
	all := q.named(text)
	join := func(name, joint, other string) {
		if name == "" || other == "" {
			return
		}
		for _, placed := range q.placed(strings.TrimPrefix(strings.ToLower(joint), "to the "), other) {
			all = append(all, placed.named(name)...)
		}
	}
	for from := 0; from < len(text); {
		at := syntax().englishJoint.FindStringSubmatchIndex(text[from:])
		if at == nil {
			break
		}
		join(text[:from+at[0]], text[from+at[2]:from+at[3]], text[from+at[1]:])
		from += at[3]
	}
	for _, at := range syntax().chineseJoint.FindAllStringIndex(text, -1) {
		join(text[at[1]:], strings.TrimSuffix(text[at[0]:at[1]], "的"), text[:at[0]])
	}
	return all
}

func (q query) placed(joint, other string) []query {
	anchor := &flow.Target{Description: other}
	switch joint {
	case "below", "under", "下方", "下面":
		q.Below = anchor
	case "above", "上方", "上面":
		q.Above = anchor
	case "left of", "左边", "左侧", "前面":
		q.LeftOf = anchor
	case "right of", "右边", "右侧", "后面":
		q.RightOf = anchor
	case "next to", "beside", "旁边":
		q.beside = anchor
	default:
		return q.held(other)
	}
	return []query{q}
}

// held reads the words for what holds the element: a page, the dialog, a row by its number, or a row's text.
func (q query) held(holder string) []query {
	literal := q
	literal.In = unquote(holder)
	if bare := strings.TrimSuffix(holder, "上"); namesPage(bare) || isTypeWord(bare, screen.Dialog) {
		holder = bare
	}
	bare := syntax().article.ReplaceAllString(holder, "")
	number, rest, counted := cutOrdinal(bare)
	switch {
	case namesPage(holder):
		q.page = holder
	case isTypeWord(bare, screen.Dialog):
		q.inDialog = true
	case counted && (rest == "" || isTypeWord(rest, screen.Row)):
		q.row = &number
	case holderName(holder) == literal.In:
		return []query{literal}
	default:
		q.In = holderName(holder)
	}
	return []query{literal, q}
}

func isTypeWord(text string, kind screen.Role) bool {
	return slices.ContainsFunc(withoutTypeWord(text), func(t typedName) bool { return t.kind == kind && t.name == "" })
}

// named reads a name whole, then without its article, its ordinal and its type word.
func (q query) named(text string) []query {
	var all []query
	if bare := syntax().article.ReplaceAllString(text, ""); bare != text {
		all, text, q.hasArticle = q.called(text), bare, true
	}
	all = slices.Concat(all, q.called(text), q.typed(text))
	index, rest, counted := cutOrdinal(text)
	// "Last name" is a label, not the last of the names.
	if !counted || rest == "" || q.Index != nil || strings.HasPrefix(strings.ToLower(rest)+" ", "name ") {
		return all
	}
	q.Index = &index
	if mayBeOneLabel := !q.hasArticle && unicode.IsUpper(rune(text[0])) && !words.HasHan(text); !mayBeOneLabel {
		all = append(all, q.called(rest)...)
	}
	return append(all, q.typed(rest)...)
}

// called reads a name as it is, and without its quotes.
func (q query) called(name string) []query {
	bare := q
	q.name, bare.name = name, unquote(name)
	if bare.name == name {
		return []query{q}
	}
	return []query{q, bare}
}

// typed reads a name without its type word.
func (q query) typed(text string) []query {
	var all []query
	for _, t := range withoutTypeWord(text) {
		if t.name != "" || t.standsAlone(q) {
			q.kind, q.strict = t.kind, t.mayBeOneLabel(q)
			all = append(all, q.called(t.name)...)
		}
	}
	return all
}

// cutOrdinal takes "second", "2nd" or "第二个" from the start of a text. The last has the index -1.
func cutOrdinal(text string) (index int, rest string, ok bool) {
	parts := syntax().ordinal.FindStringSubmatch(text)
	if parts == nil {
		return 0, text, false
	}
	word, rest := strings.ToLower(strings.Join(parts[1:], "")), strings.TrimSpace(text[len(parts[0]):])
	index, ok = ordinals[word]
	if n, err := strconv.Atoi(word); err == nil {
		index, ok = n-1, n > 0
	}
	// "第三方" is a word; with no measure word, only "第三行" counts.
	lacksMeasure := words.HasHan(parts[0]) && !strings.ContainsAny(parts[0], "个条项张")
	return index, rest, ok && (!lacksMeasure || rest == "行")
}

func unquote(text string) string { return syntax().quoted.ReplaceAllString(text, "$1") }

// holderName takes "Pears" from "the Pears row", and "登录" from "登录页".
func holderName(text string) string {
	text = syntax().article.ReplaceAllString(strings.TrimSpace(text), "")
	return unquote(syntax().holder.ReplaceAllString(text, "$1"))
}

func namesPage(text string) bool {
	return slices.ContainsFunc([]string{" page", " screen", "页", "页面", "界面"}, func(word string) bool {
		return strings.HasSuffix(strings.ToLower(text), word)
	})
}

// Names gives the labels that a target may stand for, the most literal first.
func Names(target flow.Target) []string {
	var names []string
	if target.Maestro != nil && target.Maestro.Text != "" {
		names = append(names, target.Maestro.Text)
	}
	for _, q := range readings(target) {
		for _, name := range []string{q.name, q.Label, q.Contains} {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
