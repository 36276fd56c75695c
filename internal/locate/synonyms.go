package locate

import (
	"slices"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// builtInSynonyms holds only words that no app would put on two different controls.
var builtInSynonyms = [][]string{
	{"sign in", "log in", "log on"},
	{"sign out", "log out", "log off"},
	{"sign up", "register", "create account"},
	{"email", "e-mail", "email address", "e-mail address"},
	{"phone", "phone number", "mobile number"},
	{"postcode", "postal code", "zip code"},
	{"settings", "preferences"},
	{"cart", "basket", "shopping cart"},
	{"用户名", "账号", "帐号", "账户", "帐户", "账户名", "登录名"},
	{"登录", "登陆", "登入", "立即登录"},
	{"退出登录", "登出"},
	{"注册", "立即注册"},
	{"密码", "登录密码"},
	{"手机号", "手机号码", "电话号码"},
	{"邮箱", "电子邮箱", "电子邮件", "邮箱地址"},
	{"确定", "确认"},
	{"搜索", "搜一搜"},
	{"设置", "设定"},
	{"首页", "主页"},
	{"我的", "个人中心"},
}

// prompts are how a placeholder asks for the thing that it names.
var prompts = []string{"Enter ", "Enter your ", "Your ", "请输入", "请填写", "请选择", "输入", "请输入您的"}

// SynonymsOf gives the labels that are listed as meaning the same as a name.
func (f Finder) SynonymsOf(name string) []string {
	var others []string
	for _, group := range slices.Concat(f.Synonyms, builtInSynonyms) {
		if slices.ContainsFunc(group, func(word string) bool { return words.Same(word, name) }) {
			others = append(others, keep(group, func(word string) bool { return !words.Same(word, name) })...)
		}
	}
	return others
}

// FindSynonym gives the element that a listed synonym of a description names, when it is
// the only one. It is for a description that Find missed.
func (f Finder) FindSynonym(s *screen.Snapshot, target flow.Target, purpose Purpose) Result {
	var found Result
	for _, q := range readings(target) {
		if q.name == "" {
			continue
		}
		names := f.SynonymsOf(q.name)
		if purpose == Fill || q.kind.IsField() {
			for _, name := range append([]string{q.name}, names...) {
				for _, prompt := range prompts {
					names = append(names, prompt+name)
				}
			}
		}
		for _, name := range names {
			q.name = name
			for _, m := range f.search(s, s.Elements, q, purpose) {
				known := slices.ContainsFunc(found.Matches, func(other Match) bool { return other.Element == m.Element })
				if !known && s.Present(m.Element) && (m.Element.Owner != nil || purpose == Read) {
					found = Result{Matches: append(found.Matches, m), Synonym: name, Positional: q.Index != nil}
				}
			}
		}
	}
	if len(found.Matches) != 1 {
		return Result{}
	}
	return found
}
