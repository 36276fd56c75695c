package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

func (a *attempt) set() error {
	target, wanted := *a.task.Target, a.task.Arg
	search := &search{attempt: a}
	var at aimed
	err := a.await(func(s *screen.Snapshot) (err error) {
		if at.Match, err = search.reach(s, target, locate.Choose); err != nil {
			return err
		}
		if isSetTo(at.Element, wanted) {
			// A default may yet give way to a stored setting.
			return a.whenRested(s, thorough)
		}
		if at.Element.Owner != nil {
			at.point, err = search.guard(s, at.Match, target)
		}
		return err
	})
	if err != nil {
		return err
	}
	search.record(at.Match, target)
	a.out.Harmful = mayHarm(at.Element)
	switch control := at.Element.Control(); {
	case isSetTo(at.Element, wanted):
		a.calls.add("already " + wanted)
		a.out.After = a.camera.of(a.now)
		return nil
	case isToggle(control) && (wanted == flow.On || wanted == flow.Off), wanted == flow.On && maySelect(control):
		err = a.tap(at.point)
	case isToggle(control) && control.Role != screen.Radio:
		return failed("The %s can be on or off, not %q.", control, wanted)
	case !control.IsControl() || control.Role == screen.Radio:
		return a.chooseInGroup(at.Element, wanted)
	case (wanted == flow.On || wanted == flow.Off) && control.Role != screen.Picker:
		return failed("%s is a %s, which is neither on nor off.", locate.Name(target), control.Role)
	default:
		err = a.pick(at, wanted)
	}
	if err != nil {
		return err
	}
	return a.awaitSetting(at.Element.Control(), wanted)
}

func isToggle(e *screen.Element) bool { return e.Role.IsToggle() || e.Traits.Has(screen.Checkable) }

// maySelect reports whether a control may be a radio button, which iOS knows only as a button that is selected.
func maySelect(e *screen.Element) bool {
	return e.IsControl() && !e.Role.IsField() && e.Role != screen.Link && words.Harm(e.Label()) == words.None
}

func isSetTo(e *screen.Element, wanted string) bool {
	switch e = e.Control(); {
	case isToggle(e):
		return wanted == flow.On && e.Traits.Has(screen.Checked) || wanted == flow.Off && !e.Traits.Has(screen.Checked)
	case wanted == flow.On && maySelect(e):
		return e.Traits.Has(screen.Selected)
	case e.Role.IsField() && e.Value != "":
		return words.Same(e.Value, wanted)
	}
	return e.IsControl() && slices.ContainsFunc(e.Labels(), func(l screen.Label) bool { return l.Kind < screen.Accessible && l.Key == words.Key(wanted) })
}

// pick opens a picker and taps the option, unless the device can set it directly.
func (a *attempt) pick(at aimed, option string) error {
	if setter, ok := a.device.(device.ValueSetter); ok {
		err := a.act("set the value", func(ctx context.Context) error { return setter.SetValue(ctx, at.Element.Node, option) })
		if !errors.Is(err, device.ErrUnsupported) {
			return err
		}
	}
	if at.Element.Role == screen.Slider {
		return unjudged("This device cannot set the %s. Tap a point of it instead.", at.Element)
	}
	if err := a.tap(at.point); err != nil {
		return err
	}
	recorded := a.last.recorded
	a.last.recorded = nil // the recorded effect is that of the choice, not of the opening
	choice, err := a.aim(flow.Target{Label: option}, locate.Touch)
	if a.last.recorded = recorded; err != nil {
		return err
	}
	return a.tap(choice.point)
}

// chooseInGroup takes the radio button that has the option's name, under the group's caption.
func (a *attempt) chooseInGroup(caption *screen.Element, option string) error {
	if option == flow.On || option == flow.Off {
		return failed("%s is not a switch or a checkbox.", locate.Name(*a.task.Target))
	}
	var radios []*screen.Element
	for holder := caption; holder != nil && len(radios) == 0; holder = holder.Parent {
		radios = slices.DeleteFunc(slices.Clone(holder.Subtree()), func(e *screen.Element) bool {
			return e.Role != screen.Radio || e.Order() < caption.Order() || !a.now.Present(e)
		})
	}
	named := slices.IndexFunc(radios, func(radio *screen.Element) bool {
		return slices.ContainsFunc(radio.Labels(), func(l screen.Label) bool { return l.Key == words.Key(option) })
	})
	if named < 0 {
		return failed("%s is not a picker, and has no radio button %q.", locate.Name(*a.task.Target), option)
	}
	if radios[named].Traits.Has(screen.Checked) {
		return nil
	}
	target, _ := locate.ByPosition(a.now, a.now.Elements, flow.Target{Label: option, Type: string(screen.Radio)}, radios[named])
	at, err := a.aim(target, locate.Touch)
	if err != nil {
		return err
	}
	if err := a.tap(at.point); err != nil {
		return err
	}
	return a.awaitSetting(at.Element, flow.On)
}

// awaitSetting waits for the control to show the setting once the app has finished, since
// an app may show it at once and take it back when its request fails or a timer runs out.
func (a *attempt) awaitSetting(control *screen.Element, wanted string) error {
	return a.await(func(s *screen.Snapshot) error {
		c := brisk
		if s.Activity != nil { // the timer that would take it back can be seen
			c = thorough
		}
		if err := a.whenRested(s, c); err != nil {
			return err
		}
		now := a.sameField(s, control)
		if now != nil && wanted == flow.On && isToggle(control) && !isToggle(now.Control()) && control.Inside(screen.Dialog) != nil {
			now = nil // the dialog has closed, and this is the row that shows the choice
		}
		switch {
		case now != nil && isSetTo(now, wanted):
			return nil
		case s.CutOff:
		case now == nil && !control.Role.IsField():
			return failed("The %s has gone, and was never shown to be %s.", control, wanted)
		case now == nil || !s.Present(now) && s.Dialog != nil:
			// The choice led on, to another screen or a question; the next step says what should be there.
			a.note("The %s left the screen before its setting could be read back.", control)
			return a.whenRested(s, thorough)
		}
		return waiting("the setting to show", func() *failure {
			if now == nil {
				return unjudged("The %s could not be read back.", control)
			}
			return appFault("The %s is %q, not %q.", now, now.Content(), wanted)
		})
	})
}
