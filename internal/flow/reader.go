package flow

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// Reader reads the values of one file and gathers every fault on the way.
// After a fault its methods give a zero value, so that reading goes on.
type Reader struct {
	File   string
	Faults Faults

	// These are set by the reader of Maestro's files, whose texts are taken as YAML has them.
	IsCommand func(key string) bool
	CheckText func(line int, text string)
}

// Faultf notes a fault on a line.
func (r *Reader) Faultf(line int, format string, args ...any) {
	r.Faults = append(r.Faults, Fault{r.File, line, fmt.Sprintf(format, args...)})
}

// Key is one row in the table of what a map may hold.
type Key[T any] struct {
	Name string
	Doc  string
	// Shape names the value's definition in the JSON Schema.
	Shape string
	Read  func(r *Reader, into *T, value *Node)
}

// ReadMap reads a map by its table of keys. what names the map in messages: "a target".
func ReadMap[T any](r *Reader, n *Node, what string, keys []Key[T], into *T) {
	for _, e := range r.pairs(n, what) {
		if key := findKey(keys, e.key); key != nil {
			key.Read(r, into, e.value)
		} else {
			r.unknownKey(e, what, keyNames(keys))
		}
	}
}

func findKey[T any](keys []Key[T], name string) *Key[T] {
	for i := range keys {
		if keys[i].Name == name {
			return &keys[i]
		}
	}
	return nil
}

func keyNames[T any](keys []Key[T]) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return names
}

// Text reads a scalar exactly as it was typed. It may be empty.
func (r *Reader) Text(n *Node) string {
	switch {
	case n.form == scalar:
		return n.text
	case n.form != null:
		r.Faultf(n.Line, "Expected text here, not a list or a map. If it is text, put it in quotes.")
	case n.text != "":
		r.Faultf(n.Line, "%s stands for no value. If it is text, put it in quotes.", n.text)
	default:
		r.Faultf(n.Line, "A value is missing. Text that starts with # needs quotes.")
	}
	return ""
}

// Words reads text that must not be empty.
func (r *Reader) Words(n *Node) string {
	text := r.Text(n)
	if n.form == scalar && isBlank(text) {
		r.Faultf(n.Line, "The text must not be empty.")
	}
	return text
}

func isBlank(text string) bool { return words.Tidy(text) == "" }

// Texts reads one text or a list of them.
func (r *Reader) Texts(n *Node) []string {
	var texts []string
	for _, item := range n.Items() {
		texts = append(texts, r.Words(item))
	}
	return texts
}

// show quotes a person's text for a message.
func show(text string) string { return strconv.Quote(words.Shorten(text, 60)) }

// Platforms are the platforms that a flow can name.
var Platforms = []string{"android", "ios", "web"}

// App reads one app, or one for each platform.
func (r *Reader) App(n *Node) App {
	if n.form != mapping {
		return App{"": r.template(n.Line, r.Words(n))}
	}
	app := App{}
	for _, e := range n.entries {
		if platform := strings.ToLower(e.key); slices.Contains(Platforms, platform) {
			app[platform] = r.template(e.line, r.Words(e.value))
		} else {
			r.unknownKey(e, "app", Platforms)
		}
	}
	return app
}

// Variables reads a map of names and values, in order.
func (r *Reader) Variables(n *Node) []Variable {
	if n.form != mapping && n.form != null {
		r.Faultf(n.Line, "Expected variables here, as NAME: value pairs.")
	}
	var variables []Variable
	for _, e := range n.entries {
		variable := Variable{Name: r.name(&Node{Line: e.line, form: scalar, text: e.key}), Line: e.line}
		if e.value.form != null || e.value.text != "" {
			variable.Value = r.template(e.line, r.Text(e.value))
		}
		variables = append(variables, variable)
	}
	return variables
}

// Names reads one name of a variable or a list of them.
func (r *Reader) Names(n *Node) []string {
	var names []string
	for _, item := range n.Items() {
		names = append(names, r.name(item))
	}
	return names
}

func (r *Reader) name(n *Node) string { return r.tidied(n, variableName) }

// template checks the ${NAME} uses in a text, and gives the text.
func (r *Reader) template(line int, text string) string {
	if r.CheckText != nil {
		r.CheckText(line, text)
	} else if _, err := ExpandText(text, anyValue); err != nil {
		r.Faultf(line, "%s", words.Sentence(err.Error()))
	}
	return text
}

// Pairs calls visit for each key of a map whose keys are the user's own.
func (r *Reader) Pairs(n *Node, what string, visit func(key string, value *Node)) {
	for _, e := range r.pairs(n, what) {
		visit(e.key, e.value)
	}
}

func (r *Reader) pairs(n *Node, what string) []entry {
	if n.form != mapping && n.form != null {
		r.Faultf(n.Line, "Expected %s here, as key: value pairs.", what)
	}
	return n.entries
}
