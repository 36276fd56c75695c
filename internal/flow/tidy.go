package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/words"
)

// Tidier checks a value and gives its usual spelling.
type Tidier func(text string) (string, error)

func (r *Reader) tidied(n *Node, tidy Tidier) string {
	text := r.Words(n)
	if isBlank(text) {
		return ""
	}
	text, err := tidy(text)
	if err != nil {
		r.Faultf(n.Line, "%s", words.Sentence(err.Error()))
	}
	return text
}

// Tidied reads a text that tidy checks and gives the usual spelling of. One with variables
// is left as it is, to be checked when they are replaced.
func (r *Reader) Tidied(n *Node, tidy Tidier) string {
	if hasVariables(n.text) {
		return r.template(n.Line, r.Words(n))
	}
	return r.tidied(n, tidy)
}

// OneOf takes any of the choices, in any letter case.
func OneOf(what string, choices ...string) Tidier {
	return func(text string) (string, error) {
		text = strings.TrimSpace(text)
		if i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, text) }); i >= 0 {
			return choices[i], nil
		}
		if meant := Suggest(text, choices); meant != "" {
			return "", fmt.Errorf("%s is not %s. Did you mean %q?", show(text), what, meant)
		}
		return "", fmt.Errorf("%s is not %s. Use %s", show(text), what, orList(choices))
	}
}

func orList(choices []string) string {
	last := len(choices) - 1
	if last == 0 {
		return choices[0]
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}

// Bool reads true or false.
func (r *Reader) Bool(n *Node) bool {
	return r.tidied(n, func(text string) (string, error) {
		switch words.Fold(text) {
		case "true", "yes", "on":
			return "true", nil
		case "false", "no", "off":
			return "false", nil
		}
		return "", fmt.Errorf("expected true or false, not %s", show(text))
	}) == "true"
}

// WholeNumber takes a number from 0 to most.
func WholeNumber(most int) Tidier {
	return func(text string) (string, error) {
		number, err := strconv.Atoi(words.Fold(text))
		if err != nil || number < 0 || number > most {
			return "", fmt.Errorf("expected a whole number from 0 to %d, not %s", most, show(text))
		}
		return strconv.Itoa(number), nil
	}
}

const maxDuration = time.Hour

// ParseDuration reads a length of time, such as 10s or 500ms. A bare number is seconds.
func ParseDuration(text string) (time.Duration, error) {
	compact := words.Key(text)
	if _, err := strconv.ParseFloat(compact, 64); err == nil {
		compact += "s"
	}
	duration, err := time.ParseDuration(compact)
	switch {
	case err != nil || duration <= 0:
		return 0, fmt.Errorf("%s is not a length of time. Write it as 10s, 500ms or 2m", show(text))
	case duration > maxDuration:
		return 0, fmt.Errorf("%s is longer than an hour. A bare number is seconds: write milliseconds as 500ms", show(text))
	}
	return duration, nil
}

// Duration reads a length of time.
func (r *Reader) Duration(n *Node) (duration time.Duration) {
	r.tidied(n, func(text string) (_ string, err error) {
		duration, err = ParseDuration(text)
		return text, err
	})
	return duration
}
