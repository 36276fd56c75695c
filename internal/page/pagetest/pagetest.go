// Package pagetest drives a page in a real browser, with a real mouse and keyboard.
// With -shots DIR, a test also saves pictures of its views for a person to look at.
package pagetest

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/artemis/artemis/internal/device/web"
)

var shots = flag.String("shots", "", "a folder for pictures of each view, at two widths, in both languages and themes")

const patience = time.Minute

// The sizes of the window.
var (
	Laptop = [2]int64{1366, 768}
	Phone  = [2]int64{390, 844}
)

// Browser has one page open. An uncaught exception, or anything that the page's policy refuses, fails the test.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// Start starts a browser that can reach loopback only. It skips the test when there is none.
func Start(t testing.TB) *Browser {
	t.Helper()
	path, err := web.FindBrowser(os.Getenv(web.BrowserVariable))
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("skipped:", err)
	}
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Flag("no-proxy-server", true), chromedp.Flag("accept-lang", "en-US"),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	})...)
	ctx, stop := chromedp.NewContext(ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the page says: %.600s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		stop()
		stopAllocator()
		<-done
	})
	b := &Browser{t, ctx}
	b.Resize(Laptop)
	return b
}

func (b *Browser) do(action chromedp.Action[chromedp.Void]) {
	if b.t.Helper(); b.ctx.Err() != nil {
		b.t.Fatal("the browser has gone")
	}
	if err := chromedp.Do(b.ctx, action); err != nil {
		b.t.Fatal(err)
	}
}

// Resize sets the size of the window.
func (b *Browser) Resize(size [2]int64) { b.do(chromedp.EmulateViewport(size[0], size[1])) }

// Open loads an address afresh, and waits until its modules have drawn it.
func (b *Browser) Open(address string) {
	b.t.Helper()
	b.do(chromedp.Navigate("about:blank"))
	b.do(chromedp.Navigate(address))
	b.Await(`document.querySelector(".bar")`)
}

// Eval gives the value of a JavaScript expression.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Await waits until a JavaScript expression is truthy.
func (b *Browser) Await(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !Eval[bool](b, "Boolean("+expression+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) || b.t.Failed() {
			b.t.Fatalf("this never held: %s\nThe page shows:\n%.3000s", expression, b.Text("body"))
		}
	}
}

// finding is the expression for the first drawn element of a selector whose text or label holds the words.
func finding(selector, words string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%s)].find((e) => e.checkVisibility() && [e.textContent, e.ariaLabel, e.value].join().includes(%s))`,
		strconv.Quote(selector), strconv.Quote(words))
}

// See waits for an element of the selector that shows the words.
func (b *Browser) See(selector, words string) {
	b.t.Helper()
	b.Await(finding(selector, words))
}

// Text gives what the first element of the selector shows.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return Eval[string](b, fmt.Sprintf(`document.querySelector(%s)?.innerText ?? ""`, strconv.Quote(selector)))
}

// Count gives the number of elements of the selector.
func (b *Browser) Count(selector string) int {
	b.t.Helper()
	return Eval[int](b, fmt.Sprintf(`document.querySelectorAll(%s).length`, strconv.Quote(selector)))
}

// Click waits for an enabled element of the selector that shows the words, and clicks its middle.
func (b *Browser) Click(selector, words string) {
	b.t.Helper()
	b.Await(fmt.Sprintf(`((e) => {
		if (!e || e.disabled) return false;
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return window.middle = [box.x + box.width / 2, box.y + box.height / 2];
	})(%s)`, finding(selector, words)))
	middle := Eval[[2]float64](b, "window.middle")
	b.do(chromedp.MouseClickXY(middle[0], middle[1]))
}

// Press sends keys, as package kb names them, to whatever has the focus.
func (b *Browser) Press(keys string) { b.do(chromedp.KeyEvent(keys)) }

// Fill replaces the text of a field.
func (b *Browser) Fill(selector, text string) {
	b.t.Helper()
	b.Click(selector, "")
	Eval[bool](b, `(document.activeElement.select(), true)`)
	if _, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		b.t.Fatal(err)
	}
}

// Review fails the test if the present view is wider than the window at either size. With
// -shots it does so in both languages, and saves pictures.
func (b *Browser) Review(name string) {
	b.t.Helper()
	variants := []string{"en-light"}
	if *shots != "" {
		variants = []string{"zh-dark", "en-light"}
	}
	for _, variant := range variants {
		language, theme, _ := strings.Cut(variant, "-")
		Eval[bool](b, fmt.Sprintf(`(document.documentElement.lang.startsWith(%q) || document.getElementById("language").click(),
			document.documentElement.dataset.theme = %q, true)`, language, theme))
		for _, size := range [][2]int64{Phone, Laptop} {
			b.Resize(size)
			if over := Eval[int](b, "document.documentElement.scrollWidth - innerWidth"); over > 0 {
				b.t.Errorf("%s is %d pixels too wide for a window of %d", name, over, size[0])
			}
			if *shots != "" {
				b.save(fmt.Sprintf("%s-%d-%s.png", name, size[0], variant), size == Phone)
			}
		}
	}
}

func (b *Browser) save(name string, whole bool) {
	time.Sleep(400 * time.Millisecond) // for the pictures that have come into view
	capture := chromedp.CaptureScreenshot()
	if whole {
		capture = chromedp.FullScreenshot(100)
	}
	picture, err := chromedp.Run(b.ctx, capture)
	if err = cmp.Or(err, os.WriteFile(filepath.Join(*shots, name), picture, 0o666)); err != nil {
		b.t.Fatal(err)
	}
}
