// Package remote holds what the drivers share that reach a phone through a WebDriver
// session alone: the session's life, its settings, rotation, and the watch on the app.
package remote

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/hierarchy"
	"github.com/artemis/artemis/internal/w3c"
)

const (
	// StartTime is how long a session may take to start; a cloud may queue it.
	StartTime = 10 * time.Minute
	// CloseTime is how long each step of letting a device go may take.
	CloseTime = 20 * time.Second

	interruptGrace = 15 * time.Second
	endAttempts    = 3
)

// Start begins a session. A server goes on starting one after its client has left, and
// a cloud charges for it, so a session that arrives after ctx has ended is ended too.
// After an interrupt, when the process is about to exit, Start waits a little for that.
func Start(ctx context.Context, server *w3c.Client, capabilities map[string]any, granted any) (*w3c.Client, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	type result struct {
		session *w3c.Client
		err     error
	}
	started, finished := make(chan result), make(chan struct{})
	go func() {
		defer close(finished)
		detached, cancel := context.WithTimeout(context.WithoutCancel(ctx), StartTime)
		defer cancel()
		session, err := server.NewSession(detached, capabilities, granted)
		select {
		case started <- result{session, err}:
		case <-ctx.Done():
			_ = End(session) // nobody is left to tell
		}
	}()
	select {
	case r := <-started:
		return r.session, r.err
	case <-ctx.Done():
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		select {
		case <-finished:
		case <-time.After(interruptGrace):
		}
	}
	return nil, fmt.Errorf("%s had not yet started a session: %w", server.Address(), ctx.Err())
}

// End deletes a session, if there is one, whatever became of the run's context.
func End(session *w3c.Client) error {
	if session == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), CloseTime)
	defer cancel()
	err := w3c.ErrLost
	for attempt := 0; attempt < endAttempts && errors.Is(err, w3c.ErrLost); attempt++ {
		err = session.Delete(ctx, "")
	}
	if err != nil && !w3c.HasCode(err, w3c.InvalidSession) {
		return fmt.Errorf("the session at %s may still be open: %w", session.Address(), err)
	}
	return nil
}

// Refused reports whether the server itself turned a command down, so that nothing was lost on the way.
func Refused(err error) bool {
	_, answered := errors.AsType[*w3c.Error](err)
	return answered && !errors.Is(err, w3c.ErrLost) && !w3c.HasCode(err, w3c.InvalidSession)
}

// UnlessDeclined drops the error of a command that answers false when there was nothing to do.
func UnlessDeclined(err error) error {
	if errors.Is(err, w3c.ErrDeclined) {
		return nil
	}
	return err
}

// Set changes some of a session's settings.
func Set(ctx context.Context, session *w3c.Client, settings map[string]any) error {
	if err := session.Query(ctx, "/appium/settings", map[string]any{"settings": settings}, nil); err != nil {
		return fmt.Errorf("cannot change the session's settings: %w", err)
	}
	return nil
}

// Configure applies settings, and gives the depth at which the server now cuts a tree
// off. That is read back, since a server skips the settings that it does not know.
func Configure(ctx context.Context, session *w3c.Client, settings map[string]any, defaultDepth int) (int, error) {
	if err := Set(ctx, session, settings); err != nil {
		return 0, err
	}
	applied := struct{ SnapshotMaxDepth int }{defaultDepth}
	err := session.Get(ctx, "/appium/settings", &applied)
	return applied.SnapshotMaxDepth, err
}

// Source reads the hierarchy. A refusal that comes of a changing screen wraps device.ErrNotReady.
func Source(ctx context.Context, session *w3c.Client, query string) ([]byte, error) {
	var source string
	err := session.Get(ctx, "/source"+query, &source)
	if w3c.HasCode(err, w3c.StaleElement, w3c.NoSuchElement, w3c.InvalidElementState, w3c.UnknownError) {
		err = NotReady(err)
	}
	return []byte(source), err
}

// NotReady marks a failed read as worth repeating.
func NotReady(err error) error { return fmt.Errorf("%w: %w", device.ErrNotReady, err) }

// Unreadable explains a source that could not be parsed. Only one that is too large will stay so.
func Unreadable(err error) error {
	if errors.Is(err, hierarchy.ErrTooLarge) {
		return err
	}
	return NotReady(err)
}

// Unsupported makes an error that wraps device.ErrUnsupported and reads as the message alone.
func Unsupported(format string, args ...any) error { return unsupported(fmt.Sprintf(format, args...)) }

type unsupported string

func (u unsupported) Error() string { return string(u) }
func (u unsupported) Unwrap() error { return device.ErrUnsupported }

// Place names a server for a lease, the same way however a local address is spelt.
func Place(server *w3c.Client) (name string, local bool) {
	address, err := url.Parse(server.Address())
	if err != nil {
		return server.Address(), false
	}
	if host := address.Hostname(); host == "localhost" || net.ParseIP(host).IsLoopback() {
		return "localhost:" + address.Port(), true
	}
	return address.Host, false
}
