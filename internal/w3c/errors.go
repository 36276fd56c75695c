package w3c

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

const maxMessageRunes = 400

// ErrLost is wrapped by the error of a request that got no whole answer. An action
// that ends with it may or may not have been carried out.
var ErrLost = errors.New("no connection")

// ErrDeclined is wrapped by the error of an action that the server answered with false.
var ErrDeclined = errors.New("could not carry out the action")

// The error codes that drivers act on.
const (
	InvalidElementState  = "invalid element state"
	InvalidSession       = "invalid session id"
	NoSuchAlert          = "no such alert"
	NoSuchElement        = "no such element"
	StaleElement         = "stale element reference"
	UnknownCommand       = "unknown command"
	UnknownError         = "unknown error"
	UnknownMethod        = "unknown method"
	UnsupportedOperation = "unsupported operation"
)

// Error is a server's refusal.
type Error struct {
	Server  string
	Status  int    // of HTTP
	Code    string // WebDriver's "error"; empty when something else, such as a gateway, answered
	Message string // on one line, with secrets masked
	whole   string // the message before it was shortened
}

func (e *Error) Error() string {
	text := e.Server + " answered: " + cmp.Or(e.Code, fmt.Sprintf("HTTP %d %s", e.Status, http.StatusText(e.Status)))
	if e.Message != "" {
		text += ": " + e.Message
	}
	return text
}

// Is makes a gateway's word that it lost the server count as a lost connection.
func (e *Error) Is(target error) bool {
	return target == ErrLost && e.Code == "" && e.Status >= http.StatusBadGateway && e.Status <= http.StatusGatewayTimeout
}

// HasCode reports whether err is a refusal with one of the codes.
func HasCode(err error, codes ...string) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, refusal.Code)
}

// Mentions reports whether err is a refusal whose message holds the phrase.
func Mentions(err error, phrase string) bool {
	refusal, ok := errors.AsType[*Error](err)
	return ok && strings.Contains(refusal.whole, phrase)
}

// interrupted explains a request that got no whole answer.
func (c *Client) interrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("%s did not answer in time: %w", c.name, ctx.Err())
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper quotes the URL
	}
	return fmt.Errorf("%w to %s: %w", ErrLost, c.name, err)
}

// brief makes a server's text fit to show: masked, on one line and short.
func (c *Client) brief(text string) string {
	runes := []rune(strings.Join(strings.Fields(c.masker.Replace(text)), " "))
	if len(runes) > maxMessageRunes {
		return string(runes[:maxMessageRunes]) + "…"
	}
	return string(runes)
}
