package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The limits of the strictest provider, Azure. A list and its objects are a level each.
const (
	mostFields = 100
	mostLevels = 5
)

// Lint says why some provider would refuse the question or misread it. Each package that
// asks questions calls it in its tests.
func (q Question) Lint() error {
	var faults []error
	if !isIdentifier(q.Role) {
		faults = append(faults, fmt.Errorf("the role %q names the schema, so it takes only ASCII letters, digits, _ and -", q.Role))
	}
	if !strings.Contains(strings.ToLower(q.Instructions), "json") {
		faults = append(faults, errors.New(`the instructions lack the word "JSON", which JSON modes require`))
	}
	told := q.Instructions + q.Prompt
	for _, example := range q.Examples {
		told += example.Reply
		if _, err := q.Schema.read(example.Reply); err != nil {
			faults = append(faults, fmt.Errorf("the example %s is no answer: %w", example.Reply, err))
		}
	}
	fields := q.Schema.flatten()
	for _, field := range fields {
		if !strings.Contains(told, field.Name) {
			faults = append(faults, fmt.Errorf("the question never mentions %q, and some servers do not show the model its schema", field.Name))
		}
	}
	if len(fields) > mostFields {
		faults = append(faults, fmt.Errorf("the schema has more than %d fields", mostFields))
	}
	return errors.Join(append(faults, q.Schema.lint(1), q.check())...)
}

func (s Schema) lint(level int) error {
	if len(s) == 0 {
		return errors.New("an object has no fields")
	}
	if level > mostLevels {
		return fmt.Errorf("the schema has more than %d levels", mostLevels)
	}
	var faults []error
	for i, field := range s {
		if !isIdentifier(field.Name) || slices.Index(s.names(), field.Name) != i {
			faults = append(faults, fmt.Errorf("the field %q needs a plain name of its own", field.Name))
		}
		if slices.Contains([]string{"reasoning", "thinking", "thought", "thoughts"}, strings.ToLower(field.Name)) {
			faults = append(faults, fmt.Errorf("a field named %q can draw a refusal: ask for a short reason", field.Name))
		}
		if field.Items != nil && field.Choices != nil || field.Items == nil && field.Most != 0 {
			faults = append(faults, fmt.Errorf("the field %q is part list and part text", field.Name))
		}
		if field.Items != nil {
			faults = append(faults, field.Items.lint(level+2))
		}
	}
	return errors.Join(faults...)
}

// flatten gives the fields at every depth.
func (s Schema) flatten() []Field {
	fields := slices.Clone(s)
	for _, field := range s {
		fields = append(fields, field.Items.flatten()...)
	}
	return fields
}

func isIdentifier(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return name != "" && len(name) <= 64 && strings.Trim(name, allowed) == ""
}
