package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/storage"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
)

// state is a copy of what an app has stored in the browser.
type state struct {
	app     url.URL
	cookies []*network.CookieParam
	stored  json.RawMessage // the origin, and the entries of its local storage
}

const (
	readStorage  = `indexedDB.databases().then((databases) => databases.length ? null : { origin: location.origin, entries: Object.entries(localStorage) })`
	writeStorage = `((kept) => location.origin === kept.origin && kept.entries.forEach(([key, value]) => localStorage.setItem(key, value)))(%s)`
)

// KeepState copies the cookies and the local storage. An app that uses IndexedDB cannot be copied.
func (d *Device) KeepState(ctx context.Context) error {
	t, err := d.front()
	if d.kept = nil; err != nil {
		return err
	}
	reading := devtools.Start(t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: readStorage, AwaitPromise: new(true), ReturnByValue: new(true)})
	jar, err := devtools.Start(d.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: d.context}).Wait(ctx)
	read, readErr := reading.Wait(ctx)
	if err := errors.Join(err, readErr); err != nil {
		return err
	}
	if read.ExceptionDetails != nil || read.Result.Subtype == runtime.RemoteObjectSubtypeNull {
		return fmt.Errorf("the app's storage cannot be copied: %w", device.ErrUnsupported)
	}
	d.kept = &state{app: *d.app, stored: json.RawMessage(read.Result.Value)}
	for _, c := range jar.Cookies {
		d.kept.cookies = append(d.kept.cookies, &network.CookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: c.SameSite,
		})
	}
	return nil
}

// RestoreState starts a fresh context with the copy.
func (d *Device) RestoreState(ctx context.Context, app device.App) error {
	address, err := url.Parse(app.Ref)
	if err != nil || d.kept == nil || address.Scheme != d.kept.app.Scheme || address.Host != d.kept.app.Host {
		return errors.New("no state of this app is kept")
	}
	if err := d.prepareContext(ctx, true); err != nil {
		return err
	}
	d.toRestore = d.kept.stored
	return devtools.Start(d.root, storage.SetCookies, storage.SetCookiesParams{Cookies: d.kept.cookies, BrowserContextID: d.context}).Done(ctx)
}

// restoreStorage has the tab's first page start with the kept local storage, and no later one.
func (d *Device) restoreStorage(ctx context.Context, t *tab) error {
	stored := d.toRestore
	if d.toRestore = nil; stored == nil {
		return nil
	}
	added, err := devtools.Start(t.session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf(writeStorage, stored)}).Wait(ctx)
	if err != nil {
		return err
	}
	t.locked(func() {
		t.onPage = func() {
			devtools.Start(t.session, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(added))
		}
	})
	return nil
}
