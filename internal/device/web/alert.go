package web

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"github.com/artemis/artemis/internal/devtools"
	"github.com/artemis/artemis/internal/screen"
)

// alert is a dialog of the browser's own. The page stands still while it is up and a
// headless browser does not draw it, so its nodes are laid out here.
type alert struct {
	kind    page.DialogType
	message string
	answer  string // what a prompt's field holds
}

var (
	alertBox     = screen.Box(35, 300, 355, 540)
	alertMessage = screen.Box(55, 320, 335, 410)
	alertField   = screen.Box(55, 420, 335, 464)
	alertCancel  = screen.Box(155, 480, 240, 524)
	alertOK      = screen.Box(250, 480, 335, 524)
)

func (t *tab) watchAlerts() {
	devtools.On(t.session, page.JavascriptDialogOpening, func(e page.EventJavascriptDialogOpening) {
		t.locked(func() { t.alert = &alert{kind: e.Type, message: e.Message, answer: e.DefaultPrompt} })
		t.interrupt()
	})
	devtools.On(t.session, page.JavascriptDialogClosed, func(e page.EventJavascriptDialogClosed) {
		t.locked(func() { t.endAlert(e.Result) })
	})
}

// endAlert also ends the wait for a page that was declined, of which the browser says nothing. The caller holds t.mu.
func (t *tab) endAlert(accepted bool) {
	if t.alert != nil && t.alert.kind == page.DialogTypeBeforeunload && !accepted {
		t.opening = false
	}
	t.alert = nil
}

func (t *tab) openAlert() (open *alert) {
	t.locked(func() { open = t.alert })
	return open
}

// over gives the page as last read, with the alert in front of it.
func (a *alert) over(last *screen.Tree) *screen.Tree {
	const front = 1 << 60
	tree := &screen.Tree{Platform: screen.Web, Size: screen.Point{X: screenWidth, Y: screenHeight}, Whole: true, Activity: &screen.Activity{}}
	if last != nil {
		tree.App, tree.Roots = last.App, last.Roots[:1:1]
		tree.Size = screen.Point{X: max(last.Size.X, screenWidth), Y: max(last.Size.Y, screenHeight)}
	}
	message, ok := a.message, "OK"
	if a.kind == page.DialogTypeBeforeunload {
		message, ok = "Leave site?\nChanges you made may not be saved.", "Leave"
	}
	dialog := &screen.Node{Class: "alert", Role: screen.Dialog, Bounds: alertBox, Layer: front, Traits: screen.Modal | screen.Opaque | screen.Solid}
	add := func(node screen.Node) {
		node.Class, node.Layer = "alert", front
		dialog.Children = append(dialog.Children, &node)
	}
	add(screen.Node{Text: message, Bounds: alertMessage})
	if a.kind == page.DialogTypePrompt {
		add(screen.Node{Role: screen.Input, Caption: message, Value: a.answer, Bounds: alertField, Traits: screen.Focused})
	}
	if a.kind != page.DialogTypeAlert {
		add(screen.Node{Role: screen.Button, Text: "Cancel", Bounds: alertCancel})
	}
	add(screen.Node{Role: screen.Button, Text: ok, Bounds: alertOK})
	tree.Roots = append(tree.Roots, dialog)
	return tree
}

func (t *tab) touchAlert(ctx context.Context, open *alert, at screen.Point) error {
	if accept := at.In(alertOK); accept || at.In(alertCancel) && open.kind != page.DialogTypeAlert {
		return t.closeAlert(ctx, open, accept)
	}
	return nil
}

func (t *tab) closeAlert(ctx context.Context, open *alert, accept bool) error {
	err := devtools.Start(t.session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept, PromptText: open.answer}).Done(ctx)
	t.locked(func() {
		if t.alert == open {
			t.endAlert(accept)
		}
	})
	return err
}
