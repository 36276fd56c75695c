package screen

import "slices"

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
		standsOn := e.Visible() && e.inFrontOf(scrim) && e.Shown.Overlaps(scrim.Shown)
		if standsOn && (first == nil || first.inFrontOf(e)) {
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
