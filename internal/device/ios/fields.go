package ios

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/w3c"
)

const wheelClass = "XCUIElementTypePickerWheel"

// element is a view that WebDriverAgent has found.
type element struct {
	id     w3c.Element
	bounds screen.Rect
}

// locate reads a reference, which comes with its frame unless the server ignored that setting.
func (c *Controls) locate(ctx context.Context, reference json.RawMessage) (element, error) {
	var id w3c.Element
	var with struct{ Rect *frame }
	if err := errors.Join(json.Unmarshal(reference, &id), json.Unmarshal(reference, &with)); err != nil {
		return element{}, err
	}
	if with.Rect == nil {
		if err := c.session.Get(ctx, id.Path("rect"), &with.Rect); err != nil {
			return element{}, err
		}
	}
	return element{id, with.Rect.rect()}, nil
}

func (c *Controls) focused(ctx context.Context) (element, error) {
	var reference json.RawMessage
	if err := c.session.Get(ctx, "/element/active", &reference); err != nil {
		return element{}, err
	}
	return c.locate(ctx, reference)
}

func (c *Controls) elements(ctx context.Context, using, value string) ([]element, error) {
	var references []json.RawMessage
	if err := c.session.Query(ctx, "/elements", map[string]any{"using": using, "value": value}, &references); err != nil {
		return nil, err
	}
	found := make([]element, len(references))
	for i, reference := range references {
		var err error
		if found[i], err = c.locate(ctx, reference); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Type empties the focused field and types the text.
func (c *Controls) Type(ctx context.Context, typing device.Typing) error {
	if err := checkTypable(typing); err != nil {
		return err
	}
	field, err := c.awaitFocus(ctx, typing.Field)
	if err != nil {
		return err
	}
	// An empty field and one that holds its placeholder's words read alike, so every field is cleared.
	if err := c.session.Enter(ctx, field.id.Path("clear"), nil); err != nil || typing.Text == "" {
		return err
	}
	if !typing.ByKey {
		return c.sendKeys(ctx, field, typing.Text)
	}
	for _, key := range typing.Text {
		if err := c.pressKey(ctx, string(key)); err != nil {
			return err
		}
	}
	return nil
}

// pressKey finds the focus anew, since a key may move it on, as in the boxes of a one-time code.
func (c *Controls) pressKey(ctx context.Context, key string) error {
	field, err := c.awaitFocus(ctx, nil)
	if err != nil {
		return err
	}
	return c.sendKeys(ctx, field, key)
}

func (c *Controls) sendKeys(ctx context.Context, field element, keys string) error {
	return c.session.Enter(ctx, field.id.Path("value"), map[string]any{"text": keys})
}

// checkTypable refuses text that would work keys, and so submit a form or move the focus.
func checkTypable(typing device.Typing) error {
	manyLines := typing.Field != nil && strings.HasSuffix(typing.Field.Class, "TextView")
	isKey := func(r rune) bool {
		if r == '\n' || r == '\t' {
			return !manyLines
		}
		return r < ' ' || r == '\x7f' || r >= '\ue000' && r <= '\ue05d' // the last are WebDriver's names for keys
	}
	if strings.ContainsFunc(typing.Text, isKey) {
		return remote.Unsupported("the text holds a line break or control character, which iOS would take " +
			"for a key in this field; leave it out, and use a press step")
	}
	return nil
}

// awaitFocus gives the element that takes the keys, once that is the wanted field, if any is wanted.
// Clearing whatever has the focus would wipe another field after a tap that did not take.
func (c *Controls) awaitFocus(ctx context.Context, wanted *screen.Node) (element, error) {
	var field element
	problem := "no field has the keyboard's focus"
	found, err := remote.Poll(ctx, remote.Moment, func() (right bool, err error) {
		if field, err = c.focused(ctx); err == nil {
			problem = "another field has the keyboard's focus"
			right, err = c.isField(ctx, field, wanted)
		}
		if w3c.HasCode(err, w3c.NoSuchElement, w3c.StaleElement) {
			return false, nil
		}
		return right, err
	})
	if err == nil && !found {
		err = errors.New(problem + ", so nothing was typed")
	}
	return field, err
}

// isField looks again when the frames differ, since a field moves to make room for the keyboard.
func (c *Controls) isField(ctx context.Context, focused element, wanted *screen.Node) (bool, error) {
	if wanted == nil || sameFrame(wanted.Bounds, focused.bounds) {
		return true, nil
	}
	tree, err := c.Tree(ctx)
	if err != nil {
		return false, err
	}
	alike := find(tree.Roots, func(n *screen.Node) bool {
		return n.Class == wanted.Class && n.ID == wanted.ID && n.Description == wanted.Description && n.Hint == wanted.Hint
	})
	for _, node := range alike {
		if sameFrame(node.Bounds, wanted.Bounds) && !wanted.Traits.Has(screen.Focused) {
			return false, nil // it has not moved, and the focus is elsewhere
		}
	}
	return len(find(alike, func(n *screen.Node) bool { return sameFrame(n.Bounds, focused.bounds) })) > 0, nil
}

// SetValue turns a picker's wheel to an option.
func (c *Controls) SetValue(ctx context.Context, node *screen.Node, value string) error {
	if node.Class != wheelClass {
		return remote.Unsupported("only a picker's wheel can be set without a touch")
	}
	wheels, err := c.elements(ctx, "class name", wheelClass)
	if err != nil {
		return err
	}
	for _, wheel := range wheels {
		if sameFrame(wheel.bounds, node.Bounds) {
			err := c.sendKeys(ctx, wheel, value)
			if remote.Refused(err) {
				return fmt.Errorf("the wheel did not turn; check that it has this very option: %w", err)
			}
			return err
		}
	}
	return errors.New("the picker's wheel has moved or gone")
}
