// Package w3c speaks the WebDriver wire format, which the UiAutomator2 server,
// WebDriverAgent, Appium and device clouds share. It repeats a read whose connection
// was lost, and never repeats an action.
package w3c

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	readRetries    = 3
	retryPause     = 50 * time.Millisecond
	defaultTimeout = time.Minute
	maxReplyBytes  = 64 << 20
)

// Options says where a server is.
type Options struct {
	// Name is what messages call the server, such as "WebDriverAgent".
	Name string
	// URL is the server's base address. Its user info is sent as basic authentication.
	// It may be left empty when Dial is set.
	URL string
	// Dial, when set, opens every connection.
	Dial func(ctx context.Context) (net.Conn, error)
	// Fresh gives each request a connection of its own.
	Fresh bool
	// Timeout limits a read, and an action whose context has no deadline, body included. The default is a minute.
	Timeout time.Duration
	// Secrets are masked in errors, as the credentials in URL are.
	Secrets []string
}

// Client sends commands to a server, or to one of its sessions. It is safe for concurrent use.
type Client struct {
	name    string
	base    url.URL
	http    *http.Client
	timeout time.Duration
	masker  *strings.Replacer
}

// New makes a client. It sends nothing.
func New(options Options) (*Client, error) {
	name := cmp.Or(options.Name, "the WebDriver server")
	// The standard proxy rule leaves loopback addresses alone.
	transport := &http.Transport{
		Proxy:             http.ProxyFromEnvironment,
		DisableKeepAlives: options.Fresh,
		IdleConnTimeout:   30 * time.Second,
		Protocols:         new(http.Protocols),
	}
	transport.Protocols.SetHTTP1(true) // the HTTP/2 client has reasons of its own to send a request again
	if options.Dial != nil {
		options.URL = cmp.Or(options.URL, "http://localhost")
		transport.Proxy = nil
		transport.DialContext = func(ctx context.Context, _, _ string) (net.Conn, error) { return options.Dial(ctx) }
	}
	base, err := url.Parse(strings.TrimSpace(options.URL))
	if err != nil || base.Host == "" || (base.Scheme != "http" && base.Scheme != "https") {
		// The address is not quoted, since it may hold a password.
		return nil, fmt.Errorf("the address of %s is not a URL such as http://127.0.0.1:4723; "+
			"percent-encode any / ? # or %% in its password", name)
	}
	return &Client{
		name:    name,
		base:    *base,
		timeout: cmp.Or(options.Timeout, defaultTimeout),
		masker:  newMasker(append(URLSecrets(options.URL), options.Secrets...)),
		http: &http.Client{
			Transport: transport,
			// Following a redirect would send an action again.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}, nil
}

// Address gives the server's scheme, host and port, which hold no credentials.
func (c *Client) Address() string { return c.base.Scheme + "://" + c.base.Host }

// Close drops the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// Get reads the value at path, which may end in a query, into out.
func (c *Client) Get(ctx context.Context, path string, out any) error {
	return c.read(ctx, http.MethodGet, path, nil, out)
}

// Query posts a command that does no harm if it arrives twice, and so is repeated like a read.
func (c *Client) Query(ctx context.Context, path string, body, out any) error {
	return c.read(ctx, http.MethodPost, path, body, out)
}

// Act posts an action, once. With no out to receive it, an answer of false is a failure.
func (c *Client) Act(ctx context.Context, path string, body, out any) error {
	reply, err := c.send(ctx, http.MethodPost, path, body)
	if err != nil {
		return err
	}
	if out == nil && string(reply.Value) == "false" {
		return fmt.Errorf("%s answered that it %w", c.name, ErrDeclined)
	}
	return c.decode(reply, out)
}

// Enter is Act for a body that holds typed text. Servers quote that text, whole or in
// part, when they fail, so the server's message is left out of the error.
func (c *Client) Enter(ctx context.Context, path string, body any) error {
	err := c.Act(ctx, path, body, nil)
	if refusal, ok := errors.AsType[*Error](err); ok {
		refusal.Message, refusal.whole = "", ""
	}
	return err
}

// Delete removes what is at path, once. On a session, the empty path ends the session.
func (c *Client) Delete(ctx context.Context, path string) error {
	_, err := c.send(ctx, http.MethodDelete, path, nil)
	return err
}

// NewSession starts a session, and gives a client whose paths lie under it. The
// capabilities that the server granted are read into granted, unless that is nil.
func (c *Client) NewSession(ctx context.Context, capabilities map[string]any, granted any) (*Client, error) {
	if capabilities == nil {
		capabilities = map[string]any{}
	}
	reply, err := c.send(ctx, http.MethodPost, "/session", map[string]any{
		"capabilities": map[string]any{"alwaysMatch": capabilities, "firstMatch": []any{struct{}{}}},
	})
	if err != nil {
		return nil, err
	}
	value := struct {
		SessionID    string
		Capabilities any
	}{Capabilities: granted}
	// A session that exists must be handed back to be ended, however odd its capabilities.
	_ = json.Unmarshal(reply.Value, &value)
	id := cmp.Or(value.SessionID, reply.SessionID)
	if id == "" {
		return nil, fmt.Errorf("%s started no session", c.name)
	}
	session := *c
	session.base = *c.base.JoinPath("session", url.PathEscape(id))
	return &session, nil
}

func (c *Client) read(ctx context.Context, method, path string, body, out any) error {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	for attempt := 0; ; attempt++ {
		reply, err := c.send(ctx, method, path, body)
		if err == nil {
			return c.decode(reply, out)
		}
		if !errors.Is(err, ErrLost) || attempt == readRetries {
			return err
		}
		select {
		case <-time.After(retryPause << attempt):
		case <-ctx.Done():
			return errors.Join(err, ctx.Err())
		}
	}
}

func (c *Client) send(ctx context.Context, method, path string, body any) (envelope, error) {
	if _, limited := ctx.Deadline(); !limited {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, c.timeout)
		defer cancel()
	}
	request, err := c.request(ctx, method, path, body)
	if err != nil {
		return envelope{}, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return envelope{}, c.interrupted(ctx, err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	if err != nil {
		return envelope{}, c.interrupted(ctx, err)
	}
	if len(data) > maxReplyBytes {
		return envelope{}, fmt.Errorf("%s sent an answer of more than %d MB", c.name, maxReplyBytes>>20)
	}
	return c.open(response.StatusCode, data)
}

func (c *Client) request(ctx context.Context, method, path string, body any) (*http.Request, error) {
	path, query, hasQuery := strings.Cut(path, "?")
	target := c.base.JoinPath(path)
	if hasQuery {
		target.RawQuery = strings.TrimPrefix(target.RawQuery+"&"+query, "&")
	}
	var payload bytes.Buffer
	if method == http.MethodPost {
		if body == nil {
			body = struct{}{}
		}
		if err := json.NewEncoder(&payload).Encode(body); err != nil {
			return nil, fmt.Errorf("the command for %s cannot be written as JSON: %w", c.name, err)
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, target.String(), &payload)
	if err != nil {
		return nil, c.interrupted(ctx, err)
	}
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/json; charset=utf-8")
	}
	return request, nil
}
