package flow

import "strconv"

// Pairs calls visit for each key of a map whose keys are the user's own.
func (r *Reader) Pairs(n *Node, what string, visit func(key string, value *Node)) {
	if n.form != mapping && n.form != null {
		r.Faultf(n.Line, "Expected %s here, as key: value pairs.", what)
	}
	for _, e := range n.entries {
		visit(e.key, e.value)
	}
}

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
