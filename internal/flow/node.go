package flow

import (
	"slices"
	"strconv"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

// Node is a YAML or JSON value, with its text as it was typed and aliases resolved.
type Node struct {
	Line int

	form    form
	text    string
	plain   bool // a scalar without quotes
	quoted  bool // to be written in quotes, since it would else read as a number or a truth value
	items   []*Node
	entries []entry

	// These count what lies beneath, through aliases too.
	size, height, bytes int
}

type form int

const (
	null form = iota
	scalar
	list
	mapping
)

type entry struct {
	key   string
	line  int
	value *Node
}

// Get gives the value of a map's key, or nil.
func (n *Node) Get(key string) *Node {
	for _, e := range n.entries {
		if e.key == key {
			return e.value
		}
	}
	return nil
}

func (n *Node) count(child *Node) {
	n.size = min(n.size+child.size+1, maxValues+1)
	n.bytes = min(n.bytes+child.bytes+len(child.text), maxText+1)
	n.height = max(n.height, child.height+1)
}

// builder turns the parser's tree into Nodes.
type builder struct {
	*Reader
	anchors map[string]*Node
}

func (b builder) node(from ast.Node) *Node {
	at := from.GetToken()
	n := &Node{Line: at.Position.Line}
	switch from := from.(type) {
	case *ast.NullNode:
		if at.Type != token.ImplicitNullType {
			n.text = at.Value
		}
	case *ast.LiteralNode:
		n.form, n.text = scalar, from.Value.Value
	case *ast.SequenceNode:
		n.form = list
		for _, value := range from.Values {
			item := b.node(value)
			n.items = append(n.items, item)
			n.count(item)
		}
	case *ast.MappingNode:
		b.fill(n, from.Values...)
	case *ast.MappingValueNode:
		b.fill(n, from)
	case *ast.MappingKeyNode:
		return b.node(from.Value)
	case *ast.AnchorNode:
		n = b.node(from.Value)
		b.anchors[from.Name.GetToken().Value] = n
	case *ast.AliasNode:
		if anchored := b.anchors[from.Value.GetToken().Value]; anchored != nil {
			return anchored
		}
		b.Faultf(n.Line, "YAML reads * as an alias, and no such anchor comes before it. If it is text, put it in quotes.")
		n.form, n.text = scalar, "*"
	case *ast.TagNode:
		if at.Value == "!!str" && from.Value != nil {
			return b.node(from.Value)
		}
		b.Faultf(n.Line, "YAML reads ! as a tag. Put the text in quotes.")
		n.form, n.text = scalar, "!"
	default:
		n.form, n.text, n.plain = scalar, at.Value, isPlain(at)
		// Word processors and Chinese keyboards give curly quotes where YAML wants straight ones.
		if inner, quoted := unquote(n.text); quoted && n.plain && isCurly(n.text) && b.IsCommand == nil {
			n.text, n.plain = inner, false
		}
	}
	return n
}

func (b builder) fill(n *Node, pairs ...*ast.MappingValueNode) {
	n.form = mapping
	if len(pairs) > maxKeys {
		b.Faultf(n.Line, "A map may have at most %d keys.", maxKeys)
		return
	}
	var merged []entry
	seen := map[string]int{}
	for _, pair := range pairs {
		key, value := b.node(pair.Key), b.node(pair.Value)
		n.count(value)
		switch first, twice := seen[key.text]; {
		case pair.Key.IsMergeKey():
			merged = append(merged, b.merge(key.Line, value)...)
		case twice:
			b.Faultf(key.Line, "%s is already given on line %d. Each step starts with its own dash, and has each key once.", show(key.text), first)
		default:
			seen[key.text] = key.Line
			n.entries = append(n.entries, entry{key.text, key.Line, value})
		}
	}
	for _, e := range merged {
		if _, given := seen[e.key]; !given {
			seen[e.key] = e.line
			n.entries = append(n.entries, e)
		}
	}
}

func (b builder) merge(line int, value *Node) []entry {
	if value.size > maxValues {
		return nil // the document is refused for its size
	}
	var entries []entry
	for _, source := range value.Items() {
		if source.form != mapping {
			b.Faultf(line, "<< takes the alias of a map.")
		}
		entries = append(entries, source.entries...)
	}
	return entries
}

// Items gives the items of a list. A lone value is a list of one, and no value a list of none.
func (n *Node) Items() []*Node {
	switch n.form {
	case list:
		return n.items
	case null:
		return nil
	default:
		return []*Node{n}
	}
}

func isPlain(t *token.Token) bool {
	return slices.Contains([]token.Type{
		token.StringType, token.BoolType, token.NullType, token.IntegerType, token.FloatType, token.OctetIntegerType,
		token.HexIntegerType, token.BinaryIntegerType, token.InfinityType, token.NanType,
	}, t.Type)
}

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

// IsMap reports whether the node is a map.
func (n *Node) IsMap() bool { return n.form == mapping }

// IsList reports whether the node is a list.
func (n *Node) IsList() bool { return n.form == list }

// IsNull reports whether the node has no value.
func (n *Node) IsNull() bool { return n.form == null }

// Value gives a node as JSON would hold it. Only true, false and whole numbers without
// quotes are not text, so a version such as 17.10 stays as it was written.
func (n *Node) Value() any {
	switch n.form {
	case null:
		return nil
	case list:
		items := make([]any, len(n.items))
		for i, item := range n.items {
			items[i] = item.Value()
		}
		return items
	case mapping:
		values := map[string]any{}
		for _, e := range n.entries {
			values[e.key] = e.value.Value()
		}
		return values
	}
	if number, err := strconv.Atoi(n.text); n.plain && err == nil && strconv.Itoa(number) == n.text {
		return number
	}
	if n.plain && (n.text == "true" || n.text == "false") {
		return n.text == "true"
	}
	return n.text
}
