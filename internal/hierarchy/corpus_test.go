package hierarchy

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/testenv"
)

func TestRealCaptures(t *testing.T) {
	var all []float64
	for _, folder := range []string{"android-dumps", "ios-sources", "ios-excerpts", "healing"} {
		var ratios []float64
		checked := 0
		for _, path := range captures(t, folder) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			tree, err := Parse(data)
			if err != nil {
				t.Errorf("%s: %v", path, err)
				continue
			}
			source, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data))
			s := screen.New(tree)
			ratios = append(ratios, float64(len(s.Text()))/float64(len(source)))
			for _, control := range plainControls(rawViews(source), s.Bounds()) {
				checked++
				if !slices.ContainsFunc(s.Listed(), func(e *screen.Element) bool { return e.IsControl() && e.Bounds == control.box }) {
					t.Errorf("%s: %s at %s is not listed", path, control.class, screen.FormatBounds(control.box))
				}
			}
		}
		if checked == 0 {
			t.Fatalf("%s: no control was checked", folder)
		}
		t.Logf("%s: %d files, %d controls, compact text is %.1f%% of the XML at the median", folder, len(ratios), checked, 100*median(ratios))
		all = append(all, ratios...)
	}
	if t.Logf("all: %.1f%%", 100*median(all)); median(all) > 0.1 {
		t.Error("the compact text is more than a tenth of the XML")
	}
}

func captures(t *testing.T, folder string) (paths []string) {
	err := filepath.WalkDir(testenv.Shared(t, "corpus", folder), func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".xml") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// rawView is a tag as regular expressions read it, so that the check shares no code with the package.
type rawView struct {
	attribute map[string]string
	class     string
	box       screen.Rect
	parent    *rawView
	control   bool
	holder    bool // of another control
	texts     int  // within it
}

func (v *rawView) within(other *rawView) bool {
	return v != nil && (v == other || v.parent.within(other))
}

func rawViews(source string) (views []*rawView) {
	tag := regexp.MustCompile(`<(/?)[\w.$]+((?:\s+[\w-]+="[^"]*")*)\s*(/?)>`)
	attribute := regexp.MustCompile(`([\w-]+)="([^"]*)"`)
	iosControl := regexp.MustCompile(`Type(Button|Link|Cell|Switch|TextField|SecureTextField|SearchField)$`)
	var open *rawView
	for _, match := range tag.FindAllStringSubmatch(source, -1) {
		if match[1] == "/" {
			if open != nil {
				open = open.parent
			}
			continue
		}
		a := map[string]string{}
		for _, pair := range attribute.FindAllStringSubmatch(match[2], -1) {
			a[pair[1]] = pair[2]
		}
		v := &rawView{attribute: a, class: a["class"] + a["type"], parent: open}
		if v.box, _ = screen.ParseBounds(a["bounds"]); a["x"] != "" {
			n := func(name string) int { value, _ := strconv.Atoi(a[name]); return value }
			v.box = screen.Box(n("x"), n("y"), n("x")+n("width"), n("y")+n("height"))
		}
		v.control = a["clickable"] == "true" || iosControl.MatchString(v.class)
		for above := open; above != nil; above = above.parent {
			above.holder = above.holder || v.control
			if a["text"]+a["content-desc"]+a["label"] != "" {
				above.texts++
			}
		}
		if views = append(views, v); match[3] == "" {
			open = v
		}
	}
	return views
}

// plainControls gives the innermost controls that the raw attributes show to be visible: they lie
// within the screen and their ancestors, and nothing unrelated that has content shares their middle.
func plainControls(views []*rawView, whole screen.Rect) (controls []*rawView) {
	container := regexp.MustCompile(`(List|Grid|Recycler|Web)View$`)
	var drawer *rawView // open, and so the only part in use
	for _, v := range views {
		if p := v.parent; p != nil && strings.HasSuffix(p.class, "DrawerLayout") && v.box.Dx() < p.box.Dx() && v.texts > 0 {
			drawer = v
		}
	}
	for _, v := range views {
		shown := v.box.Dx() > 1 && v.box.Dy() > 1 && v.box.In(whole) && (drawer == nil || v.within(drawer))
		for _, flag := range []string{"visible", "displayed", "visible-to-user"} {
			shown = shown && v.attribute[flag] != "false"
		}
		for above := v.parent; above != nil; above = above.parent {
			shown = shown && (above.box.Empty() || v.box.In(above.box))
		}
		backdrop := screen.Area(v.box)*2 > screen.Area(whole) || strings.HasSuffix(v.attribute["resource-id"], "/touch_outside")
		if !v.control || v.holder || !shown || backdrop || container.MatchString(v.class) {
			continue
		}
		if !slices.ContainsFunc(views, func(other *rawView) bool {
			hasContent := other.control || other.texts > 0 || other.attribute["text"] != ""
			return hasContent && screen.Centre(v.box).In(other.box) && !v.within(other) && !other.within(v)
		}) {
			controls = append(controls, v)
		}
	}
	return controls
}
