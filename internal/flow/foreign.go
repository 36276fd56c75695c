package flow

// This file is what the reader of another tool's files needs of Node and Reader.

// Pair is one key of a map, with its value.
type Pair struct {
	Key   string
	Line  int
	Value *Node
}

// Pairs gives the keys of a map in order, and none for any other value.
func (n *Node) Pairs() []Pair {
	pairs := make([]Pair, len(n.entries))
	for i, e := range n.entries {
		pairs[i] = Pair{e.key, e.line, e.value}
	}
	return pairs
}

// Get gives the value of a map's key, or nil.
func (n *Node) Get(key string) *Node { return n.get(key) }

// IsMap reports whether the node is a map.
func (n *Node) IsMap() bool { return n.form == mapping }

// IsList reports whether the node is a list.
func (n *Node) IsList() bool { return n.form == list }

// IsNull reports whether the node has no value.
func (n *Node) IsNull() bool { return n.form == null }

// String gives the node as one line of YAML.
func (n *Node) String() string { return n.shorthand() }

// Bool reads true or false.
func (r *Reader) Bool(n *Node) bool { return r.boolean(n) }

// Tidied reads a text that tidy checks and gives the usual spelling of. One with variables
// is left as it is, to be checked when they are replaced.
func (r *Reader) Tidied(n *Node, tidy func(string) (string, error)) string {
	if hasVariables(n.text) {
		return r.template(n.Line, r.Words(n))
	}
	return r.tidied(n, tidy)
}

// OneOf gives a check for Tidied that takes any of the choices, in any letter case.
func OneOf(what string, choices ...string) func(string) (string, error) {
	return oneOf(what, choices...)
}

// WholeNumber gives a check for Tidied that takes a number from 0 to most.
func WholeNumber(most int) func(string) (string, error) { return wholeNumber(most) }

// ValidPoint is a check for Tidied that takes "x,y" or "50%,90%".
func ValidPoint(text string) (string, error) { return validPoint(text) }

// Suggest gives the choice that a wrong word most likely meant, or "".
func Suggest(typed string, choices []string) string { return suggest(typed, choices) }
