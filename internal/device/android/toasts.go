package android

import (
	"bufio"
	"context"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
)

// toastLine begins the line that the UiAutomator2 server logs for each toast.
const toastLine = "Catch toast message"

// countToasts follows the server's log until ctx ends. The count is -1 once the log has broken off.
func countToasts(ctx context.Context, sh shell) (count func() int) {
	var logged atomic.Int64
	log, feed := io.Pipe()
	go func() {
		_, err := sh.Stream(ctx, feed, io.Discard, "logcat", "-b", "main", "-v", "raw", "-T", "1", "-e", toastLine, "-s", "appium")
		feed.CloseWithError(err)
	}()
	go func() {
		defer log.Close()
		for lines := bufio.NewScanner(log); lines.Scan(); {
			// A notification with no text is logged too, and is not kept as a toast.
			if line := lines.Text(); strings.HasPrefix(line, toastLine) && strings.Contains(line, "; Text: [") && !strings.Contains(line, "; Text: [];") {
				logged.Add(1)
			}
		}
		logged.Store(-1)
	}()
	return func() int { return int(logged.Load()) }
}

const (
	shortToast = 2 * time.Second // in the queue
	queuePause = 600 * time.Millisecond
	queueTime  = 5 * time.Second
)

// toastRecord matches an entry of the queue. Only one that the system draws, from Android 11, has a text.
var toastRecord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)ToastRecord\{([0-9a-f]+) [^\n]*?(?: text=(.*?))? duration=\d+\}`)
})

// toastQueue learns of an app's toasts from the system's queue of them, since a dump holds none.
type toastQueue struct {
	shell shell
	app   string
	stop  context.CancelFunc

	reading sync.Mutex // keeps the reads in order
	mu      sync.Mutex
	queued  []string // the ids of the toasts in the last read
	readAt  time.Time
	since   []string
	missed  string
}

// watchToasts reads the queue now and then, since a toast may come and go during one dump.
func watchToasts(sh shell, app string) *toastQueue {
	ctx, stop := context.WithCancel(context.Background())
	q := &toastQueue{shell: sh, app: app, stop: stop}
	go func() {
		for remote.Sleep(ctx, queuePause) == nil {
			q.read(ctx)
		}
	}()
	return q
}

func (q *toastQueue) read(ctx context.Context) {
	q.reading.Lock()
	defer q.reading.Unlock()
	ctx, cancel := context.WithTimeout(ctx, queueTime)
	defer cancel()
	dump, err := q.shell.read(ctx, "dumpsys", "notification", "--package", q.app)
	q.mu.Lock()
	defer q.mu.Unlock()
	if err != nil || !strings.Contains(dump, "Notification Manager state") {
		q.missed = "The device did not list its toasts"
		return
	}
	if time.Since(q.readAt) > shortToast {
		q.missed = "The device was too slow to list its toasts"
	}
	earlier := q.queued
	q.queued, q.readAt = nil, time.Now()
	for _, record := range toastRecord().FindAllStringSubmatch(dump, -1) {
		id, text := record[1], record[2]
		switch q.queued = append(q.queued, id); {
		case slices.Contains(earlier, id):
		case text == "":
			q.missed = "A toast was shown whose words only the UiAutomator2 server can read"
		case !slices.Contains(q.since, text):
			q.since = append(q.since, text)
		}
	}
}

// forget makes the toasts so far old.
func (q *toastQueue) forget() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.since, q.missed, q.readAt = nil, "", time.Now()
}

// addTo gives a tree the toasts since they were last forgotten.
func (q *toastQueue) addTo(ctx context.Context, tree *screen.Tree) {
	q.read(ctx)
	q.mu.Lock()
	defer q.mu.Unlock()
	tree.Passing, tree.Missed = slices.Clone(q.since), q.missed
}
