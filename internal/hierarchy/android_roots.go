package hierarchy

import (
	"cmp"
	"slices"

	"github.com/artemis/artemis/internal/screen"
)

const systemUI = "com.android.systemui"

// arrangeWindows tells what each window is, sorts them from back to front and gives the
// package in front. Dumps list windows in no dependable order, so their kind decides.
func (a android) arrangeWindows(windows []*view) (app string) {
	typing := slices.ContainsFunc(windows, func(w *view) bool { return w.find(isFocusedInput) != nil })
	for _, w := range windows {
		panel := w.find(isDialogPanel)
		switch {
		case isKeyboard(w, len(windows)):
			w.Bounds = keysArea(w)
			makeKeyboard(w)
		case a.isSystemBar(w):
			w.lift, w.Role = systemWindow, screen.Bar
			if dropStatus(w, a.whole); a.bareBars {
				w.kids = nil
			}
		case panel == nil && w.app == systemUI && len(windows) > 1:
			w.lift = systemWindow
			if !fills(w.Bounds, a.whole, 50) {
				w.Role = screen.Bar
				dropStatus(w, a.whole)
			}
		case a.floats(w) && panel == nil && len(windows) > 1 && isPassive(w, typing):
			w.lift = dialog
		case a.floats(w):
			makeDialog(w)
		case panel != nil:
			makeDialog(panel)
		}
		if w.find(isModal) != nil {
			w.lift = dialog
		}
		if len(windows) > 1 && !fills(w.Bounds, a.whole, 50) {
			w.Traits |= screen.Opaque | screen.Solid
			w.lift = max(w.lift, bar)
		}
	}
	slices.SortStableFunc(windows, func(a, b *view) int {
		return cmp.Or(cmp.Compare(a.lift, b.lift), cmp.Compare(a.window, b.window))
	})
	for _, w := range windows {
		w.order = 0
		if app == "" || w.lift == level || w.lift == dialog {
			app = cmp.Or(w.app, app)
		}
	}
	return app
}

// barIDs are found in the system's bars, also where the launcher draws them.
var barIDs = []string{"status_bar", "status_bar_container", "navigation_bar_frame", "navigation_inflater",
	"home_handle", "recent_apps", "taskbar_container", "navbuttons_view"}

// isSystemBar reports whether a window is a thin strip of the system's along one edge of the screen.
func (a android) isSystemBar(w *view) bool {
	b, size := w.Bounds, a.whole.Max
	thin := max(size.X, size.Y) / 10
	across := b.Dy() <= thin && b.Dx()*2 > size.X && (b.Min.Y <= 0 || b.Max.Y >= size.Y)
	upright := b.Dx() <= thin && b.Dy()*2 > size.Y && (b.Min.X <= 0 || b.Max.X >= size.X)
	hasBarID := func(v *view) bool { return slices.Contains(barIDs, v.ID) }
	return (across || upright) && (w.app == systemUI || w.find(hasBarID) != nil)
}

// floats reports whether a window is a dialog or popup. An app's own window may stop short
// of the system bars, a notch or the keyboard.
func (a android) floats(w *view) bool {
	b, whole := w.Bounds, a.whole
	if b.Empty() {
		return false
	}
	return b.Min.X > 0 && b.Min.Y > 0 && (b.Max.X < whole.Max.X || b.Max.Y < whole.Max.Y || b.Max == whole.Max && b.Min.X*50 > whole.Dx()) ||
		b.Min.Y*8 > whole.Dy() || b.Dx()*5 < whole.Dx()*4
}

// isPassive reports whether a popup leaves the app usable: a tooltip, a cursor's handle,
// or suggestions for the field that has the focus.
func isPassive(popup *view, typing bool) bool {
	if popup.find((*view).takesTouches) == nil {
		return popup.find(func(v *view) bool { return v.Role == screen.Spinner }) == nil
	}
	return typing && popup.find(func(v *view) bool { return v.Role == screen.List }) != nil &&
		popup.find(func(v *view) bool { return v.Role == screen.Input || v.Role == screen.Button }) == nil
}

func isFocusedInput(v *view) bool { return v.Role == screen.Input && v.Traits.Has(screen.Focused) }

func isModal(v *view) bool { return v.Traits.Has(screen.Modal) }

func isDialogPanel(v *view) bool {
	return len(v.kids) > 0 && !v.Traits.Has(screen.Hidden) && (v.ID == "parentPanel" || v.ID == "grant_dialog")
}

func isKeyboard(w *view, windows int) bool {
	if windows == 1 {
		return false
	}
	frame := w.find(func(v *view) bool { return v.ID == "inputArea" })
	if frame != nil && w.find(func(v *view) bool { return v.ID == "parentPanel" }) != nil {
		return true
	}
	isKeyboardApp := contains(w.app, "inputmethod", "keyboard", "honeyboard", "swiftkey", "baidu.input", "iflytek.input", "wetype")
	return isKeyboardApp && (frame != nil || keysArea(w).Min.Y*3 > w.Bounds.Max.Y)
}

// keysArea is the part of a keyboard's window that it draws in; the window may span the screen.
func keysArea(w *view) screen.Rect {
	var keys screen.Rect
	w.walk(func(v *view) bool {
		if len(v.kids) == 0 && !v.Traits.Has(screen.Hidden) && (v.Text != "" || v.Description != "") {
			keys = keys.Union(v.Bounds)
		}
		return true
	})
	area := w.Bounds
	if frame := w.find(func(v *view) bool { return v.ID == "inputArea" }); frame != nil {
		area.Min.Y = frame.Bounds.Min.Y
	}
	if !keys.Empty() && area.Min.Y*4 < area.Max.Y {
		area.Min.Y = keys.Min.Y
	}
	return area
}
