package remote

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	// ShortToast is the least time that a toast stays in the system's queue, unless its app cancels it.
	ShortToast = 2 * time.Second
	// toastLife is how long the server goes on reporting the latest toast.
	toastLife = 3500 * time.Millisecond
	// betweenLooks is more than the engine pauses between two reads.
	betweenLooks = 150 * time.Millisecond
)

// Toast is an entry in the system's queue of toasts. Only one that the system draws, from Android 11, has a text.
type Toast struct{ ID, Text string }

// AndroidReader reads the screen from the UiAutomator2 server. The server reports its latest
// toast long after it has gone, and gives no sign when the same words are shown again, so
// the reader works out which toasts were shown since the last action.
type AndroidReader struct {
	Session    *w3c.Client
	DepthLimit int
	// Queue, if set, reads the system's queue of toasts. That tells of a repeat at once;
	// without it, a repeat is known only by outliving the toast before it.
	Queue func(context.Context) ([]Toast, error)

	held    []string  // what the server reported last
	expires time.Time // when it will have forgotten that, unless it is shown again
	apart   time.Time // from when a repeat would outlive it by a whole look
	stale   bool      // whether it is older than the last action
	since   []string

	queued   []Toast
	queuedAt time.Time
	followed bool // whether the queue has shown the stale toast, and has been read without a gap since
}

// Tree reads all the windows, with the toasts since the last action.
func (r *AndroidReader) Tree(ctx context.Context) (*screen.Tree, error) {
	began := time.Now()
	var beside sync.WaitGroup
	if r.followed {
		beside.Go(func() { r.lookForRepeat(ctx) })
	}
	source, err := Source(ctx, r.Session, "")
	beside.Wait()
	if err != nil {
		return nil, err
	}
	tree, err := ParseAndroid(source, hierarchy.Options{DepthLimit: r.DepthLimit})
	if err == nil {
		r.sift(tree, began, time.Now())
	}
	return tree, err
}

// BeforeAction makes the toasts so far old. It may first wait a moment, so that a toast
// which the action repeats can be told from one that has only just shown.
func (r *AndroidReader) BeforeAction(ctx context.Context) {
	if len(r.held) > 0 && !r.stale && r.Queue != nil {
		queue, err := r.Queue(ctx)
		r.queued, r.queuedAt = queue, time.Now()
		r.followed = err == nil && slices.ContainsFunc(queue, r.isHeld)
	}
	if len(r.held) > 0 && !r.followed {
		_ = Sleep(ctx, time.Until(r.apart)) // the action itself fails if ctx has ended
	}
	r.stale, r.since = true, nil
}

func (r *AndroidReader) isHeld(toast Toast) bool { return slices.Contains(r.held, toast.Text) }

func (r *AndroidReader) lookForRepeat(ctx context.Context) {
	queue, err := r.Queue(ctx)
	isRepeat := func(toast Toast) bool { return r.isHeld(toast) && !slices.Contains(r.queued, toast) }
	switch now := time.Now(); {
	case slices.ContainsFunc(queue, isRepeat):
		r.stale, r.followed = false, false
		r.expires = now.Add(toastLife * time.Duration(len(queue))) // it may wait its turn
	case err != nil || now.Sub(r.queuedAt) > ShortToast:
		r.followed = false
	default:
		r.queued, r.queuedAt = queue, now
	}
}

// sift replaces the toasts of a tree, which was read between the two times.
func (r *AndroidReader) sift(tree *screen.Tree, began, ended time.Time) {
	if len(tree.Passing) == 0 || !slices.Equal(tree.Passing, r.held) || began.After(r.expires) {
		r.held, r.stale, r.followed = tree.Passing, false, false
		r.expires, r.apart = ended.Add(toastLife), ended.Add(ended.Sub(began)+betweenLooks)
	}
	for _, text := range r.held {
		if !r.stale && !slices.Contains(r.since, text) {
			r.since = append(r.since, text)
		}
	}
	tree.Passing = slices.Clone(r.since)
	if r.stale && !r.followed {
		tree.Missed = "An earlier toast would hide a new one with the same words"
	}
}
