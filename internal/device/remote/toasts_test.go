package remote

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis/internal/screen"
)

type toastRead struct {
	act            bool
	ms             int64
	queue          string // as ID=TEXT, before the action if there is one; "!" is a failure
	reported, want string
	unsure         bool
}

func parseQueue(text string) (queue []Toast, err error) {
	if text == "!" {
		return nil, errors.New("no queue")
	}
	for entry := range strings.FieldsSeq(text) {
		id, words, _ := strings.Cut(entry, "=")
		queue = append(queue, Toast{id, words})
	}
	return queue, nil
}

func TestToastsCountSinceTheLastAction(t *testing.T) {
	for name, reads := range map[string][]toastRead{
		"with no words in the queue, a repeat is known by outliving the first": {
			{true, 0, "", "Saved", "Saved", false},
			{true, 500, "1=", "Saved", "", true},
			{false, 3600, "2=", "Saved", "Saved", false},
			{false, 3700, "", "Failed", "Saved Failed", false},
			{false, 8000, "", "", "Saved Failed", false},
			{true, 8100, "", "", "", false},
			{false, 8200, "", "Failed", "Failed", false},
		},
		"the queue tells of a repeat at once, and of none": {
			{true, 0, "", "Saved", "Saved", false},
			{true, 50, "1=Saved", "Saved", "", false},
			{false, 100, "1=Saved 2=Saved", "Saved", "Saved", false},
			{true, 150, "2=Saved", "Saved", "", false},
			{true, 200, "", "Saved", "", false},
		},
		"another toast that waits its turn is no repeat": {
			{true, 0, "", "Saved", "Saved", false},
			{true, 50, "1=Saved", "Saved", "", false},
			{false, 100, "1=Saved 2=Failed", "Saved", "", false},
			{false, 2000, "2=Failed", "Failed", "Failed", false},
		},
		"a queue that could not be read proves nothing": {
			{true, 0, "", "Saved", "Saved", false},
			{true, 50, "1=Saved", "Saved", "", false},
			{false, 100, "!", "Saved", "", true},
			{false, 150, "", "Saved", "", true},
			{false, 4000, "", "", "", false},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var reader AndroidReader
			for i, read := range reads {
				reader.Queue = func(context.Context) ([]Toast, error) { return parseQueue(read.queue) }
				if read.act {
					reader.BeforeAction(t.Context())
				}
				if reader.followed {
					reader.lookForRepeat(t.Context())
				}
				tree := &screen.Tree{Passing: strings.Fields(read.reported)}
				reader.sift(tree, time.UnixMilli(read.ms), time.UnixMilli(read.ms+10))
				if got := strings.Join(tree.Passing, " "); got != read.want || (tree.Missed != "") != read.unsure {
					t.Errorf("read %d: got %q, and missed: %q", i, got, tree.Missed)
				}
			}
		})
	}
}

func TestWithNoQueueAnActionKeepsItsDistanceFromAToast(t *testing.T) {
	var reader AndroidReader
	seen := time.Now()
	reader.sift(&screen.Tree{Passing: []string{"Saved"}}, seen, seen)
	reader.BeforeAction(context.Background())
	if gap := time.Since(seen); gap < betweenLooks {
		t.Errorf("a repeat would outlive the first by %s, and a look may not fall in that", gap)
	}
}
