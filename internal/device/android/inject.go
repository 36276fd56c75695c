package android

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
)

const (
	keysAtOnce      = 200
	longestPassword = 64 // to erase, where the tree does not show its length
)

// retype erases the focused field with key presses, and types typeable text.
func (s shell) retype(ctx context.Context, typing device.Typing) error {
	held := 0
	if field := typing.Field; field != nil {
		if held = utf8.RuneCountInString(field.Value); held == 0 && field.Traits.Has(screen.Password) {
			held = longestPassword
		}
	}
	// The cursor may be anywhere, so as much is erased after it as before it.
	erase := slices.Concat(slices.Repeat([]int{deleteKey}, held), slices.Repeat([]int{forwardDeleteKey}, held))
	for keys := range slices.Chunk(erase, keysAtOnce) {
		if err := s.input(ctx, "keyevent", keys...); err != nil {
			return err
		}
	}
	return s.typeKeys(ctx, typing.Text)
}

// typeKeys sends typeable text as key presses.
func (s shell) typeKeys(ctx context.Context, text string) error {
	for text != "" {
		end := min(len(text), keysAtOnce)
		// `input` turns %s into a space and has no escape for it, so the two go separately.
		if at := strings.Index(text[:end], "%s"); at >= 0 {
			end = at + 1
		}
		if err := s.inject(ctx, "input", "text", text[:end]); err != nil {
			return err
		}
		text = text[end:]
	}
	return nil
}

func (s shell) input(ctx context.Context, verb string, numbers ...int) error {
	command := []string{"input", verb}
	for _, number := range numbers {
		command = append(command, strconv.Itoa(number))
	}
	return s.inject(ctx, command...)
}

// inject runs `input`, which is silent when it works. What it says may quote the text, and is not passed on.
func (s shell) inject(ctx context.Context, command ...string) error {
	result, err := s.once(ctx, command...)
	switch {
	case err != nil || !failed(result):
		return err
	case strings.Contains(result.Text(), "INJECT_EVENTS"):
		return &problem{"The device does not let adb touch its screen", vendorFix}
	}
	return fmt.Errorf("`input %s` failed on the device, with exit code %d", command[1], result.Code)
}
