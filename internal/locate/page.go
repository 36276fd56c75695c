package locate

import (
	"slices"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// OnScreen reports whether the screen goes by a name, such as "Settings" or "登录页".
func (f Finder) OnScreen(s *screen.Snapshot, name string) bool {
	names := append([]string{name, holderName(name)}, f.SynonymsOf(holderName(name))...)
	for _, title := range s.Titles() {
		if slices.ContainsFunc(names, func(name string) bool { return titled(title, name) }) {
			return true
		}
	}
	if slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool { return e.Role == screen.Heading }) {
		return false
	}
	// A form with no heading is named by the button that sends it.
	isForm := slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool { return e.Role == screen.Input })
	return isForm && slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool {
		return e.Role == screen.Button && slices.ContainsFunc(names, func(name string) bool { return words.Same(e.Label(), name) })
	})
}

// titled accepts "Sign in to Shop", "Cart (2)" and "用户登录", but not "Sign in failed" or "退出登录".
func titled(title, name string) bool {
	if !words.Within(title, name) {
		return false
	}
	return words.Same(title, name) || !slices.ContainsFunc(turnsMeaning, func(word string) bool {
		return words.Within(title, word) && !words.Within(name, word)
	})
}

var turnsMeaning = []string{
	"not", "no", "failed", "error", "unavailable", "cannot",
	"失败", "错误", "异常", "退出", "未", "不", "无", "取消",
}
