package model

import (
	"encoding/json"
	"slices"
	"strings"
)

// Schema is a flat object of required strings, the one shape that every provider enforces.
// A model writes the fields in this order.
type Schema []Field

// Field is one key of an answer.
type Field struct {
	Name string
	// Choices are the values that a provider should hold the model to. Not every provider
	// does, so the caller still judges the value. With none, any text will do.
	Choices []string
}

// Answer has a value for each field of a schema.
type Answer map[string]string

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
		if field.enumerable() {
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
