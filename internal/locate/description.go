package locate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// query is one way to read a target.
type query struct {
	flow.Target
	name   string      // a description's words for the element: a whole label, or the id of one that has none
	kind   screen.Role // a description's type word, which is a preference
	page   string      // the screen that it must be on
	beside *flow.Target
}

// typeWords are tried in order, so a word comes before any that it ends with.
var typeWords = []struct {
	role  screen.Role
	words []string
}{
	{screen.Radio, []string{"radio button", "radio", "单选按钮", "单选框"}},
	{screen.Switch, []string{"toggle switch", "toggle button", "switch", "toggle", "开关按钮", "开关"}},
	{screen.Checkbox, []string{"check box", "checkbox", "tick box", "复选框", "勾选框", "多选框"}},
	{screen.Picker, []string{"drop-down", "dropdown", "picker", "selector", "下拉框", "下拉列表", "下拉菜单", "选择器", "选择框"}},
	{screen.Slider, []string{"slider", "滑块"}},
	{screen.Dialog, []string{"dialog", "popup", "alert", "对话框", "弹窗", "弹框"}},
	{screen.Input, []string{"input field", "input box", "text field", "text box", "text area", "textbox", "field", "input", "box", "bar", "输入框", "文本框", "编辑框", "字段", "框", "栏"}},
	{screen.Tab, []string{"tab", "标签页", "选项卡", "页签", "标签"}},
	{screen.Link, []string{"link", "链接"}},
	{screen.Heading, []string{"heading", "title", "标题"}},
	{screen.Image, []string{"image", "picture", "图片"}},
	{screen.Row, []string{"list item", "row", "cell", "card", "列表项", "卡片", "行"}},
	{screen.Button, []string{"menu item", "button", "icon", "option", "item", "entry", "menu", "按钮", "按键", "图标", "菜单项", "选项", "菜单", "入口"}},
	{screen.Text, []string{"text", "label", "message", "文本", "文字", "提示"}},
}

var ordinals = map[string]int{
	"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "sixth": 5, "seventh": 6, "eighth": 7, "ninth": 8, "tenth": 9, "last": -1,
	"一": 0, "二": 1, "三": 2, "四": 3, "五": 4, "六": 5, "七": 6, "八": 7, "九": 8, "十": 9, "最后": -1,
}

type grammar struct {
	page, article, ordinal, quoted, holder, englishJoint, chineseJoint *regexp.Regexp
}

var syntax = sync.OnceValue(func() grammar {
	return grammar{
		page:    regexp.MustCompile(`^(.+?)\s*(?:->|→|－＞|-＞)\s*(.+)$`),
		article: regexp.MustCompile(`^(?i:the|an|a)\s+`),
		ordinal: regexp.MustCompile(`^(?i:(first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|last)\s+|(\d+)(?:st|nd|rd|th)\s+|第([一二三四五六七八九十]|\d+)[个条项张]|(最后)一[个条项张])`),
		quoted:  regexp.MustCompile(`^["“'‘「『](.+)["”'’」』]$`),
		holder:  regexp.MustCompile(`(?i)^(?:(?:row|card) (?:of|for|with) )?(.+?)(?:\s+(?:row|card|dialog|section|item|page|screen)|(?:所在|这一|那一|这|那|一)?行|卡片|弹窗|对话框|页面|界面|页)?$`),
		englishJoint: regexp.MustCompile(
			`(?i)\s(below|under|above|(?:to the )?left of|(?:to the )?right of|next to|beside|inside|in|of|for|on)\s`),
		chineseJoint: regexp.MustCompile(`(下方|下面|上方|上面|左边|左侧|右边|右侧|旁边|中|里面|里|内)?的`),
	}
})

// readings gives the ways to read a target, the most literal first.
func readings(target flow.Target) []query {
	text := words.Tidy(target.Description)
	base := query{Target: target}
	if text == "" {
		return []query{base}
	}
	all := base.related(text)
	if parts := syntax().page.FindStringSubmatch(text); parts != nil {
		within, on := base, base
		within.In, on.page = holderName(parts[1]), parts[1]
		all = slices.Concat(all, within.related(parts[2]), on.related(parts[2]))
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
	case "left of", "左边", "左侧":
		q.LeftOf = anchor
	case "right of", "右边", "右侧":
		q.RightOf = anchor
	case "next to", "beside", "旁边":
		q.beside = anchor
	default:
		whole, trimmed, on := q, q, q
		whole.In, trimmed.In, on.page = unquote(other), holderName(other), other
		if namesPage(other) {
			return []query{whole, trimmed, on}
		}
		return []query{whole, trimmed}
	}
	return []query{q}
}

// named reads a name whole, then without its article, its ordinal and its type word.
func (q query) named(text string) []query {
	var all []query
	add := func(q query, name string) {
		q.name = name
		all = append(all, q)
		if bare := unquote(name); bare != name {
			q.name = bare
			all = append(all, q)
		}
	}
	addTyped := func(q query, text string) {
		add(q, text)
		for _, typed := range withoutTypeWord(text) {
			q.kind = typed.kind
			add(q, typed.name)
		}
	}
	if bare := syntax().article.ReplaceAllString(text, ""); bare != text {
		add(q, text)
		text = bare
	}
	addTyped(q, text)
	if parts := syntax().ordinal.FindStringSubmatch(text); parts != nil && q.Index == nil {
		word := strings.ToLower(strings.Join(parts[1:], ""))
		index, known := ordinals[word]
		if n, err := strconv.Atoi(word); err == nil && n > 0 {
			index, known = n-1, true
		}
		if known {
			q.Index = &index
			addTyped(q, text[len(parts[0]):])
		}
	}
	return all
}

type typedName struct {
	kind screen.Role
	name string // "" when the type word stood alone
}

func withoutTypeWord(text string) []typedName {
	var found []typedName
	for _, group := range typeWords {
		for _, word := range group.words {
			cut := len(text) - len(word)
			if cut < 0 {
				continue
			}
			before, after := text[:cut], text[len(word):]
			standsApart := cut == 0 || words.HasHan(word) || strings.HasSuffix(before, " ") || words.HasHan(before)
			if strings.EqualFold(text[cut:], word) && standsApart {
				found = append(found, typedName{group.role, strings.TrimSpace(before)})
			} else if strings.EqualFold(text[:len(word)], word) && syntax().quoted.MatchString(strings.TrimSpace(after)) {
				found = append(found, typedName{group.role, strings.TrimSpace(after)})
			}
		}
	}
	return found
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
	for _, q := range readings(target) {
		for _, name := range []string{q.name, q.Label, q.Contains} {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
