package locate

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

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
	{screen.Input, []string{"input field", "input box", "text field", "text box", "text area", "textbox", "field", "input", "box", "bar"}},
	{screen.Input, []string{"输入框", "文本框", "编辑框", "字段", "框", "栏"}},
	{screen.Tab, []string{"tab", "标签页", "选项卡", "页签", "标签"}},
	{screen.Link, []string{"link", "链接"}},
	{screen.Heading, []string{"heading", "title", "标题"}},
	{screen.Image, []string{"image", "picture", "图片"}},
	{screen.Button, []string{"menu item", "button", "icon", "option", "item", "entry", "menu"}},
	{screen.Button, []string{"按钮", "按键", "图标", "菜单项", "选项", "菜单", "入口"}},
	{screen.Row, []string{"list item", "row", "cell", "card", "item", "entry", "列表项", "卡片", "行"}},
	{screen.Text, []string{"text", "label", "message", "文本", "文字", "提示"}},
}

// vagueWords name no role by themselves: "the menu" is not whichever button there is.
var vagueWords = []string{"menu", "menu item", "option", "bar", "label", "菜单", "菜单项", "选项", "入口", "栏", "标签"}

// verbs make a label of their own with a type word: "Add card" is not the card "Add".
var verbs = []string{
	"add", "new", "create", "edit", "change", "copy", "share", "send", "save", "open", "close", "clear", "delete", "remove", "upload",
	"添加", "新建", "编辑", "修改", "复制", "分享", "发送", "保存", "打开", "关闭", "清除", "删除", "移除", "上传",
}

// typedName is a name and the type word that stood with it.
type typedName struct {
	kind screen.Role
	word string
	name string // "" when the type word stood alone
}

func withoutTypeWord(text string) []typedName {
	var found []typedName
	for _, group := range typeWords {
		for _, word := range group.words {
			if name, ok := cutTypeWord(text, word); ok {
				found = append(found, typedName{group.role, word, name})
			}
		}
	}
	return found
}

// cutTypeWord takes the word from the end of a text, or from before a name in quotes.
func cutTypeWord(text, word string) (name string, ok bool) {
	cut := len(text) - len(word)
	if cut < 0 {
		return "", false
	}
	if before := text[:cut]; strings.EqualFold(text[cut:], word) {
		standsApart := before == "" || strings.HasSuffix(before, " ") || words.HasHan(text)
		return strings.TrimSpace(before), standsApart
	}
	after := strings.TrimSpace(text[len(word):])
	return after, strings.EqualFold(text[:len(word)], word) && syntax().quoted.MatchString(after)
}

// standsAlone reports whether the type word means any element of its kind. A bare "Switch" or
// "Message" is a label that is missing; an article, an ordinal or a place makes it a type.
func (t typedName) standsAlone(q query) bool {
	switch {
	case slices.Contains(vagueWords, t.word):
		return false
	case t.word == "item" || t.word == "entry":
		return t.kind == screen.Row && q.isPlaced()
	case t.word == "icon" || t.word == "图标":
		return q.isPlaced()
	}
	hasNoArticles := words.HasHan(t.word) && (t.kind.IsField() || t.kind == screen.Button || t.kind == screen.Dialog)
	return q.isPlaced() || q.hasArticle || hasNoArticles
}

// mayBeOneLabel reports whether name and type word read as a command, such as "Copy link".
func (t typedName) mayBeOneLabel(q query) bool {
	return t.kind != screen.Button && !t.kind.IsField() && !q.hasArticle && slices.Contains(verbs, strings.ToLower(t.name))
}

// Is reports whether an element is of a type. Platforms draw the same setting as a switch
// or a checkbox, and the same button as a row, so those count as one.
func Is(e *screen.Element, role screen.Role) bool {
	switch role {
	case screen.Switch, screen.Checkbox:
		return e.Role == screen.Switch || e.Role == screen.Checkbox
	case screen.Button:
		return e.Role == role || e.Role == screen.Row && e.IsControl()
	case screen.Text:
		return e.Role == role && e.Owner == nil || e.Role == screen.Heading
	case screen.Row:
		return e.IsRow()
	case screen.Image:
		return e.Node.Role == role
	}
	return e.Role == role
}

// ofKind applies a description's type word, which is a preference when it stands with a name.
func (q query) ofKind(s *screen.Snapshot, matches []Match, purpose Purpose) []Match {
	if q.kind == "" {
		return matches
	}
	exact := keep(matches, func(m Match) bool { return Is(m.Element, q.kind) && s.Present(m.Aim) })
	switch {
	case q.strict && q.kind == screen.Row:
		return nil
	case len(exact) > 0 || q.name == "" || q.strict:
		return exact
	}
	return keep(matches, func(m Match) bool { return passesFor(m.Element, q.kind, purpose) })
}

// passesFor allows for apps that do not mark their controls as people name them: any control
// but a text field will do for "button", and for a touch so will plain text.
func passesFor(e *screen.Element, kind screen.Role, purpose Purpose) bool {
	switch {
	case kind == screen.Dialog:
		return e.Inside(screen.Dialog) != nil
	case !kind.IsControl():
		return true
	case !kind.IsField() && e.Role == screen.Input:
		return false
	case purpose == Check:
		return e.Owner != nil && kind.IsField() == e.Owner.Role.IsField()
	}
	return e.Owner != nil || e.Inside(screen.Heading) == nil
}
