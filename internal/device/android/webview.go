package android

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/adb"
	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/web"
	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/screen"
)

const (
	pageTime       = 5 * time.Second
	debugPause     = 2 * time.Second // before an app that is not debuggable is asked again
	largestMessage = 64 << 20
)

var errNotDebuggable = errors.New("the app's web views are not debuggable")

// webViews reads, over DevTools, the web views of which the native tree tells nothing.
type webViews struct {
	client  *http.Client // to the app's DevTools socket; nil until one is found
	askFrom time.Time
	open    map[string]*web.View // by page
}

// page is a web view as its app lists it.
type page struct {
	ID, Type    string
	Description string // JSON
	place       screen.Rect
}

// fill puts each blind web view's page into the tree. One that is not debuggable stays marked as drawn.
func (w *webViews) fill(ctx context.Context, sh shell, app string, tree *screen.Tree) {
	var blind []*screen.Node
	walk(tree.Roots, func(n *screen.Node) {
		if n.Traits.Has(screen.Drawn) && !n.Traits.Has(screen.Hidden) && !n.Bounds.Empty() && strings.Contains(n.Class, "WebView") {
			walk(n.Children, func(inner *screen.Node) { inner.Traits &^= screen.Drawn }) // Android nests one in another
			blind = append(blind, n)
		}
	})
	if len(blind) == 0 || app == "" || time.Now().Before(w.askFrom) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, pageTime)
	defer cancel()
	pages, err := w.list(ctx, sh, app)
	if err != nil {
		w.close()
		if errors.Is(err, errNotDebuggable) {
			w.askFrom = time.Now().Add(debugPause)
		} else {
			tree.CutOff = true
		}
		return
	}
	for _, host := range blind {
		shown, found := pageIn(host.Bounds, pages)
		if !found {
			continue
		}
		if content, err := w.read(ctx, shown.ID); err != nil || content.Size.X <= 0 {
			tree.CutOff = true
		} else {
			graft(tree, host, content, shown.place)
		}
	}
}

// list gives the pages that are on the screen, and lets go of the others.
func (w *webViews) list(ctx context.Context, sh shell, app string) ([]page, error) {
	if w.client == nil {
		pids, err := sh.pids(ctx, app)
		if err != nil {
			return nil, err
		} else if len(pids) == 0 {
			return nil, errNotDebuggable
		}
		w.open = map[string]*web.View{}
		w.client = &http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return sh.Dial(ctx, "localabstract:webview_devtools_remote_"+pids[0])
		}}}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost/json/list", nil)
	if err != nil {
		return nil, err
	}
	response, err := w.client.Do(request)
	if errors.Is(err, adb.ErrClosed) {
		return nil, errNotDebuggable
	} else if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	var all, shown []page
	if err := json.NewDecoder(io.LimitReader(response.Body, largestMessage)).Decode(&all); err != nil {
		return nil, err
	}
	kept := map[string]bool{}
	for _, p := range all {
		var about struct {
			Attached, Visible               bool
			ScreenX, ScreenY, Width, Height int
		}
		if p.Type == "page" && json.Unmarshal([]byte(p.Description), &about) == nil && about.Attached && about.Visible {
			p.place = screen.Box(about.ScreenX, about.ScreenY, about.ScreenX+about.Width, about.ScreenY+about.Height)
			shown, kept[p.ID] = append(shown, p), true
		}
	}
	for id := range w.open {
		if !kept[id] {
			w.drop(id)
		}
	}
	return shown, nil
}

// pageIn gives the page that lies at those bounds. Two that do are not guessed between.
func pageIn(bounds screen.Rect, pages []page) (match page, found bool) {
	count := 0
	for _, p := range pages {
		if screen.Area(p.place.Intersect(bounds))*10 >= screen.Area(bounds)*9 {
			match, count = p, count+1
		}
	}
	return match, count == 1
}

func (w *webViews) read(ctx context.Context, id string) (*screen.Tree, error) {
	if w.open[id] == nil {
		socket, err := devtools.Dial(ctx, "ws://localhost/devtools/page/"+url.PathEscape(id), w.client)
		if err != nil {
			return nil, err
		}
		view, err := web.OpenView(ctx, socket, id)
		if err != nil {
			return nil, err
		}
		w.open[id] = view
	}
	tree, err := w.open[id].Tree(ctx)
	if err != nil && !errors.Is(err, device.ErrNotReady) {
		w.drop(id)
	}
	return tree, err
}

func (w *webViews) drop(id string) {
	_ = w.open[id].Close() // the app may have closed it first
	delete(w.open, id)
}

func (w *webViews) close() {
	for id := range w.open {
		w.drop(id)
	}
	*w = webViews{}
}
