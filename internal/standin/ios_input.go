package standin

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/artemis/artemis/internal/screen"
)

func (i *IOS) handleActing() {
	a := i.agent
	act := func(pattern string, kind CallKind, action func(request) error, fields ...string) {
		a.handle(pattern, kind, i.alive(needs(action, fields...)))
	}
	tap := func(r request) stroke { return tapAt(pointOf(r.body, "x", "y")) }
	seconds := func(r request) time.Duration {
		return time.Duration(r.body.Get("duration").Float() * float64(time.Second))
	}
	act("POST S/actions", TouchCall, i.actions, "actions")
	act("POST S/wda/tap", TouchCall, func(r request) error { return i.finger(tap(r)) }, "x", "y")
	act("POST S/wda/doubleTap", TouchCall, func(r request) error { return i.finger(tap(r), tap(r)) }, "x", "y")
	act("POST S/wda/touchAndHold", TouchCall, func(r request) error {
		return i.finger(stroke{from: tap(r).from, to: tap(r).to, length: seconds(r)})
	}, "x", "y", "duration")
	act("POST S/wda/dragfromtoforduration", TouchCall, func(r request) error { // the duration is of the press before it moves
		return i.finger(stroke{from: pointOf(r.body, "fromX", "fromY"), to: pointOf(r.body, "toX", "toY"), length: 500 * time.Millisecond})
	}, "fromX", "fromY", "toX", "toY", "duration")
	act("POST S/wda/keys", KeysCall, func(r request) error {
		if !r.body.Get("value").IsArray() {
			return refuse(http.StatusInternalServerError, "unknown error", "-[__NSCFString componentsJoinedByString:]: unrecognized selector sent to instance")
		}
		return i.keys(joined(r.body.Get("value")))
	})
	act("POST S/wda/keyboard/dismiss", KeysCall, i.dismiss)
	act("POST S/wda/pressButton", KeysCall, func(r request) error {
		switch name := r.body.Get("name").String(); strings.ToLower(name) {
		case "home":
			return i.home(r)
		case "volumeup", "volumedown":
			return nil
		default:
			return refuse(http.StatusInternalServerError, "unknown error", "The button '%s' is not supported. The device under test only supports the following buttons: (home, volumeUp, volumeDown)", name)
		}
	})
	i.both("POST /wda/setPasteboard", OtherCall, needs(i.setClipboard, "content"))
	i.both("POST /orientation", OtherCall, needs(func(r request) error {
		wanted := strings.ToUpper(r.body.Get("orientation").String())
		if !slices.Contains([]string{"PORTRAIT", "LANDSCAPE", "UIA_DEVICE_ORIENTATION_LANDSCAPERIGHT"}, wanted) {
			return refuse(http.StatusInternalServerError, "unknown error", "Unable To Rotate Device")
		}
		i.Rotate(wanted != "PORTRAIT")
		return nil
	}))
	a.handle("POST S/element/{element}/click", TouchCall, a.onElement(func(_ request, _ *scene, v *View) (any, error) { return nil, i.tapView(v) }))
	a.handle("POST S/element/{element}/value", KeysCall, a.onElement(i.setValue))
	a.handle("POST S/element/{element}/clear", KeysCall, a.onElement(func(_ request, _ *scene, v *View) (any, error) { return nil, i.setText(v, "") }))
}

func joined(value gjson.Result) (text string) {
	for _, part := range value.Array() {
		text += part.String()
	}
	return text
}

// finger makes strokes, of which one from the left edge goes back.
func (i *IOS) finger(strokes ...stroke) error {
	i.coolOff("waitForIdleTimeout")
	defer i.coolOff("animationCoolOffTimeout")
	if len(strokes) == 1 && strokes[0].from.X < 20 && strokes[0].to.X > i.blank().size().X/2 {
		return i.act(func(s *scene) error {
			locked(&i.mu, func() { i.touches = append(i.touches, Touch{Gesture: strokes[0].gesture(touchSlop)}) })
			if s.active().kind != appWindow {
				return nil
			}
			return i.screens.Press(i.life, "Back")
		})
	}
	return i.perform(1, strokes...)
}

func (i *IOS) tapView(v *View) error { return i.finger(tapAt(screen.Centre(v.Bounds))) }

func (i *IOS) actions(r request) error {
	strokes, keys, err := i.agent.readActions(r, false)
	if err != nil {
		return err
	}
	if keys != "" {
		return i.keys(keys)
	}
	return i.finger(strokes...)
}

func (i *IOS) keys(text string) error {
	err := i.typeKeys(text)
	if errors.Is(err, errNoFocus) {
		return refuse(http.StatusBadRequest, "invalid element state", "Failed to synthesize event: Neither element nor any descendant has keyboard focus.")
	}
	return err
}

func (i *IOS) setValue(r request, s *scene, v *View) (any, error) {
	if r.require("value") != nil && r.require("text") != nil {
		return nil, invalidArgument("Neither 'value' nor 'text' parameter is provided")
	}
	text := cmp.Or(joined(r.body.Get("value")), r.body.Get("text").String())
	if v.Role == screen.Slider {
		if position, _ := strconv.ParseFloat(text, 64); position < 0 || position > 1 {
			return nil, invalidArgument("Value of slider should be in 0..1 range")
		}
		at := v.Bounds.Min.X + int(gjson.Parse(text).Float()*float64(v.Bounds.Dx()-1))
		return nil, i.finger(tapAt(screen.Point{X: at, Y: screen.Centre(v.Bounds).Y}))
	}
	if v != s.focus {
		if err := i.tapView(v); err != nil {
			return nil, err
		}
	}
	return nil, i.keys(text)
}

// dismiss taps one of the named keys. An iPhone has no other way to close its keyboard.
func (i *IOS) dismiss(r request) error {
	s, err := i.look()
	if err != nil || s.window(keyboardWindow) == nil {
		return err
	}
	if slices.ContainsFunc(r.body.Get("keyNames").Array(), func(name gjson.Result) bool { return name.String() == returnKey }) {
		return i.press("Enter")
	}
	return refuse(http.StatusBadRequest, "invalid element state", "Did not know how to dismiss the keyboard. Try to dismiss it in the way supported by your application under test.")
}

func (i *IOS) handleAlerts() {
	onAlert := func(serve func(r request, texts []string, buttons []*View) (any, error)) handler {
		return i.alive(func(r request) (any, error) {
			s, err := i.look()
			if err != nil {
				return nil, err
			}
			alert := cmp.Or(s.window(systemWindow), s.window(dialogWindow))
			if alert == nil {
				return nil, refuse(http.StatusNotFound, "no such alert", "An attempt was made to operate on a modal dialog when one was not open")
			}
			texts, buttons := alert.parts()
			return serve(r, texts, buttons)
		})
	}
	i.both("GET /alert/text", OtherCall, onAlert(func(_ request, texts []string, _ []*View) (any, error) { return strings.Join(texts, "\n"), nil }))
	i.agent.handle("GET S/wda/alert/buttons", OtherCall, onAlert(func(_ request, _ []string, buttons []*View) (any, error) {
		names := []string{}
		for _, button := range buttons {
			names = append(names, button.name())
		}
		return names, nil
	}))
	answer := onAlert(func(r request, _ []string, buttons []*View) (any, error) {
		chosen := when(strings.HasSuffix(r.URL.Path, "accept"), len(buttons)-1)
		if name := r.body.Get("name"); name.Exists() {
			chosen = slices.IndexFunc(buttons, func(button *View) bool { return button.name() == name.String() })
		}
		if chosen < 0 || len(buttons) == 0 {
			return nil, refuse(http.StatusBadRequest, "invalid element state", "Failed to find button with label '%s' for alert", r.body.Get("name"))
		}
		return nil, i.tapView(buttons[chosen])
	})
	i.both("POST /alert/accept", TouchCall, answer)
	i.both("POST /alert/dismiss", TouchCall, answer)
}

// parts gives a dialog's buttons, and the texts outside them.
func (v *View) parts() (texts []string, buttons []*View) {
	if v.takesTaps() {
		return nil, []*View{v}
	}
	texts = when(v.Text != "", []string{v.Text})
	for _, child := range v.Children {
		more, others := child.parts()
		texts, buttons = append(texts, more...), append(buttons, others...)
	}
	return texts, buttons
}
