package flow

// IsDirectCheck reports whether a sentence, as a condition, needs no model.
func IsDirectCheck(text string) bool {
	_, direct := directCheck(text)
	return direct
}
