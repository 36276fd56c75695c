package suites

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/trace"
)

// runWithRoom runs Artemis where no file can grow past so many blocks, and gives its exit code.
// A write that is cut short there fails as it does on a full disk.
func (r *rack) runWithRoom(blocks int, args ...string) (int, string) {
	limited := exec.Command("sh", slices.Concat([]string{"-c", fmt.Sprintf(`ulimit -f %d && exec "$0" "$@"`, blocks), os.Args[0]}, args, r.devices())...)
	limited.Dir, limited.Env = r.dir, append(slices.Clone(r.env), asArtemis+"=1")
	shown, err := limited.CombinedOutput()
	if _, ended := errors.AsType[*exec.ExitError](err); !ended {
		r.must(err)
	}
	return limited.ProcessState.ExitCode(), string(shown)
}

func TestAFullDiskDamagesNothingAndPassesNothing(t *testing.T) {
	if t.Parallel(); runtime.GOOS == "windows" {
		t.Skip("skipped: Windows has no limit on the size of a file")
	}
	r := newRack(t, 1, "")
	r.write("flows/a.yaml", passes)
	r.run(0, "1 passed")
	recorded := r.read("flows/a.lock")
	// The lock is to grow by steps that were never taken, and so leave the trace short.
	r.write("flows/a.yaml", "steps: [tap: Details, see: Done, {when: {platform: web}, steps: ["+strings.Repeat("see: "+strings.Repeat("x", 999)+",", 40)+"]}]")
	for _, blocks := range []int{0, 1, 24} {
		code, shown := r.runWithRoom(blocks, "run", "flows", "--out", "out")
		if code == 0 || !strings.Contains(shown, "too large") || r.read("flows/a.lock") != recorded {
			t.Errorf("%d blocks gave %d and the lock\n%s\n%s", blocks, code, r.read("flows/a.lock"), shown)
		}
	}
	r.must(filepath.WalkDir(r.dir, func(path string, _ fs.DirEntry, err error) error {
		if strings.Contains(filepath.Base(path), "tmp") {
			t.Errorf("the draft %s is left", path)
		}
		return err
	}))
	r.run(0, "1 passed", "--out", r.path("out"))
	maps, err := appmap.Open(appmap.Path(r.dir))
	r.must(err)
	defer maps.Close()
	if apps, err := maps.Apps(); err != nil || len(apps) != 1 {
		t.Errorf("the map has %v, %v", apps, err)
	}
}

func TestAFolderOfANewerReleaseIsLeftAlone(t *testing.T) {
	t.Parallel()
	r := newRack(t, 1, "")
	r.write("flows/a.yaml", passes)
	for name, content := range map[string]string{
		trace.FileName:        `{"event": "run", "run": {"version": 99}}` + "\n",
		trace.ExplorationFile: `{"version": 99}`,
	} {
		out := "with-" + name
		r.write(out+"/"+name, content)
		if r.run(2, "upgrade Artemis", "--out", r.path(out)); r.read(out+"/"+name) != content || r.taps() > 0 {
			t.Errorf("%s became %s", name, r.read(out+"/"+name))
		}
	}
}

func TestALockThatANewerReleaseWritesMeanwhileIsLeftAlone(t *testing.T) {
	t.Parallel()
	const newer = `{"version": 99}`
	r := newRack(t, 1, "")
	r.write("flows/a.yaml", passes)
	r.onTap = func(int, string) bool { return project.WriteFile(r.path("flows/a.lock"), []byte(newer)) == nil }
	if o := r.run(3, "newer Artemis"); o.Verdict != "error" || r.read("flows/a.lock") != newer {
		t.Errorf("the run is %s, and the lock %s", o.Verdict, r.read("flows/a.lock"))
	}
}

func TestASetUpThatMayHavePaidIsNotMadeAgainOnAnotherPhone(t *testing.T) {
	t.Parallel()
	for label, want := range map[string]struct {
		exit, taps int
		shown      string
	}{"Help": {0, 4, "Started again on"}, "Pay now": {3, 2, "1 error"}} {
		r := newRack(t, 2, "setup: prepare.yaml")
		r.write("prepare.yaml", "steps: [tap: "+label+", see: Done]")
		r.write("flows/a.yaml", passes)
		// The first phone to reach the case itself is lost.
		r.onTap = func(phone int, tapped string) bool {
			lost := tapped == "Details" && len(r.apps[1-phone].Taps()) == 0
			if lost {
				go r.phones[phone].Unplug()
			}
			return !lost
		}
		if r.run(want.exit, want.shown); r.taps() != want.taps {
			t.Errorf("%s: %d taps", label, r.taps())
		}
	}
}
