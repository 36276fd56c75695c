package screen

import (
	"slices"
	"strings"
)

const longestLoadingText = 40

var loadingTexts = []string{"loading", "pleasewait", "加载中", "正在加载", "数据加载中", "努力加载中", "请稍候", "请稍后", "请稍等"}

// Loading gives the signs of loading that show: spinners, skeletons and their words.
func (s *Snapshot) Loading() []*Element {
	var signs []*Element
	for _, e := range s.Elements {
		if e.Visible() && e.IsLoadingSign() {
			signs = append(signs, e)
		}
	}
	return signs
}

// IsLoadingSign reports whether it says that the app is working, with no end in sight.
func (e *Element) IsLoadingSign() bool {
	if e.Role == Spinner || e.Traits.Has(Busy) {
		return true
	}
	return e.Owner == nil && e.Text != "" && len(e.own) > 0 && SaysLoading(e.own[0].Key)
}

// SaysLoading reports whether a label, given by its key, only asks a person to wait.
func SaysLoading(key string) bool {
	if len(key) >= longestLoadingText {
		return false
	}
	bare := strings.TrimRight(key, ".。")
	// "Loading orders…" is a sign; "Loading dock" is not.
	trailsOff := strings.HasSuffix(key, "...")
	return slices.ContainsFunc(loadingTexts, func(text string) bool { return bare == text || trailsOff && strings.HasPrefix(bare, text) })
}

// IsBlank reports whether the screen shows nothing at all.
func (s *Snapshot) IsBlank() bool {
	return len(s.listed) == 0 && !slices.ContainsFunc(s.Elements, func(e *Element) bool { return e.Role == Image && e.Visible() })
}
