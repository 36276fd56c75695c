package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/standin"
)

// recording is an app that shows a task's screens in turn for as long as it gets the recorded
// steps. After any other it stands still, since nobody recorded where that leads.
type recording struct {
	task *task

	mu    sync.Mutex
	at    int
	typed map[string]string // by the field's resource id
	focus string            // the resource id of the field that was touched last
	miss  string
}

func newRecording(t *task) *recording { return &recording{task: t, typed: map[string]string{}} }

// score gives how many steps were right before the first miss, and what that was.
func (r *recording) score() (int, string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.at, r.miss
}

// take judges an action. Those after the last recorded step do not count.
func (r *recording) take(what string, isRight func(record, *layout) bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch now := r.task.Records[r.at]; {
	case r.miss != "" || now.isEnd():
	case isRight(now, layOut(now.State)):
		r.at++
	default:
		r.miss = what
	}
}

func (r *recording) now() record {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.task.Records[r.at]
}

func (r *recording) Frame(context.Context) (*standin.Frame, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := layOut(r.task.Records[r.at].State)
	for _, row := range l.rows {
		if row.Role != screen.Input {
			continue
		}
		if row.Text = r.typed[row.ID]; row.ID == r.focus {
			row.Traits |= screen.Focused
		}
	}
	return &standin.Frame{Root: l.root}, nil
}

// Touch lets pass a tap that focuses the field to type into, and a scroll where none was
// recorded: a person may look around.
func (r *recording) Touch(_ context.Context, gesture device.Gesture) error {
	now := r.now()
	l := layOut(now.State)
	row := l.at(gesture.From)
	hit := l.ids[row]
	if row != nil && row.Role == screen.Input && gesture.Kind == device.Tap {
		r.mu.Lock()
		r.focus = row.ID
		r.mu.Unlock()
	}
	switch {
	case gesture.Kind == device.Swipe && now.Action != "scroll":
	case gesture.Kind == device.Swipe:
		r.take("a scroll", func(record, *layout) bool { return true })
	case now.Action == "input_text" && hit == now.choice():
	default:
		r.take("a touch on element "+hit, func(now record, _ *layout) bool {
			return gesture.Kind == device.Tap && now.Action == "touch" && hit == now.choice()
		})
	}
	return nil
}

func (r *recording) SetText(_ context.Context, field *standin.View, text string) error {
	if text != "" { // emptying a field is part of typing
		r.take(fmt.Sprintf("typing %q", text), func(now record, l *layout) bool {
			return now.Action == "input_text" && l.ids[l.at(screen.Centre(field.Bounds))] == now.choice() && strings.EqualFold(text, fmt.Sprint(now.Input))
		})
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.typed[field.ID] = text
	return nil
}

func (r *recording) Press(_ context.Context, key string) error {
	r.take("the key "+key, func(record, *layout) bool { return false })
	return nil
}

func (*recording) Display() standin.Display {
	return standin.Display{Size: screen.Point{X: screenWidth, Y: screenHeight}, Scale: 1}
}

func (*recording) Start(context.Context, bool) error            { return nil }
func (*recording) Picture(context.Context) (image.Image, error) { return nil, nil }
func (*recording) Open(context.Context, string) error           { return errors.New("a recording has no links") }
func (*recording) Crashed() string                              { return "" }
