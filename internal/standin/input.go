package standin

import (
	"errors"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

// Touch is a gesture that reached the glass, in pixels on Android and points on iOS.
type Touch struct {
	device.Gesture
	// Target names the view that takes taps where it began, or is "".
	Target string
}

// Touches gives the gestures since the last ResetCalls.
func (p *Phone) Touches() []Touch {
	return read(&p.mu, func() []Touch { return slices.Clone(p.touches) })
}

var errNoFocus = errors.New("no field has the focus")

// act runs an action on the scene as it is now.
func (p *Phone) act(action func(*scene) error) error {
	p.ui.Lock()
	defer p.ui.Unlock()
	s, err := p.compose()
	if err != nil {
		return err
	}
	err = action(s)
	locked(&p.mu, func() { p.lastAction = time.Now() })
	p.noticeCrash()
	return err
}

// touch gives a gesture, of which perUnit make one of the display's units, to the window beneath it.
func (p *Phone) touch(gesture device.Gesture, perUnit int) error {
	return p.act(func(s *scene) error {
		from, taker := gesture.From.Div(perUnit), s.active()
		for _, w := range s.windows {
			if w.kind > systemWindow && from.In(w.root.Bounds) {
				taker = w
			}
		}
		record, hit := Touch{Gesture: gesture}, taker.root.hit(from)
		if hit != nil {
			record.Target = hit.name()
		}
		tapped := hit != nil && gesture.Kind == device.Tap
		locked(&p.mu, func() {
			p.touches = append(p.touches, record)
			if tapped && taker.kind == systemWindow {
				p.overlay = nil
			}
			if tapped && hit.Role == screen.Input {
				p.keyboardDismissed, p.allSelected = false, false
			}
		})
		switch {
		case taker.kind == systemWindow && record.Target == closeApp && tapped:
			p.stopApp()
		case taker.kind == keyboardWindow && tapped:
			return p.tapKey(s, hit.Description)
		case taker.kind == appWindow, taker.kind == dialogWindow:
			gesture.From, gesture.To = s.toApp(from), s.toApp(gesture.To.Div(perUnit))
			return p.screens.Touch(p.life, gesture)
		}
		return nil
	})
}

func (p *Phone) tapKey(s *scene, key string) error {
	if typed, special := map[string]string{spaceKey: " ", returnKey: "\n", deleteKey: "\b"}[key]; special {
		key = typed
	}
	return p.strike(s, key)
}

// typeKeys types at the end of the focused field. "\b" deletes, and "\n" is Enter.
func (p *Phone) typeKeys(keys string) error {
	return p.act(func(s *scene) error { return p.strike(s, keys) })
}

func (p *Phone) strike(s *scene, keys string) error {
	if s.field == nil {
		return errNoFocus
	}
	text, selected, enter := []rune(s.field.Text), p.now().allSelected, false
	for _, key := range p.surviving(keys) {
		if enter = key == '\n' || key == '\r'; enter {
			break
		}
		if selected {
			text, selected = nil, false
		}
		if key == '\b' || key == 0x7f {
			text = text[:max(0, len(text)-1)]
		} else {
			text = append(text, key)
		}
	}
	if string(text) != s.field.Text {
		if err := p.store(s.field, text); err != nil {
			return err
		}
	}
	if enter {
		return p.pressOn(s, "Enter")
	}
	return nil
}

// surviving gives the characters that a lossy field receives. It loses no deletion.
func (p *Phone) surviving(text string) (kept []rune) {
	every, count := p.now().loseEvery, 0
	for _, r := range text {
		if r >= ' ' && r != 0x7f {
			if count++; every > 0 && count%every == 0 {
				continue
			}
		}
		kept = append(kept, r)
	}
	return kept
}

func (p *Phone) store(field *View, text []rune) error {
	for _, limit := range []int{field.MaxLength, p.now().limit} {
		if limit > 0 && len(text) > limit {
			text = text[:limit]
		}
	}
	locked(&p.mu, func() { p.allSelected = false })
	return p.screens.SetText(p.life, field, string(text))
}

// setText replaces the text of a view of the screen, as an accessibility action does.
func (p *Phone) setText(view *View, text string) error {
	return p.act(func(s *scene) error {
		if s.focus != nil && s.focus.sameAs(view) {
			view = s.field
		}
		return p.store(view, p.surviving(text))
	})
}

func (p *Phone) dismissKeyboard() { locked(&p.mu, func() { p.keyboardDismissed = true }) }

func (p *Phone) press(key string) error {
	return p.act(func(s *scene) error { return p.pressOn(s, key) })
}

func (p *Phone) pressOn(s *scene, key string) error {
	leaves := key == "Back" || key == "Escape"
	if s.window(keyboardWindow) != nil && (leaves || key == "Enter") {
		if p.dismissKeyboard(); leaves {
			return nil
		}
	}
	switch s.active().kind {
	case appWindow, dialogWindow:
		return p.screens.Press(p.life, key)
	case systemWindow:
		if leaves {
			locked(&p.mu, func() { p.overlay = nil })
		}
	}
	return nil
}

// stroke is one contact of a finger.
type stroke struct {
	from, to screen.Point
	length   time.Duration
	rest     time.Duration // without moving, before it lifted
}

// gesture tells what a stroke means, for a finger that may slip by slop and still tap.
func (s stroke) gesture(slop int) device.Gesture {
	g := device.Gesture{Kind: device.Tap, From: s.from}
	moved := s.to.Sub(s.from)
	switch distance := max(moved.X, -moved.X, moved.Y, -moved.Y); {
	case distance > slop:
		g.Kind, g.To, g.Duration = device.Swipe, s.to, s.length-s.rest
		// Below 50 points a second, or after a rest, content is not flung.
		if s.rest >= 40*time.Millisecond || float64(distance)/g.Duration.Seconds() < float64(slop)*50/touchSlop {
			g.Kind = device.Drag
		}
	case s.length >= 400*time.Millisecond:
		g.Kind, g.Duration = device.LongPress, s.length
	}
	return g
}

// touchSlop is how many points a finger may slip and still tap.
const touchSlop = 8

// perform makes the strokes, of which two taps in one place are a double tap.
func (p *Phone) perform(perUnit int, strokes ...stroke) error {
	var gestures []device.Gesture
	for _, s := range strokes {
		gestures = append(gestures, s.gesture(touchSlop*perUnit))
	}
	if len(gestures) == 2 && gestures[0] == gestures[1] && gestures[0].Kind == device.Tap {
		gestures = []device.Gesture{{Kind: device.DoubleTap, From: gestures[0].From}}
	}
	for _, gesture := range gestures {
		if err := p.touch(gesture, perUnit); err != nil {
			return err
		}
	}
	return nil
}
