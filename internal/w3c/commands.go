package w3c

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

const (
	tapHold      = 50 * time.Millisecond
	doubleTapGap = 80 * time.Millisecond // Android wants 40 to 300 ms between the taps
	longHold     = time.Second
	strokeTime   = 300 * time.Millisecond
	dragRest     = 200 * time.Millisecond // longer than either platform looks back for a fling's speed
)

type action = map[string]any

// Actions gives the body of POST /actions for a gesture, in the units of the tree.
func Actions(gesture device.Gesture) (map[string]any, error) {
	down, up := action{"type": "pointerDown", "button": 0}, action{"type": "pointerUp", "button": 0}
	stroke := move(gesture.To, cmp.Or(gesture.Duration, strokeTime))
	steps := []action{move(gesture.From, 0), down}
	switch gesture.Kind {
	case device.Tap:
		steps = append(steps, pause(tapHold))
	case device.DoubleTap:
		steps = append(steps, pause(tapHold), up, pause(doubleTapGap), down, pause(tapHold))
	case device.LongPress:
		steps = append(steps, pause(cmp.Or(gesture.Duration, longHold)))
	case device.Swipe:
		steps = append(steps, stroke)
	case device.Drag:
		// A pause sends no events, and an older Android would then fling at the stroke's last speed.
		steps = append(steps, stroke, move(gesture.To, dragRest))
	default:
		return nil, fmt.Errorf("the gesture %q: %w", gesture.Kind, device.ErrUnsupported)
	}
	return map[string]any{"actions": []action{{
		"type":       "pointer",
		"id":         "finger",
		"parameters": action{"pointerType": "touch"},
		"actions":    append(steps, up),
	}}}, nil
}

func move(to screen.Point, over time.Duration) action {
	return action{"type": "pointerMove", "origin": "viewport", "x": to.X, "y": to.Y, "duration": over.Milliseconds()}
}

func pause(length time.Duration) action {
	return action{"type": "pause", "duration": length.Milliseconds()}
}

// Touch performs a gesture in a session.
func (c *Client) Touch(ctx context.Context, gesture device.Gesture) error {
	body, err := Actions(gesture)
	if err != nil {
		return err
	}
	return c.Act(ctx, "/actions", body, nil)
}

// Screenshot gives the picture of the screen.
func (c *Client) Screenshot(ctx context.Context) ([]byte, error) {
	var picture []byte // JSON carries bytes as base64
	if err := c.Get(ctx, "/screenshot", &picture); err != nil {
		return nil, err
	}
	if len(picture) == 0 {
		return nil, fmt.Errorf("%s gave an empty screenshot", c.name)
	}
	return picture, nil
}

// Element is a server's reference to an element.
type Element string

// Path gives the path of one of the element's commands, such as "clear".
func (e Element) Path(command string) string {
	return "/element/" + url.PathEscape(string(e)) + "/" + command
}

// UnmarshalJSON reads a reference under the standard's key or the older one.
func (e *Element) UnmarshalJSON(data []byte) error {
	var keys struct {
		Standard string `json:"element-6066-11e4-a52e-4f735466cecf"`
		Legacy   string `json:"ELEMENT"`
	}
	if err := json.Unmarshal(data, &keys); err != nil {
		return err
	}
	if *e = Element(cmp.Or(keys.Standard, keys.Legacy)); *e == "" {
		return errors.New("it names no element")
	}
	return nil
}
