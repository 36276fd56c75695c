package flow

import "testing"

func TestAPurposeOrAChoiceIsMoreThanADirectForm(t *testing.T) {
	for text, direct := range map[string]bool{
		`Tap "Invite" to add another user`:     false,
		"Click the key button to edit it":      false,
		"Tap the avatar to open the accounts":  false,
		"Tap the bin of some files":            false,
		"Tap Add to cart":                      true,
		"Tap Slide to delete":                  true,
		`Tap "Press the button to start" link`: true,
	} {
		if got := ParseSentence(text).Action != Sentence; got != direct {
			t.Errorf("%s: direct is %t", text, got)
		}
	}
}
