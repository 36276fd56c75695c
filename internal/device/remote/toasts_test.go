package remote

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

type toastRead struct {
	act            bool
	ms             int64
	logged         int
	reported, want string
	unsure         bool
}

func TestToastsCountSinceTheLastAction(t *testing.T) {
	for name, reads := range map[string][]toastRead{
		"with no log, a repeat is known by outliving the first": {
			{true, 0, 0, "Saved", "Saved", false},
			{true, 500, 0, "Saved", "", true},
			{false, 3600, 0, "Saved", "Saved", false},
			{false, 3700, 0, "Failed", "Saved Failed", false},
			{false, 8000, 0, "", "Saved Failed", false},
			{true, 8100, 0, "", "", false},
			{false, 8200, 0, "Failed", "Failed", false},
		},
		"the log tells of a repeat at once, and of none": {
			{true, 0, 1, "Saved", "Saved", false},
			{true, 50, 1, "Saved", "", false},
			{false, 100, 2, "Saved", "Saved", false},
			{true, 150, 2, "Saved", "", false},
		},
		"a line that comes late is not taken for a repeat": {
			{true, 0, 0, "Saved", "Saved", false},
			{true, 50, 0, "Saved", "", true},
			{false, 100, 1, "Saved", "", false},
		},
		"a toast that was logged and never read is owned up to": {
			{true, 5000, 1, "", "", true},
			{true, 5100, 3, "Saved", "Saved", true},
			{true, 5200, 3, "Saved", "", false},
		},
		"a log that has broken off proves nothing": {
			{true, 0, 1, "Saved", "Saved", false},
			{true, 50, -1, "Saved", "", true},
			{false, 4000, -1, "", "", false},
			{true, 4100, -1, "Saved", "Saved", false},
			{true, 4200, -1, "Saved", "", true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var logged int
			reader := AndroidReader{Logged: func() int { return logged }}
			for i, read := range reads {
				if read.act {
					reader.BeforeAction(t.Context())
				}
				logged = read.logged
				tree := &screen.Tree{Passing: strings.Fields(read.reported)}
				reader.sift(tree, time.UnixMilli(read.ms), time.UnixMilli(read.ms+10), logged)
				if got := strings.Join(tree.Passing, " "); got != read.want || (tree.Missed != "") != read.unsure {
					t.Errorf("read %d: got %q, and missed: %q", i, got, tree.Missed)
				}
			}
		})
	}
}

func TestWithNoLogAnActionKeepsItsDistanceFromAToast(t *testing.T) {
	var reader AndroidReader
	seen := time.Now()
	reader.sift(&screen.Tree{Passing: []string{"Saved"}}, seen, seen, 0)
	reader.BeforeAction(context.Background())
	if gap := time.Since(seen); gap < betweenLooks {
		t.Errorf("a repeat would outlive the first by %s, and a look may not fall in that", gap)
	}
}
