package standin

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

func (u *automator) handleActing() {
	a := u.android
	u.handle("POST S/actions", TouchCall, needs(u.actions, "actions"))
	u.handle("POST S/appium/gestures/click", TouchCall, u.tapping(1, 0))
	u.handle("POST S/appium/gestures/double_click", TouchCall, u.tapping(2, 0))
	u.handle("POST S/appium/gestures/long_click", TouchCall, u.tapping(1, 600))
	u.handle("POST S/appium/gestures/drag", TouchCall, needs(u.drag, "start", "end"))
	u.handle("POST S/element/{element}/click", TouchCall, u.onElement(func(_ request, s *scene, v *View) (any, error) {
		return nil, a.finger(tapAt(screen.Centre(s.pixels(v.Bounds))))
	}))
	u.handle("POST S/element/{element}/value", KeysCall, u.onElement(u.sendKeys))
	u.handle("POST S/element/{element}/clear", KeysCall, u.onElement(func(_ request, _ *scene, v *View) (any, error) { return nil, a.setText(v, "") }))
	u.handle("POST S/keys", KeysCall, func(r request) (any, error) {
		s, err := a.look()
		if err != nil || s.focus == nil {
			return nil, cmp.Or(err, noSuchElement())
		}
		return u.sendKeys(r, s, s.focus)
	})
	u.handle("POST S/back", KeysCall, needs(func(request) error { return a.press("Back") }))
	u.handle("POST S/appium/device/press_keycode", KeysCall, needs(func(r request) error {
		const control = 0x1000
		return a.keyEvent(int(r.body.Get("keycode").Int()), r.body.Get("metastate").Int()&control != 0)
	}, "keycode"))
	u.handle("POST S/appium/device/set_clipboard", OtherCall, needs(a.setClipboard, "content"))
	u.handle("POST S/appium/device/get_clipboard", OtherCall, constant("")) // only the app in front may read it
	u.handle("POST S/orientation", OtherCall, func(r request) (any, error) {
		wanted := strings.ToUpper(r.body.Get("orientation").String())
		if wanted != "LANDSCAPE" && wanted != "PORTRAIT" {
			return nil, invalidArgument("Orientation value '%s' is not supported. Only 'LANDSCAPE' and 'PORTRAIT' values could be translated into a valid screen orientation", wanted)
		}
		a.lockRotation(when(wanted == "LANDSCAPE", 1))
		return a.orientation(r)
	})
}

// finger makes strokes that are given in pixels.
func (a *Android) finger(strokes ...stroke) error {
	return a.perform(a.screens.Display().Scale, strokes...)
}

func (u *automator) actions(r request) error {
	strokes, keys, err := u.readActions(r, true)
	if err != nil {
		return err
	}
	for _, s := range strokes {
		if !s.from.In(screen.Rect{Max: u.android.pixelSize()}) {
			return refuse(http.StatusBadRequest, "invalid element state", "Unable to perform W3C actions. Check the logcat output for possible error reports and make sure your input actions chain is valid.")
		}
	}
	if keys != "" {
		return u.android.keysToAnyone(keys)
	}
	return u.android.finger(strokes...)
}

func (u *automator) tapping(times int, milliseconds int64) handler {
	return needs(func(r request) error {
		s := tapAt(pointOf(r.body, "offset.x", "offset.y"))
		if milliseconds > 0 {
			s.length = time.Duration(cmp.Or(r.body.Get("duration").Int(), milliseconds)) * time.Millisecond
		}
		return u.android.finger([]stroke{s, s}[:times]...)
	}, "offset.x", "offset.y")
}

func (u *automator) drag(r request) error {
	s := stroke{from: pointOf(r.body, "start.x", "start.y"), to: pointOf(r.body, "end.x", "end.y")}
	speed := cmp.Or(r.body.Get("speed").Float(), 2500*float64(u.android.density())/160)
	if speed < 0 {
		return invalidArgument("Speed cannot be negative")
	}
	s.length = time.Duration(math.Hypot(float64(s.to.X-s.from.X), float64(s.to.Y-s.from.Y)) / speed * float64(time.Second))
	return u.android.finger(s)
}

func (u *automator) sendKeys(r request, _ *scene, v *View) (any, error) {
	if err := r.require("text"); err != nil {
		return nil, err
	}
	text := r.body.Get("text").String()
	if v.Role == screen.Slider {
		if _, err := strconv.ParseFloat(text, 32); err != nil {
			return nil, invalidArgument("Cannot convert '%s' to float", text)
		}
		return nil, u.phone.setText(v, text)
	}
	if v.Role != screen.Input || v.is(screen.Disabled|screen.ReadOnly) {
		return nil, refuse(http.StatusBadRequest, "invalid element state", "Cannot set the element to '%s'. Did you interact with the correct element?", text)
	}
	text, enter := strings.CutSuffix(text, `\n`)
	if !r.body.Get("replace").Bool() && v.Text != "" {
		text = v.shownText() + text
	}
	if err := u.phone.setText(v, text); err != nil || !enter {
		return nil, err
	}
	return nil, u.phone.press("Enter")
}

// keysToAnyone types as injected keys do, which vanish when no field has the focus.
func (a *Android) keysToAnyone(keys string) error {
	if err := a.typeKeys(keys); !errors.Is(err, errNoFocus) {
		return err
	}
	return nil
}

const keycodeA, keycodeV, keycodeZ, keycode0, keycode9 = 29, 50, 54, 7, 16

func (a *Android) keyEvent(code int, control bool) error {
	if key, ok := map[int]string{4: "Back", 19: "Up", 20: "Down", 21: "Left", 22: "Right", 61: "Tab", 66: "Enter", 111: "Escape"}[code]; ok {
		return a.press(key)
	}
	if text, ok := map[int]string{62: " ", 67: "\b"}[code]; ok {
		return a.keysToAnyone(text)
	}
	switch {
	case code == 3:
		a.goHome()
	case control && code == keycodeA:
		return a.act(func(*scene) error {
			locked(&a.mu, func() { a.allSelected = true })
			return nil
		})
	case code == 279, control && code == keycodeV:
		return a.keysToAnyone(a.now().clipboard)
	case code >= keycodeA && code <= keycodeZ:
		return a.keysToAnyone(string(rune('a' + code - keycodeA)))
	case code >= keycode0 && code <= keycode9:
		return a.keysToAnyone(strconv.Itoa(code - keycode0))
	}
	return nil
}

// keycode reads a number or a name. Like Android, it takes an unknown name as the key 0.
func keycode(name string) int {
	if code, err := strconv.Atoi(name); err == nil {
		return code
	}
	name = strings.TrimPrefix(name, "KEYCODE_")
	if len(name) == 1 && name[0] >= 'A' && name[0] <= 'Z' {
		return keycodeA + int(name[0]-'A')
	}
	return map[string]int{
		"HOME": 3, "BACK": 4, "DPAD_UP": 19, "DPAD_DOWN": 20, "DPAD_LEFT": 21, "DPAD_RIGHT": 22, "TAB": 61, "SPACE": 62,
		"ENTER": 66, "DEL": 67, "ESCAPE": 111, "CTRL_LEFT": 113, "PASTE": 279,
	}[name]
}
