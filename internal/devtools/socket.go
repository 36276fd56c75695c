package devtools

import (
	"context"
	"net/http"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"
)

const (
	longestWrite   = 5 * time.Second
	largestMessage = 64 << 20
)

// Dial opens a DevTools websocket through an HTTP client, which is nil for the usual one.
func Dial(ctx context.Context, address string, client *http.Client) (chromedp.Transport, error) {
	//nolint:bodyclose // the websocket owns the response
	conn, _, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: client})
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(largestMessage)
	return socket{conn}, nil
}

type socket struct{ conn *websocket.Conn }

func (s socket) Read(ctx context.Context, message *cdproto.Message) error {
	_, data, err := s.conn.Read(ctx)
	if err != nil {
		return err
	}
	return jsonv2.Unmarshal(data, message, chromedp.DefaultUnmarshalOptions)
}

func (s socket) Write(ctx context.Context, message *cdproto.Message) error {
	data, err := jsonv2.Marshal(message, chromedp.DefaultMarshalOptions)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, longestWrite)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, data)
}

func (s socket) Close() error { return s.conn.CloseNow() }
