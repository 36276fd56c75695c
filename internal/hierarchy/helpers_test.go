package hierarchy

import (
	"fmt"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen"
)

const (
	full      = "[0,0][1080,2400]"
	clickable = `clickable="true" `
)

// node writes a view of `uiautomator dump`. A class with no package is one of android.widget.
func node(class, bounds, attributes string, children ...string) string {
	if !strings.Contains(class, ".") {
		class = "android.widget." + class
	}
	return fmt.Sprintf(`<node class=%q bounds=%q %s>%s</node>`, class, bounds, attributes, strings.Join(children, ""))
}

func text(label, bounds string) string { return node("TextView", bounds, `text="`+label+`"`) }

func button(label, bounds string) string {
	return node("Button", bounds, clickable+`text="`+label+`"`)
}

func frame(children ...string) string { return node("FrameLayout", full, "", children...) }

func id(name string) string { return `resource-id="com.example:id/` + name + `" ` }

func windows(roots ...string) string {
	return `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">` + strings.Join(roots, "") + `</hierarchy>`
}

func dump(children ...string) string {
	return windows(node("FrameLayout", full, `package="com.example"`, children...))
}

// element writes a view of XCUITest. Its frame is "x y width height".
func element(kind, frame, attributes string, children ...string) string {
	f := strings.Fields(frame)
	return fmt.Sprintf(`<XCUIElementType%[1]s type="XCUIElementType%[1]s" x=%q y=%q width=%q height=%q %s>%s</XCUIElementType%[1]s>`,
		kind, f[0], f[1], f[2], f[3], attributes, strings.Join(children, ""))
}

const iPhone = "0 0 390 844"

func application(children ...string) string {
	return "<AppiumAUT>" + element("Application", iPhone, `name="Shop" label="Shop" bundleId="com.example"`,
		element("Window", iPhone, "", children...)) + "</AppiumAUT>"
}

func snapshot(t *testing.T, source string) *screen.Snapshot {
	t.Helper()
	tree, err := Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return screen.New(tree)
}

func named(t *testing.T, s *screen.Snapshot, name string) *screen.Element {
	t.Helper()
	for _, e := range s.Elements {
		if e.Text == name || e.Description == name || e.ID == name {
			return e
		}
	}
	t.Fatalf("no element is named %q in\n%s", name, s.Text())
	return nil
}

func lines(s *screen.Snapshot) string {
	var all []string
	for _, e := range s.Listed() {
		all = append(all, e.Line())
	}
	return strings.Join(all, "; ")
}
