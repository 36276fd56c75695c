package ios

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c/w3ctest"
)

const shop = "com.example.shop"

var _ interface {
	device.Device
	device.KeyboardHider
	device.ValueSetter
	device.Rotator
	device.AppManager
	device.Advisor
} = (*Device)(nil)

// view writes an element whose frame is "x y width height".
func view(kind, frame, attributes string, children ...string) string {
	f := strings.Fields(frame)
	return fmt.Sprintf(`<XCUIElementType%s type="XCUIElementType%[1]s" x="%s" y="%s" width="%s" height="%s" %s>%s</XCUIElementType%[1]s>`,
		kind, f[0], f[1], f[2], f[3], attributes, strings.Join(children, ""))
}

func windowOf(bundle, frame string, children ...string) string {
	return view("Application", frame, `bundleId="`+bundle+`"`, view("Window", frame, "", children...))
}

func app(children ...string) string { return windowOf(shop, "0 0 400 900", children...) }

func button(label, frame string) string {
	return view("Button", frame, fmt.Sprintf(`name=%q label=%[1]q`, label))
}

func reference(id string, x, y, width, height float64) map[string]any {
	return map[string]any{"ELEMENT": id, "rect": map[string]float64{"x": x, "y": y, "width": width, "height": height}}
}

func scriptAgent(t *testing.T) *w3ctest.Server {
	server := w3ctest.New(t)
	server.On("GET /status", map[string]any{"os": map[string]string{"name": "iOS", "version": "18.2"}})
	server.On("POST /appium/settings", nil)
	server.On("GET /appium/settings", map[string]int{"snapshotMaxDepth": 60})
	server.On("GET /wda/screen", map[string]any{"scale": 3, "screenSize": map[string]int{"width": 400, "height": 900}})
	server.On("GET /source", app(button("Pay", "20 100 360 44")))
	server.On("POST /actions", nil)
	server.On("POST /wda/apps/state", 4)
	return server
}

func launch(t *testing.T, server *w3ctest.Server) *Device {
	t.Helper()
	d, err := Open(t.Context(), Options{Device: Prefix + server.URL, LeaseDir: t.TempDir()})
	must(t, err)
	t.Cleanup(func() { must(t, d.Close()) })
	must(t, d.Launch(t.Context(), device.App{Ref: shop}))
	server.Reset()
	return d
}

func look(t *testing.T, d *Device) *screen.Snapshot {
	t.Helper()
	tree, err := d.Tree(t.Context())
	must(t, err)
	return screen.New(tree)
}

func labelled(t *testing.T, s *screen.Snapshot, label string) *screen.Element {
	t.Helper()
	for _, e := range s.Elements {
		if e.Label() == label {
			return e
		}
	}
	t.Fatalf("no %q in\n%s", label, s.Text())
	return nil
}

// touches gives the points that each gesture went through.
func touches(t *testing.T, server *w3ctest.Server) string {
	t.Helper()
	var gestures [][]screen.Point
	for _, body := range server.Bodies("POST /actions") {
		var sent struct {
			Actions []struct {
				Actions []struct {
					Type string
					screen.Point
				}
			}
		}
		must(t, json.Unmarshal([]byte(body), &sent))
		var points []screen.Point
		for _, step := range sent.Actions[0].Actions {
			if step.Type == "pointerMove" {
				points = append(points, step.Point)
			}
		}
		gestures = append(gestures, points)
	}
	return fmt.Sprint(gestures)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) {
		t.Errorf("got %v, want an error with %q", err, phrase)
	}
}
