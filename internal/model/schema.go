package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Schema is an object whose fields are all required, and are strings or lists of such
// objects: the one shape that every provider enforces. A model writes the fields in this order.
type Schema []Field

// Field is one key of an answer.
type Field struct {
	Name string
	// Choices are the values that a provider should hold the model to. Not every provider
	// does, so the caller still judges the value. With none, any text will do.
	Choices []string
	// Offers are Choices too many to pay for as tokens. Only a server that makes a grammar of them gets them.
	Offers []string
	// Items makes the field a list of objects, which Answer.List reads.
	Items Schema
	// Most is the longest list that is an answer; zero allows any.
	Most int
	// Enough is where a server that enforces a grammar ends the list, since a small model would
	// go on to the limit. Zero is Most.
	Enough int
}

// Answer has a value for each field of a schema. A number in a reply comes as its digits.
type Answer map[string]string

// List gives the items of a field that has Items.
func (a Answer) List(name string) []Answer {
	var items []Answer
	_ = json.Unmarshal([]byte(a[name]), &items) // Field.decodeList wrote it; any other field has no items.
	return items
}

// Strict providers refuse a schema with longer lists than this, or with quotes or line breaks in them.
const (
	mostChoices = 250
	unspeakable = "\"\\\n\r\t"
)

func (s Schema) names() []string {
	names := make([]string, len(s))
	for i, field := range s {
		names[i] = field.Name
	}
	return names
}

// schemaStyle names the keywords that only some providers take.
type schemaStyle struct {
	bounded    bool // maxItems
	offering   bool // Offers are sent
	namedOrder bool // propertyOrdering, for Gemini, whose SDK sorts keys
}

// document gives the JSON Schema.
func (s Schema) document(style schemaStyle) map[string]any {
	document := map[string]any{"type": "object", "properties": properties{s, style}, "required": s.names(), "additionalProperties": false}
	if style.namedOrder {
		document["propertyOrdering"] = s.names()
	}
	return document
}

func (f Field) document(style schemaStyle) map[string]any {
	if f.Items != nil {
		list := map[string]any{"type": "array", "items": f.Items.document(style)}
		if style.bounded && f.Most > 0 {
			list["maxItems"] = min(cmp.Or(f.Enough, f.Most), f.Most)
		}
		return list
	}
	if style.offering && f.Choices == nil {
		f.Choices = f.Offers
	}
	if f.enumerable() {
		return map[string]any{"type": "string", "enum": f.Choices}
	}
	return map[string]any{"type": "string"}
}

// properties keep the fields in their order, which a map would lose.
type properties struct {
	fields Schema
	style  schemaStyle
}

func (p properties) MarshalJSON() ([]byte, error) {
	pairs := make([]string, len(p.fields))
	for i, field := range p.fields {
		pair, err := json.Marshal(map[string]any{field.Name: field.document(p.style)})
		if err != nil {
			return nil, err
		}
		pairs[i] = string(pair[1 : len(pair)-1])
	}
	return []byte("{" + strings.Join(pairs, ",") + "}"), nil
}

func (f Field) enumerable() bool {
	return len(f.Choices) > 0 && len(f.Choices) <= mostChoices &&
		!slices.ContainsFunc(f.Choices, func(choice string) bool { return strings.ContainsAny(choice, unspeakable) })
}

// demand describes an answer in words, for a model that is not held to the schema.
func (s Schema) demand() string {
	return "Reply with one JSON object of exactly this form: " + s.outline()
}

func (s Schema) outline() string {
	parts := make([]string, len(s))
	for i, field := range s {
		value := `"..."`
		if field.Items != nil {
			value = "[" + field.Items.outline() + "]"
		}
		parts[i] = fmt.Sprintf("%q: %s", field.Name, value)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}
