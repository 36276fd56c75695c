package web

import (
	"errors"
	"slices"

	"github.com/chromedp/chromedp"

	"github.com/artemis/artemis/internal/devtools"
)

// Flags are those that a browser which someone else starts should be given.
func Flags() []string { return slices.Clone(browserFlags) }

// Attach drives a browser that someone else has started, over its DevTools connection.
// Close calls end.
func Attach(transport chromedp.Transport, options Options, name string, end func() error) *Device {
	conn := devtools.Connect(transport)
	d := connect(lent{conn, end}, conn, options)
	d.name = name
	return d
}

// lent is a browser that is not our process.
type lent struct {
	conn *devtools.Conn
	end  func() error
}

func (lent) explain(err error) error { return err }

func (l lent) stop() error { return errors.Join(l.conn.Close(), l.end()) }
