package engine

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// hands is what the engine has done that a tree may not show.
type hands struct {
	touched *screen.Element // by the last tap
	edited  *screen.Element // the field that was last typed into
	typed   string          // what it was left holding
}

// edit carries out Append and Erase, as an input of all that the field is then to hold.
// So they work at the field's end wherever its cursor is, and are read back like any text.
func (a *attempt) edit() error {
	field, err := a.focusField()
	if err != nil {
		return err
	}
	held, known := a.heldBy(field)
	count, _ := strconv.Atoi(a.task.Arg)
	switch letters := []rune(held); {
	case a.task.Action == flow.Erase && (a.task.Arg == "" || count >= len(letters)):
		a.task.Arg = ""
	case !known:
		return unjudged("The %s hides what it holds, so that cannot be changed in part. Erase all of it first.", field)
	case a.task.Action == flow.Erase:
		a.task.Arg = string(letters[:len(letters)-count])
	default:
		a.task.Arg = held + a.task.Arg
	}
	if a.task.Arg == held {
		return nil
	}
	return a.fill(field)
}

// heldBy gives a field's text. Of a password that shows as dots, that is known only if we typed it.
func (a *attempt) heldBy(field *screen.Element) (text string, known bool) {
	if field.Value == "" || !field.Traits.Has(screen.Password) || strings.Trim(field.Value, "•●*·") != "" {
		return field.Value, true
	}
	if a.edited != nil && a.now.Twin(a.edited) == field && utf8.RuneCountInString(a.typed) == utf8.RuneCountInString(field.Value) {
		return a.typed, true
	}
	return field.Value, false
}

// focused gives the field that the keyboard would type into, or nil. Where the platform does
// not say, it is the one that was just tapped, or else the only one there is.
func (a *attempt) focused(s *screen.Snapshot) *screen.Element {
	if field := s.Focused(); field != nil || s.Keyboard == nil {
		return field
	}
	fieldsIn := func(elements []*screen.Element) []*screen.Element {
		return slices.DeleteFunc(slices.Clone(elements), func(e *screen.Element) bool { return e.Role != screen.Input || !s.Present(e) })
	}
	fields := fieldsIn(s.Elements)
	if a.touched != nil && len(fields) > 1 {
		if twin := s.Twin(a.touched); twin != nil {
			fields = fieldsIn(twin.Subtree())
		}
	}
	if len(fields) != 1 {
		return nil
	}
	return fields[0]
}
