package standin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

const (
	launcherPackage = "com.google.android.apps.nexuslauncher"
	keyboardPackage = "com.google.android.inputmethod.latin"
	toastLife       = 3500 * time.Millisecond
)

func (a *Android) packageOf(kind windowKind) string {
	if o := a.now().overlay; kind == systemWindow && o != nil && o.title != "" {
		return "android"
	}
	return cmp.Or(map[windowKind]string{
		homeWindow: launcherPackage, keyboardWindow: keyboardPackage,
		systemWindow: "com.google.android.permissioncontroller", statusWindow: "com.android.systemui",
	}[kind], a.App)
}

// ownerOf gives the package of a window of a scene.
func (a *Android) ownerOf(s *scene, w window) string {
	return cmp.Or(when(w.kind == appWindow || w.kind == dialogWindow, s.stranger), a.packageOf(w.kind))
}

// accessibleWindows gives the windows that accessibility reports: from front to back,
// and none that lies beneath a modal one.
func (s *scene) accessibleWindows() []window {
	active := s.active()
	windows := slices.DeleteFunc(slices.Clone(s.windows), func(w window) bool { return w.kind < active.kind })
	slices.Reverse(windows)
	return windows
}

func androidClass(v *View) string {
	switch {
	case v.Class != "":
		return v.Class
	case v.Role == screen.List:
		return "androidx.recyclerview.widget.RecyclerView"
	case v.is(screen.ScrollsY):
		return "android.widget.ScrollView"
	case v.is(screen.ScrollsX):
		return "android.widget.HorizontalScrollView"
	case len(v.Children) > 0 && v.Role != screen.Picker && !v.Role.IsToggle():
		return "android.widget.LinearLayout"
	}
	if name := map[screen.Role]string{
		screen.Button: "Button", screen.Input: "EditText", screen.Switch: "Switch", screen.Checkbox: "CheckBox",
		screen.Radio: "RadioButton", screen.Picker: "Spinner", screen.Slider: "SeekBar", screen.Image: "ImageView",
		screen.Progress: "ProgressBar", screen.Spinner: "ProgressBar",
	}[v.Role]; name != "" || v.Text != "" {
		return "android.widget." + cmp.Or(name, "TextView")
	}
	return "android.view.View"
}

// decorate wraps a window's content as the framework does.
func decorate(w window) *View {
	root := w.root
	if root.Class != "" || w.kind > systemWindow {
		return root
	}
	for _, frame := range [][2]string{{"FrameLayout", "android:id/content"}, {"LinearLayout"}, {"FrameLayout"}} {
		root = &View{Class: "android.widget." + frame[0], ID: frame[1], Bounds: root.Bounds, Children: []*View{root}}
	}
	return root
}

// androidWriter writes the views of one window, for the server or for "uiautomator dump".
type androidWriter struct {
	*scene
	pkg    string
	window int
	server bool
}

func (w androidWriter) tag(v *View, index int) *tag {
	t, id, text := &tag{name: "node", view: v}, v.ID, v.shownText()
	if id != "" && !strings.Contains(id, ":id/") {
		id = w.pkg + ":id/" + id
	}
	if v.Role == screen.Slider || v.Role == screen.Progress {
		number, _ := strconv.ParseFloat(text, 64)
		text = when(w.server, strconv.FormatFloat(number, 'f', 1, 64))
	}
	if !w.server && v.takesTaps() && v.name() == v.ID {
		t.set("NAF", true)
	}
	t.set("index", index)
	for _, pair := range [][2]string{{"package", w.pkg}, {"class", androidClass(v)}, {"text", text}, {"content-desc", v.Description}, {"resource-id", id}} {
		if !w.server || pair[1] != "" || pair[0] == "text" {
			t.set(pair[0], pair[1])
		}
	}
	t.set("checkable", v.Role.IsToggle() || v.is(screen.Checkable))
	t.set("checked", v.is(screen.Checked))
	t.set("clickable", v.takesTaps() && v.Role != screen.Slider)
	t.set("enabled", !v.is(screen.Disabled))
	t.set("focusable", v.takesTaps())
	t.set("focused", v.is(screen.Focused))
	t.set("long-clickable", v.is(screen.LongClickable) || v.Role == screen.Input)
	t.set("password", v.is(screen.Password))
	t.set("scrollable", v.is(screen.ScrollsX|screen.ScrollsY))
	t.set("selected", v.is(screen.Selected))
	t.set("bounds", screen.FormatBounds(w.pixels(v.Bounds)))
	if w.server {
		w.addExtras(t, v, index)
	}
	for i, child := range v.Children {
		t.children = append(t.children, w.tag(child, i))
	}
	return t
}

func (w androidWriter) addExtras(t *tag, v *View, index int) {
	t.name = strings.NewReplacer("$", ".", "@", ".", "#", ".", "&", ".").Replace(androidClass(v))
	t.set("displayed", true)
	t.setIfAny("hint", v.Hint)
	t.set("drawing-order", index+1)
	t.set("showing-hint", v.Role == screen.Input && v.Text == "" && v.Hint != "")
	t.set("heading", v.Role == screen.Heading)
	if v.Role == screen.Input {
		t.set("input-type", 1+when(v.is(screen.Password), 0x80))
		t.setIfAny("max-text-length", when(v.MaxLength > 0, strconv.Itoa(v.MaxLength)))
	}
	t.set("window-id", w.window)
}

func windowID(w window) int { return 10 + int(w.kind) }

func (a *Android) dumpSource(s *scene) string {
	root, w := &tag{name: "hierarchy"}, s.active()
	root.set("rotation", when(s.landscape, 1))
	root.children = []*tag{androidWriter{scene: s, pkg: a.ownerOf(s, w)}.tag(decorate(w), 0)}
	return dialect{header: androidHeader, substitute: '.'}.document(root)
}

const androidHeader = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"

func (u *automator) hierarchy(s *scene) *tag {
	root, size := &tag{name: "hierarchy"}, s.size().Mul(s.Scale)
	root.set("index", 0)
	root.set("class", "hierarchy")
	root.set("rotation", when(s.landscape, 1))
	root.set("width", size.X)
	root.set("height", size.Y)
	windows := []window{s.active()}
	if u.flag("enableMultiWindows") {
		windows = s.accessibleWindows()
	}
	for i, w := range windows {
		writer := androidWriter{s, u.android.ownerOf(s, w), windowID(w), true}
		root.children = append(root.children, writer.tag(decorate(w), i).prune(int(u.number("snapshotMaxDepth"))))
	}
	if now := u.phone.now(); time.Since(now.toastSeen) < toastLife && u.flag("enableNotificationListener") {
		toast := &tag{name: "android.widget.Toast"}
		toast.attributes = [][2]string{
			{"index", strconv.Itoa(len(windows))}, {"package", "com.android.settings"}, {"class", toast.name}, {"text", now.toast}, {"displayed", "true"},
		}
		root.children = append(root.children, toast)
	}
	return root
}
