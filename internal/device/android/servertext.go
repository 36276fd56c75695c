package android

import (
	"context"
	"encoding/json"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/device/remote"
	"github.com/artemis/artemis/internal/w3c"
)

const largestBody = 65_536

func (s *server) enter(ctx context.Context, typing device.Typing) error {
	err := s.fill(ctx, typing)
	if !w3c.HasCode(err, w3c.InvalidElementState, w3c.NoSuchElement) {
		return err
	}
	// Nothing was changed: the field is drawn by the app, or lies in a blind web view.
	if !remote.Typeable(typing.Text) {
		return remote.Unsupported("this field takes only key presses, and Android has keys only for ASCII text")
	}
	return s.shell.retype(ctx, typing)
}

func (s *server) fill(ctx context.Context, typing device.Typing) error {
	text := typing.Text
	if typing.ByKey && remote.Typeable(text) {
		if err := s.setText(ctx, ""); err != nil {
			return err
		}
		return s.shell.typeKeys(ctx, text)
	}
	if typing.ByKey { // such text has no keys, but can still arrive a character at a time
		for end := range text {
			if err := s.setText(ctx, text[:end]); err != nil {
				return err
			}
		}
	}
	return s.setText(ctx, text)
}

func (s *server) setText(ctx context.Context, text string) error {
	text, last := remote.HoldBackEnter(text)
	body, err := json.Marshal(map[string]any{"text": text, "replace": true})
	if err != nil || len(body) >= largestBody {
		return remote.Unsupported("the text is longer than the %d KB that can be typed at once", largestBody>>10)
	}
	err = s.session.Enter(ctx, "/keys", json.RawMessage(body))
	if w3c.HasCode(err, w3c.InvalidElementState) { // nothing was changed
		var field w3c.Element
		if err = s.session.Query(ctx, "/element", map[string]string{"strategy": "xpath", "selector": remote.FocusedField}, &field); err == nil {
			err = s.session.Enter(ctx, field.Path("value"), json.RawMessage(body))
		}
	}
	if err != nil {
		return s.explain(err)
	}
	return s.shell.typeKeys(ctx, last)
}
