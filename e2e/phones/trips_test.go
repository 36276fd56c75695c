package phones

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
	"github.com/artemis/artemis/internal/trace"
)

// corridor is an app of one screen after another, with the steps that go through it.
func corridor(rooms ...string) (app *standin.Memory, steps []string) {
	frames := map[string]standin.Frame{"": page(heading("Outside"))}
	for i, room := range rooms {
		next := append(rooms, "")[i+1]
		door := button("Leave the "+room, "")
		door.OnTap = func(m *standin.Memory) { m.Show(next) }
		frames[room], steps = page(heading(room), door), append(steps, "tap: "+door.Text)
	}
	return standin.NewMemory(rooms[0], frames), steps
}

func TestAReplayedTapCostsTheTouchAndOneTree(t *testing.T) {
	eachWay(t, slices.Concat(bothPhones, viaAppium), func(t *testing.T, way rig.Way) {
		app, steps := corridor("hall", "kitchen", "pantry", "cellar", "stairs", "attic", "roof")
		r := startApp(t, way, app)
		expect(t, play(t, r, steps...), trace.Passed)
		r.Phone.ResetCalls()
		expect(t, play(t, r, steps...), trace.Passed)
		var costs []string // of each tap, up to the next
		for _, call := range r.Phone.Calls() {
			if call.Kind == standin.TouchCall {
				costs = append(costs, string(call.Kind))
			} else if len(costs) > 0 && call.Kind != standin.PictureCall {
				costs[len(costs)-1] += fmt.Sprint(" ", call.Kind)
			}
		}
		usual := "touch tree"
		if way == rig.AppiumIOS { // its session has no bundleId, so each look also asks for a system alert
			usual += " other"
		}
		// A tree that a busy machine has let grow old is rightly read again, so one tap may cost more.
		between := costs[:len(costs)-1]
		dearer := slices.DeleteFunc(slices.Clone(between), func(cost string) bool { return cost == usual })
		if len(costs) != len(steps) || len(dearer) > 1 {
			t.Errorf("the taps cost %q", between)
		}
	})
}

// slowCamera gives no picture until the app has left its last screen.
type slowCamera struct {
	*standin.Memory
	left chan struct{}
}

func (s slowCamera) Picture(ctx context.Context) (image.Image, error) {
	select {
	case <-s.left:
	case <-ctx.Done():
	}
	return nil, nil
}

// A run that waited for a picture before a tap would have had to give it up.
func TestNoTapWaitsForAPicture(t *testing.T) {
	eachWay(t, bothPhones, func(t *testing.T, way rig.Way) {
		camera, last := slowCamera{left: make(chan struct{})}, button("Finish", "")
		last.OnTap = func(*standin.Memory) { close(camera.left) }
		camera.Memory = standin.NewMemory("first", map[string]standin.Frame{"first": page(button("Next", "last")), "last": page(heading("Last"), last)})
		r := startApp(t, way, camera)
		options := r.Options(save(t, r, "tap: Next", "tap: Finish", "screenshot: end", "notSee: Next"))
		options.Out = t.TempDir()
		run, err := rig.Run(t.Context(), options)
		must(t, err)
		expect(t, run.Cases[0], trace.Passed)
		if _, err := os.Stat(filepath.Join(options.Out, run.Cases[0].Steps[1].Before)); err != nil || run.Cases[0].Steps[1].Before == "" {
			t.Errorf("the picture before the first tap was given up: %v", err)
		}
	})
}
