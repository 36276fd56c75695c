package web

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/artemis/artemis/internal/devtools"
)

// Open goes to a URL, which may be relative to the app's.
func (d *Device) Open(ctx context.Context, link string) error {
	address, err := d.app.Parse(link)
	if err != nil {
		return fmt.Errorf("%q is not a URL", link)
	}
	if address.Scheme != "http" && address.Scheme != "https" && address.Scheme != d.app.Scheme {
		return fmt.Errorf("a browser cannot open %s: links", address.Scheme)
	}
	navigate := func(ctx context.Context, t *tab) error { return t.navigate(ctx, address) }
	return d.act(ctx, func(*tab, *alert) error { return errors.New("an alert is in front of the page") }, navigate)
}

func (t *tab) navigate(ctx context.Context, address *url.URL) error {
	result, err := devtools.Start(t.session, page.Navigate, page.NavigateParams{URL: address.String()}).Wait(ctx)
	// An error status with an empty body is the app's answer, for the steps to judge.
	if err == nil && result.ErrorText != "" && result.ErrorText != "net::ERR_HTTP_RESPONSE_CODE_FAILURE" {
		return fmt.Errorf("%s could not be opened (%s)", address.Redacted(), result.ErrorText)
	}
	return err
}

// back goes back one page, or from the first page of a tab that the app opened, closes it.
// From the app's own first page it does nothing.
func (d *Device) back(ctx context.Context, t *tab) error {
	history, err := devtools.Start(t.session, page.GetNavigationHistory, cdp.Empty{}).Wait(ctx)
	if err != nil {
		return err
	}
	if at := history.CurrentIndex; at > 0 && history.Entries[at-1].URL != "about:blank" {
		t.expectPage()
		return devtools.Start(t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[at-1].ID}).Done(ctx)
	}
	d.mu.Lock()
	first := d.tabs[0] == t
	d.mu.Unlock()
	if first {
		return nil
	}
	if err := devtools.Start(d.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id}).Done(ctx); err != nil {
		return err
	}
	<-ctx.Done() // the tab's going interrupts the wait
	return context.Cause(ctx)
}
