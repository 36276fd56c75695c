// Package devtools carries Chrome DevTools Protocol commands and events over a transport.
// Unlike chromedp's own dispatcher it handles events in order with replies, so whatever
// a page reported before it answered has been seen by the time the answer is.
package devtools

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// ErrGone is wrapped by the error of every command once the other end has closed.
var ErrGone = errors.New("the browser has gone")

// Conn is a connection to a browser or a web view.
type Conn struct {
	transport chromedp.Transport
	gone      chan struct{}

	mu       sync.Mutex
	lastID   int64
	waiting  map[int64]chan *cdproto.Message
	handlers map[route]func(jsonv2.Value)
}

type route struct {
	session target.SessionID
	method  string
}

// Connect starts to read from the transport.
func Connect(transport chromedp.Transport) *Conn {
	c := &Conn{
		transport: transport,
		gone:      make(chan struct{}),
		waiting:   map[int64]chan *cdproto.Message{},
		handlers:  map[route]func(jsonv2.Value){},
	}
	go c.read()
	return c
}

// Close ends the connection.
func (c *Conn) Close() error { return c.transport.Close() }

func (c *Conn) read() {
	defer close(c.gone)
	for {
		message := new(cdproto.Message)
		if c.transport.Read(context.Background(), message) != nil {
			return
		}
		c.mu.Lock()
		reply, handler := c.waiting[message.ID], c.handlers[route{message.SessionID, string(message.Method)}]
		delete(c.waiting, message.ID)
		c.mu.Unlock()
		if reply != nil {
			reply <- message
		} else if handler != nil {
			handler(message.Params)
		}
	}
}

// Session is the browser itself, whose ID is empty, or one page of it.
type Session struct {
	Conn *Conn
	ID   target.SessionID
}

// On has each such event of the session handled, on the reading goroutine: the handler
// may start commands but must not wait for them.
func On[E any](s Session, event cdp.Event[E], handle func(E)) {
	s.Conn.mu.Lock()
	defer s.Conn.mu.Unlock()
	s.Conn.handlers[route{s.ID, event.Method}] = func(params jsonv2.Value) {
		var e E
		if jsonv2.Unmarshal(params, &e, chromedp.DefaultUnmarshalOptions) == nil {
			handle(e)
		}
	}
}

// Forget drops the session's handlers.
func (s Session) Forget() {
	s.Conn.mu.Lock()
	defer s.Conn.mu.Unlock()
	for r := range s.Conn.handlers {
		if r.session == s.ID {
			delete(s.Conn.handlers, r)
		}
	}
}

// Pending is a command that has been sent.
type Pending[R any] struct {
	conn   *Conn
	method string
	reply  chan *cdproto.Message
	err    error
}

// Start sends a command without waiting, so that several can be under way at once.
func Start[P, R any](s Session, command cdp.Command[P, R], params P) Pending[R] {
	c := s.Conn
	pending := Pending[R]{conn: c, method: command.Method, reply: make(chan *cdproto.Message, 1)}
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err != nil {
		pending.err = err
		return pending
	}
	c.mu.Lock()
	c.lastID++
	message := &cdproto.Message{ID: c.lastID, SessionID: s.ID, Method: cdproto.MethodType(command.Method), Params: encoded}
	c.waiting[message.ID] = pending.reply
	c.mu.Unlock()
	if c.transport.Write(context.Background(), message) != nil {
		pending.err = ErrGone
	}
	return pending
}

// Wait gives the command's result. A refusal by the browser is a *cdproto.Error.
func (p Pending[R]) Wait(ctx context.Context) (result R, err error) {
	if p.err != nil {
		return result, p.err
	}
	select {
	case message := <-p.reply:
		if message.Error != nil {
			return result, fmt.Errorf("%s: %w", p.method, message.Error)
		}
		return result, jsonv2.Unmarshal(message.Result, &result, chromedp.DefaultUnmarshalOptions)
	case <-p.conn.gone:
		return result, ErrGone
	case <-ctx.Done():
		return result, context.Cause(ctx)
	}
}

// Done waits for the command and drops its result.
func (p Pending[R]) Done(ctx context.Context) error {
	_, err := p.Wait(ctx)
	return err
}

// Waiter is a Pending of any result.
type Waiter interface {
	Done(ctx context.Context) error
}

// All waits for each command in turn, and gives the first error.
func All(ctx context.Context, commands ...Waiter) error {
	for _, command := range commands {
		if err := command.Done(ctx); err != nil {
			return err
		}
	}
	return nil
}
