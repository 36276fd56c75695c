package remote

import (
	"context"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	// toastLife is how long the server goes on reporting the latest toast.
	toastLife = 3500 * time.Millisecond
	// betweenLooks is more than the engine pauses between two reads.
	betweenLooks = 150 * time.Millisecond
)

// AndroidReader reads the screen from the UiAutomator2 server. The server reports its latest
// toast long after it has gone, and gives no sign when the same words are shown again, so
// the reader works out which toasts were shown since the last action.
type AndroidReader struct {
	Session    *w3c.Client
	DepthLimit int
	// Logged, if set, counts the toasts that the server has logged, or gives -1. That tells of a
	// repeat at once; without it, a repeat is known only by outliving the toast before it.
	Logged func() int

	held    []string  // what the server reported last
	expires time.Time // when it will have forgotten that, unless it is shown again
	apart   time.Time // from when a repeat would outlive it by a whole look
	stale   bool      // whether it is older than the last action
	counted int       // how many toasts are accounted for, to compare with Logged
	since   []string
	unread  bool // whether one was logged since the last action that no read has held
}

// Tree reads all the windows, with the toasts since the last action.
func (r *AndroidReader) Tree(ctx context.Context) (*screen.Tree, error) {
	began, logged := time.Now(), r.logged()
	source, err := Source(ctx, r.Session, "")
	if err != nil {
		return nil, err
	}
	tree, err := ParseAndroid(source, hierarchy.Options{DepthLimit: r.DepthLimit})
	if err == nil {
		r.sift(tree, began, time.Now(), logged)
	}
	return tree, err
}

// BeforeAction makes the toasts so far old. It may first wait a moment, so that a toast
// which the action repeats can be told from one that has only just shown.
func (r *AndroidReader) BeforeAction(ctx context.Context) {
	if len(r.held) > 0 && r.logged() < r.counted {
		_ = Sleep(ctx, time.Until(r.apart)) // the action itself fails if ctx has ended
	}
	r.stale, r.since, r.unread, r.counted = true, nil, false, max(r.counted, r.logged())
}

func (r *AndroidReader) logged() int {
	if r.Logged == nil {
		return 0
	}
	return r.Logged()
}

// sift replaces the toasts of a tree, which was read between the two times and after so many were logged.
func (r *AndroidReader) sift(tree *screen.Tree, began, ended time.Time, logged int) {
	r.unread = r.unread || logged > r.counted+min(1, len(tree.Passing))
	switch {
	case len(tree.Passing) == 0:
		r.held, r.stale, r.counted = nil, false, max(0, logged)
	case !slices.Equal(tree.Passing, r.held), logged > r.counted, began.After(r.expires):
		r.held, r.stale, r.counted = tree.Passing, false, max(r.counted+1, logged)
		r.expires, r.apart = ended.Add(toastLife), ended.Add(ended.Sub(began)+betweenLooks)
	}
	for _, text := range r.held {
		if !r.stale && !slices.Contains(r.since, text) {
			r.since = append(r.since, text)
		}
	}
	tree.Passing = slices.Clone(r.since)
	if r.unread {
		tree.Missed = "A toast came and went between two looks"
	} else if r.stale && logged < r.counted {
		tree.Missed = "An earlier toast would hide a new one with the same words"
	}
}
