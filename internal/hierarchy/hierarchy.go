// Package hierarchy turns the view hierarchies of Android and iOS into the common tree.
// It reads UiAutomator2 page sources, `uiautomator dump` files, XCUITest XML and
// WebDriverAgent's JSON, and does no I/O.
package hierarchy

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// A hierarchy past one of these limits is refused.
const (
	MaxBytes = 32 << 20
	MaxDepth = 500
	MaxNodes = 50_000
)

// The ways in which a read fails.
var (
	ErrNotHierarchy = errors.New("this is not an Android or iOS hierarchy")
	ErrTruncated    = errors.New("the hierarchy is cut short or damaged")
	ErrTooLarge     = errors.New("the hierarchy is too large")
)

// Options is what a driver knows about a read.
type Options struct {
	// Size is the screen's size. When zero, it is taken from the hierarchy.
	Size screen.Point
	// DepthLimit is the depth at which the device stops, or 0. A tree that reaches it is cut off.
	DepthLimit int
	// Strict refuses a truncated document. Otherwise it is read as far as it goes, and is cut off.
	Strict bool
	// BareBars leaves out what Android's status and navigation bars hold. They still cover what lies beneath.
	BareBars bool
}

// Parse reads a saved hierarchy of either platform.
func Parse(data []byte) (*screen.Tree, error) { return parse(data, "", Options{}) }

// Android reads a UiAutomator2 page source or the output of `uiautomator dump`.
func Android(data []byte, opts Options) (*screen.Tree, error) {
	return parse(data, screen.Android, opts)
}

// IOS reads XCUITest XML or WebDriverAgent's JSON, bare or in its envelope.
func IOS(data []byte, opts Options) (*screen.Tree, error) { return parse(data, screen.IOS, opts) }

func parse(data []byte, want screen.Platform, opts Options) (*screen.Tree, error) {
	doc, err := read(data)
	switch {
	case err != nil:
		return nil, err
	case want != "" && doc.platform != want:
		return nil, fmt.Errorf("the hierarchy is from %s, not %s", doc.platform, want)
	case doc.truncated && (opts.Strict || len(doc.roots) == 0):
		return nil, ErrTruncated
	}
	tree := &screen.Tree{Platform: doc.platform, Size: opts.Size}
	if tree.Size == (screen.Point{}) {
		tree.Size = doc.screenSize()
	}
	if doc.platform == screen.Android {
		interpretAndroid(doc, tree, opts.BareBars)
	} else {
		interpretIOS(doc, tree)
	}
	stack(doc.roots, tree)
	tree.Roots = nodes(doc.roots)
	tree.CutOff = doc.truncated || doc.isEmpty() || opts.DepthLimit > 0 && doc.depth >= opts.DepthLimit
	return tree, nil
}

// read gives the views of a document in any of the formats. The encoding that XML declares
// is ignored, since shells change the encoding of a dump and leave its declaration.
func read(data []byte) (*document, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("%w: the limit is %d MB", ErrTooLarge, MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrNotHierarchy, err)
	}
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return nil, fmt.Errorf("%w: it is empty", ErrNotHierarchy)
	}
	doc := &document{}
	if text[0] == '{' {
		err = doc.readJSON(text)
	} else {
		err = doc.readXML(text)
	}
	if err == nil && doc.platform == "" {
		start := words.Tidy(string(text[:min(len(text), 1000)]))
		err = fmt.Errorf("%w: it begins %q", ErrNotHierarchy, words.Shorten(start, 120))
	}
	return doc, err
}
