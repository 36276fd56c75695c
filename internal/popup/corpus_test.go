package popup

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/testenv"
)

// Every real capture is judged. Those that are not named here must be left alone.
func TestRealCaptures(t *testing.T) {
	want := map[string]string{
		"home_current.xml":                 "permission",
		"step_2_ui.xml":                    "permission",
		"window_dump.xml":                  "error",
		"process_popup.md.L968-1015.xml":   "permission",
		"process_popup.md.L1056-1096.xml":  "permission",
		"process_popup.md.L1135-1175.xml":  "permission",
		"process_popup.md.L1178-1218.xml":  "permission",
		"process_popup.md.L1221-1261.xml":  "permission",
		"process_popup.md.L1264-1304.xml":  "permission",
		"process_popup.md.L2675-2721.xml":  "permission",
		"7b48a515b12cb80da78a3b0c48ed798c": "consent",
		"c95477e5bdf005b4267ec826b733377b": "consent",
	}
	got, count := map[string]string{}, 0
	for _, folder := range []string{"android-dumps", "ios-sources", "ios-excerpts", "healing"} {
		err := filepath.WalkDir(testenv.Shared(t, "corpus", folder), func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".xml") {
				return err
			}
			count++
			name := filepath.Base(path)
			if kind := judgeCapture(t, path); kind != "" {
				got[name[:min(len(name), 32)]] = kind
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if t.Logf("%d captures", count); !maps.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func judgeCapture(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	tree, err := hierarchy.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	s := screen.New(tree)
	if dialog, ok := ErrorDialog(s); ok {
		t.Logf("error: %s", dialog)
		return "error"
	}
	for _, e := range append([]*screen.Element{nil}, s.Elements...) {
		var blocker *screen.Element
		if e != nil {
			if _, blocker = s.Reach(e); blocker == nil || !e.IsControl() {
				continue
			}
		}
		if found, ok := Match(s, blocker, Builtin()); ok {
			t.Logf("%s: %s: tap %s", found.Rule.Name, found.Dialog, found.Button)
			return string(found.Rule.Kind)
		}
	}
	return ""
}
