package remote

import (
	"context"
	"errors"
	"strings"
	"time"
)

const keyboardTime = 3 * time.Second

// FocusedField is the XPath of the text field that has the focus. The UiAutomator2 server's own
// "focused" is the first such view from the top, which may be a list of suggestions or a web view.
const FocusedField = `//*[@focused='true' and (@input-type or contains(@class,'EditText') or contains(@class,'AutoCompleteTextView'))]`

// AndroidKeycode gives the code that android.view.KeyEvent has for one of flow.Keys.
func AndroidKeycode(key string) (int, error) {
	code, known := map[string]int{
		"Home": 3, "Back": 4, "Up": 19, "Down": 20, "Left": 21, "Right": 22,
		"Tab": 61, "Space": 62, "Enter": 66, "Backspace": 67, "Escape": 111,
		"Select": 23, "VolumeUp": 24, "VolumeDown": 25, "Power": 26, "Menu": 82, "Lock": 223,
	}[key]
	if !known {
		return 0, Unsupported("Android has no %s key", key)
	}
	return code, nil
}

// Typeable reports whether Android's virtual keyboard has a key for each character. Its Tab moves the focus.
func Typeable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' })
}

// HoldBackEnter parts text that ends in a backslash and an n, after which the UiAutomator2
// server would press Enter. The first part can be set, and the second must go as a key.
func HoldBackEnter(text string) (set, keys string) {
	if strings.HasSuffix(text, `\n`) {
		return text[:len(text)-1], "n"
	}
	return text, ""
}

// HideAndroidKeyboard presses Back, which a keyboard takes for itself, if one is shown just now.
// It waits until that has gone, so that a second call presses nothing.
func HideAndroidKeyboard(ctx context.Context, isShown func() (bool, error), pressBack func() error) error {
	if shown, err := isShown(); err != nil || !shown {
		return err
	}
	if err := pressBack(); err != nil {
		return err
	}
	gone, err := Poll(ctx, keyboardTime, func() (bool, error) {
		shown, err := isShown()
		return err == nil && !shown, err
	})
	if err == nil && !gone {
		return errors.New("the keyboard did not close")
	}
	return err
}
