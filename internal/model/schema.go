package model

import (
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
	// Items makes the field a list of objects, which Answer.List reads.
	Items Schema
	// Most is the longest list that is an answer; zero allows any.
	Most int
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

// MarshalJSON gives the JSON Schema, with the fields in their order.
func (s Schema) MarshalJSON() ([]byte, error) {
	properties := make([]string, len(s))
	for i, field := range s {
		property := map[string]any{"type": "string"}
		if field.Items != nil {
			property = map[string]any{"type": "array", "items": field.Items}
		} else if field.enumerable() {
			property["enum"] = field.Choices
		}
		pair, err := json.Marshal(map[string]any{field.Name: property})
		if err != nil {
			return nil, err
		}
		properties[i] = string(pair[1 : len(pair)-1])
	}
	return json.Marshal(map[string]any{
		"type":                 "object",
		"properties":           json.RawMessage("{" + strings.Join(properties, ",") + "}"),
		"required":             s.names(),
		"additionalProperties": false,
	})
}

func (f Field) enumerable() bool {
	return len(f.Choices) > 0 && len(f.Choices) <= mostChoices &&
		!slices.ContainsFunc(f.Choices, func(choice string) bool { return strings.ContainsAny(choice, unspeakable) })
}

// outline shows the form of an answer, for a model that is not held to the schema.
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
