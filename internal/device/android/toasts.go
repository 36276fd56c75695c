package android

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
)

const (
	queuePause = 600 * time.Millisecond
	queueTime  = 5 * time.Second
)

var toastRecord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)ToastRecord\{([0-9a-f]+) [^\n]*?(?: text=(.*?))? duration=\d+\}`)
})

// queuedToasts gives an app's toasts that are showing or waiting their turn.
func (s shell) queuedToasts(ctx context.Context, app string) (queue []remote.Toast, err error) {
	ctx, cancel := context.WithTimeout(ctx, queueTime)
	defer cancel()
	dump, err := s.read(ctx, "dumpsys", "notification", "--package", app)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(dump, "Notification Manager state") {
		return nil, &refusal{"dumpsys notification", reason(dump)}
	}
	for _, record := range toastRecord().FindAllStringSubmatch(dump, -1) {
		queue = append(queue, remote.Toast{ID: record[1], Text: record[2]})
	}
	return queue, nil
}

// toastQueue learns of an app's toasts from the system's queue of them, since a dump holds none.
type toastQueue struct {
	shell shell
	app   string
	stop  context.CancelFunc

	reading sync.Mutex // keeps the reads in order
	mu      sync.Mutex
	queued  []remote.Toast // in the last read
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
	queue, err := q.shell.queuedToasts(ctx, q.app)
	q.mu.Lock()
	defer q.mu.Unlock()
	if err != nil {
		q.missed = "The device did not list its toasts"
		return
	}
	if time.Since(q.readAt) > remote.ShortToast {
		q.missed = "The device was too slow to list its toasts"
	}
	for _, toast := range queue {
		switch {
		case slices.Contains(q.queued, toast):
		case toast.Text == "":
			q.missed = "A toast was shown whose words only the UiAutomator2 server can read"
		case !slices.Contains(q.since, toast.Text):
			q.since = append(q.since, toast.Text)
		}
	}
	q.queued, q.readAt = queue, time.Now()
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
