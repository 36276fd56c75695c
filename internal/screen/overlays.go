package screen

import (
	"slices"
	"strings"
)

// findDialog takes the declared dialog in front, or else what stands on a dimmed layer.
func (s *Snapshot) findDialog() {
	var scrim, dialogLevel *Element
	for _, e := range s.Elements {
		if !e.Visible() {
			continue
		}
		if e.Role == Dialog {
			if level := firstShowing(e); level != nil && (dialogLevel == nil || !dialogLevel.inFrontOf(level)) {
				s.Dialog, dialogLevel = e, level
			}
		}
		if !e.Traits.Has(Opaque) && s.hides(e) && (scrim == nil || e.inFrontOf(scrim)) {
			scrim = e
		}
	}
	if s.Dialog != nil || scrim == nil || !slices.ContainsFunc(s.sayers, func(e *Element) bool { return e.Cover == scrim }) {
		return
	}
	if sheet := s.sheetOn(scrim); sheet != nil {
		if s.Dialog = sheet; sheet.Role == Group {
			sheet.Role = Dialog
		}
	}
}

// sheetOn gives the container of the first thing that shows in front of a dimmed layer.
func (s *Snapshot) sheetOn(scrim *Element) *Element {
	var first *Element
	for _, e := range s.sayers {
		if e != scrim && e.Visible() && e.inFrontOf(scrim) && e.Shown.Overlaps(scrim.Shown) && (first == nil || first.inFrontOf(e)) {
			first = e
		}
	}
	if first == nil {
		return nil
	}
	if scrim.Holds(first) {
		return scrim
	}
	for first.Parent != nil && !first.Parent.Holds(scrim) {
		first = first.Parent
	}
	return first
}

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
	return len(key) < 32 && slices.Contains(loadingTexts, strings.TrimRight(key, ".。"))
}

// IsBlank reports whether the screen shows nothing at all.
func (s *Snapshot) IsBlank() bool {
	return len(s.listed) == 0 && !slices.ContainsFunc(s.Elements, func(e *Element) bool { return e.Role == Image && e.Visible() })
}
