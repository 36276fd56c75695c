package popup

import (
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// Popup is a popup that a rule may close.
type Popup struct {
	Rule   Rule
	Dialog *screen.Element // the dialog, sheet or bar
	Button *screen.Element // what to tap
}

// Match tries the rules, in order, on the layer to which the blocker belongs, or with a nil
// blocker on the dialog in front. No rule matches an error, confirmation, form, drawer or menu.
func Match(s *screen.Snapshot, blocker *screen.Element, rules []Rule) (Popup, bool) {
	root := layerOf(s, blocker)
	if root == nil {
		return Popup{}, false
	}
	l := readLayer(root)
	if l.isForm() || l.isDrawer(s.Size) || l.mentionsTrouble() || l.isConfirmation() {
		return Popup{}, false
	}
	for _, rule := range rules {
		if !l.says(rule.Says) || len(rule.About) > 0 && !l.says(rule.About) || !l.couldBe(rule.Kind) {
			continue
		}
		if button := l.button(rule.Tap); button != nil {
			return Popup{rule, root, button}, true
		}
	}
	return Popup{}, false
}

// says reports whether the layer's prose holds one of the phrases. A phrase in the form of
// an id, with an underscore, may also be the id of something in it.
func (l *layer) says(phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		return strings.Contains(l.spaced, words.Spaced(phrase)) || strings.Contains(phrase, "_") &&
			slices.ContainsFunc(l.root.Subtree(), func(e *screen.Element) bool { return e.Visible() && hasID(e, phrase) })
	})
}

// button gives the best of the wanted buttons that the layer has. A control beats plain text.
func (l *layer) button(wanted Buttons) *screen.Element {
	for _, candidates := range [][]*screen.Element{l.choices, l.prose} {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(e *screen.Element) bool {
			return !e.Visible() || !e.Enabled() || e.Role == screen.Heading
		})
		for _, id := range wanted.IDs {
			if i := slices.IndexFunc(candidates, func(e *screen.Element) bool { return hasID(e, id) && !harms(e.Label()) }); i >= 0 {
				return candidates[i]
			}
		}
		keys := make([]string, len(candidates))
		for i, e := range candidates {
			keys[i] = buttonKey(nameOf(e))
		}
		for _, label := range wanted.Labels {
			if i := slices.Index(keys, buttonKey(label)); i >= 0 {
				return candidates[i]
			}
		}
	}
	return nil
}

func shortID(id string) string { return id[strings.LastIndex(id, "/")+1:] }

func hasID(e *screen.Element, id string) bool {
	return e.ID == id || e.Alias == id || shortID(e.ID) == id
}

// buttonKey is the form in which buttons compare. Every cross is "close".
func buttonKey(label string) string {
	key := words.Key(label)
	if slices.Contains([]string{"x", "×", "✕", "✖", "✗", "╳", "⨯", "❌"}, key) {
		return "close"
	}
	if bare := strings.TrimRight(key, ".!。>›"); bare != "" {
		return bare
	}
	return key
}

// nameOf is a button's label. A bare icon that is named for closing, as "iv_close" is, goes by "Close".
func nameOf(e *screen.Element) string {
	label := e.Label()
	written := slices.ContainsFunc(e.Subtree(), func(inner *screen.Element) bool { return words.HasLetter(inner.Text) })
	if written || !e.IsControl() || harms(label) {
		return label
	}
	if label == "" && expressions().closeID.MatchString(shortID(e.ID)) || expressions().closeIcon.MatchString(words.Fold(label)) {
		return "Close"
	}
	return label
}
