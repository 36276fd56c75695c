package web

import (
	"fmt"
	"net"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"golang.org/x/net/publicsuffix"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/words"
)

const (
	// An address asked for this often, this long after the last action, is being polled.
	pollCount, pollAge = 4, 2 * time.Second
	// An answer still arriving this long after its headers is a stream.
	streamAge = 2 * time.Second
)

var longPollPath = words.Regexp(`(?i)/(socket\.io|sockjs(-node)?|signalr|cometd|long-?poll(ing)?|__webpack_hmr)(/|$)`)

// requests follows a page's requests, to say which the last action is still waiting for.
type requests struct {
	usedSocket atomic.Bool

	mu       sync.Mutex
	actedAt  time.Time
	open     map[network.RequestID]*request
	asked    map[string]int  // how often each address was read since the last action
	outlived map[string]bool // the reads that were under way when an action began
	hurried  bool            // a timer of the last action's has been
	paced    bool            // see screen.Activity.Paced
}

type request struct {
	method, address string
	loader          cdp.LoaderID
	awaited         bool
	answered        time.Time
}

func watchRequests(session devtools.Session, app *url.URL, report func(device.Event)) *requests {
	r := &requests{open: map[network.RequestID]*request{}, asked: map[string]int{}, outlived: map[string]bool{}}
	fail := func(failed *request, cause string) {
		if failed != nil && sameSite(app, failed.address) {
			path, _, _ := strings.Cut(failed.address, "?")
			report(device.Event{Kind: device.FailedRequest, Message: fmt.Sprintf("%s %s: %s", failed.method, path, cause)})
		}
	}
	devtools.On(session, network.RequestWillBeSent, r.started)
	devtools.On(session, network.WebSocketCreated, func(network.EventWebSocketCreated) { r.usedSocket.Store(true) })
	devtools.On(session, network.ResponseReceived, func(e network.EventResponseReceived) {
		if e.Response.Status >= 500 {
			fail(r.end(e.RequestID), fmt.Sprint("status ", e.Response.Status))
		} else {
			r.answered(e.RequestID, e.Response.MimeType)
		}
	})
	devtools.On(session, network.LoadingFinished, func(e network.EventLoadingFinished) { r.end(e.RequestID) })
	devtools.On(session, network.LoadingFailed, func(e network.EventLoadingFailed) {
		if ended := r.end(e.RequestID); !e.Canceled && e.BlockedReason == "" && e.ErrorText != "net::ERR_ABORTED" {
			fail(ended, e.ErrorText)
		}
	})
	none := new(int64(0))
	devtools.Start(session, network.Enable, network.EnableParams{MaxTotalBufferSize: none, MaxResourceBufferSize: none, MaxPostDataSize: new(int64(1))})
	return r
}

func (r *requests) started(e network.EventRequestWillBeSent) {
	if !strings.HasPrefix(e.Request.URL, "http") || e.LoaderID == "" {
		return // inline data, or the script of a worker, whose end is reported elsewhere
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	started := &request{method: e.Request.Method, address: e.Request.URL, loader: e.LoaderID}
	switch e.Type {
	case network.ResourceTypeDocument, network.ResourceTypeScript, network.ResourceTypeStylesheet:
		started.awaited = true
	case network.ResourceTypeXHR, network.ResourceTypeFetch:
		path, _, _ := strings.Cut(started.address, "?")
		r.asked[started.address]++
		polled := started.method == "GET" && (r.outlived[started.address] || r.asked[started.address] >= pollCount && time.Since(r.actedAt) > pollAge)
		started.awaited = !polled && !longPollPath().MatchString(path)
	}
	isCall := e.Type == network.ResourceTypeXHR || e.Type == network.ResourceTypeFetch
	r.paced = r.paced || started.awaited && started.method != "GET" || isCall && r.hurried
	r.open[e.RequestID] = started
}

func (r *requests) answered(id network.RequestID, mimeType string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if open := r.open[id]; open != nil {
		open.answered = time.Now()
		open.awaited = open.awaited && mimeType != "text/event-stream"
	}
}

func (r *requests) end(id network.RequestID) *request {
	r.mu.Lock()
	defer r.mu.Unlock()
	ended := r.open[id]
	delete(r.open, id)
	return ended
}

// forgetOtherPages drops the requests of a page that has been left, whose end is never reported.
func (r *requests) forgetOtherPages(current cdp.LoaderID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, open := range r.open {
		if open.loader != current {
			delete(r.open, id)
		}
	}
}

// beginAction makes what is under way no concern of the next action.
func (r *requests) beginAction() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.actedAt, r.hurried, r.paced = time.Now(), false, false
	clear(r.asked)
	clear(r.outlived)
	for _, open := range r.open {
		open.awaited = false
		r.outlived[open.address] = true
	}
}

// beginScroll keeps a list that asks one address for each of its pages from being taken for a poll.
func (r *requests) beginScroll() {
	r.mu.Lock()
	defer r.mu.Unlock()
	clear(r.asked)
}

func (r *requests) awaited() (count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, open := range r.open {
		if open.awaited && (open.answered.IsZero() || time.Since(open.answered) < streamAge) {
			count++
		}
	}
	return count
}

func (r *requests) isPaced() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.paced
}

// beginHurry reports whether timers may be hurried. They may not while anything can still come
// of the last action: over a socket, or for a request that no step waits for, such as a picture's.
func (r *requests) beginHurry() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, open := range r.open {
		if open.answered.IsZero() && !r.outlived[open.address] {
			return false
		}
	}
	r.hurried = true
	return !r.usedSocket.Load()
}

// sameSite reports whether an address belongs to the app: the same host, or the same registered domain.
func sameSite(app *url.URL, address string) bool {
	other, err := url.Parse(address)
	if err != nil {
		return false
	}
	host := app.Hostname()
	if host == other.Hostname() || net.ParseIP(host) != nil {
		return host == other.Hostname()
	}
	site, err := publicsuffix.EffectiveTLDPlusOne(host)
	return err == nil && strings.HasSuffix("."+other.Hostname(), "."+site)
}
