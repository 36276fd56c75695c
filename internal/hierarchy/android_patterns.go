package hierarchy

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
)

// recognisePatterns knows the widgets that Android reports as plain layouts, by their ids and shape.
func (a android) recognisePatterns(v *view, c class) {
	if len(v.kids) == 0 {
		return
	}
	markTabs(v, c.kind == tabStrip)
	switch {
	case v.Role == screen.List:
		a.markRows(v, c.kind == adapter)
	case c.kind == drawerHolder:
		markOpenDrawer(v)
	case v.Role == screen.Bar || v.Role == "" && a.isToolbar(v):
		v.Role = screen.Bar
		if v.Bounds.Min.Y*2 < a.whole.Dy() {
			markBarTitle(v)
		}
	case v.Role == "":
		markSnackbar(v)
		markBottomSheet(v)
	}
}

// adoptComposeRole undoes Compose's way of giving a role, which is an inert child of that class.
func adoptComposeRole(v *view) {
	if v.Class != "android.view.View" || len(v.kids) == 0 || !v.Traits.Has(screen.Clickable|screen.Checkable|screen.Selected|screen.Disabled) {
		return
	}
	last := v.kids[len(v.kids)-1]
	if last.Role.IsControl() && last.Role != screen.Input && len(last.kids) == 0 && !last.Traits.Has(screen.Clickable|screen.Checked) &&
		last.Text == "" && last.Description == "" && last.ID == "" && fills(last.Bounds, v.Bounds, 50) {
		v.Role, v.kids = last.Role, v.kids[:len(v.kids)-1]
	}
}

func isFlutterTab(description string) bool {
	last := description[strings.LastIndexByte(description, '\n')+1:]
	return strings.HasPrefix(last, "Tab ") && strings.Contains(last, " of ") ||
		strings.HasPrefix(last, "第 ") && strings.Contains(last, " 个标签")
}

func isDialogTitle(v *view) bool {
	return v.Text != "" && (v.ID == "alertTitle" || v.ID == "dialog_title" || v.ID == "md_title")
}

func (a android) markRows(list *view, takesTaps bool) {
	takesTaps = takesTaps && list.Traits.Has(screen.Clickable)
	list.Traits &^= screen.Clickable | screen.LongClickable
	for _, row := range list.kids {
		if row.Role != "" || fills(row.Bounds, a.whole, 60) && fills(row.Bounds, list.Bounds, 95) && len(row.kids) > 1 {
			continue // a control, or a page of a pager
		}
		if takesTaps && row.find((*view).takesTouches) == nil {
			row.Traits |= screen.Clickable
		}
		if len(row.kids) > 0 || row.Traits.Has(screen.Clickable) {
			row.Role = screen.Row
		}
	}
}

// markTabs knows a strip of tabs by the habit of Material and Compose:
// one item of a line is selected, and it alone takes no tap.
func markTabs(strip *view, certain bool) {
	if !certain {
		chosen := 0
		for _, kid := range strip.kids {
			inert := !kid.Traits.Has(screen.Clickable)
			if inert {
				chosen++
			}
			if inert != kid.Traits.Has(screen.Selected) || !screen.SameLine(kid.Bounds, strip.kids[0].Bounds) || len(kid.kids) == 0 {
				return
			}
		}
		if chosen != 1 || len(strip.kids) < 2 {
			return
		}
	}
	for _, kid := range strip.kids {
		if !kid.Role.IsField() {
			kid.Role = screen.Tab
		}
	}
}

func (a android) isToolbar(v *view) bool {
	if v.Bounds.Dy()*2 > v.Bounds.Dx() || v.Bounds.Dx()*2 < a.whole.Dx() {
		return false
	}
	id := strings.ReplaceAll(strings.ToLower(v.ID), "_", "")
	if hasSuffix(id, "toolbar", "actionbar", "titlebar", "topappbar", "tabbar", "bottomnav", "bottomnavigation", "bottomnavigationview") {
		return v.find(func(d *view) bool { return d.Role == screen.Bar }) == nil
	}
	return v.Class == "android.view.ViewGroup" && slices.ContainsFunc(v.kids, func(kid *view) bool {
		return kid.Description == "Navigate up" || kid.Description == "转到上一层级" ||
			strings.HasSuffix(kid.Class, "LinearLayoutCompat") && kid.Bounds.Max.X >= v.Bounds.Max.X && v.Bounds.Min.Y*8 < a.whole.Dy()
	})
}

// markBarTitle takes the first text of a bar that belongs to no control.
func markBarTitle(bar *view) {
	var title *view
	bar.walk(func(v *view) bool {
		if title != nil || v != bar && v.takesTouches() {
			return false
		}
		if v.showsText() {
			title = v
		}
		return true
	})
	if title != nil && title != bar {
		title.Role, title.isTitle = screen.Heading, true
	}
}

// markSnackbar gives the role to the outermost layout that holds nothing else.
func markSnackbar(v *view) {
	only := v.kids[0]
	switch {
	case slices.ContainsFunc(v.kids, func(kid *view) bool { return kid.ID == "snackbar_text" }):
	case len(v.kids) == 1 && only.Role == screen.Toast && fills(only.Bounds, v.Bounds, 60):
		only.Role = ""
		only.Traits &^= screen.Clickable
	default:
		return
	}
	v.Role = screen.Toast
	v.Traits &^= screen.Clickable
}

// markBottomSheet knows the modal kind of sheet, which has a scrim beside it.
func markBottomSheet(v *view) {
	if !slices.ContainsFunc(v.kids, func(kid *view) bool { return kid.ID == "touch_outside" }) {
		return
	}
	for _, kid := range v.kids {
		if kid.ID == "design_bottom_sheet" {
			makeDialog(kid)
		}
	}
}

// markOpenDrawer finds a panel at one side of a drawer layout. A closed one is absent or off screen.
func markOpenDrawer(layout *view) {
	all := layout.Bounds
	for _, kid := range layout.kids {
		shown := kid.Bounds.Intersect(all)
		atOneSide := (shown.Min.X == all.Min.X) != (shown.Max.X == all.Max.X)
		if atOneSide && len(kid.kids) > 0 && shown.Dy()*4 >= all.Dy()*3 && shown.Dx()*5 >= all.Dx() && shown.Dx()*100 <= all.Dx()*93 {
			makeDialog(kid)
		}
	}
}
