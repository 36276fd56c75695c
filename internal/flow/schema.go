package flow

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
)

type object = map[string]any

// Schema gives the JSON Schema of a flow file, for editors. It takes the usual spelling
// of every value; Parse is the judge of patterns, variables and the like.
func Schema() []byte {
	root := closed(properties(flowKeys()))
	root["$schema"] = "http://json-schema.org/draft-07/schema#"
	root["title"] = "Artemis flow"
	root["patternProperties"] = object{`^(x-|\$schema$)`: true}
	root["anyOf"] = requireAny("steps", "task", "assert")
	root["definitions"] = definitions()
	var out bytes.Buffer
	writeObject(&out, root, "")
	return append(out.Bytes(), '\n')
}

// writeObject gives each definition one line, which keeps the file short and its diffs local.
func writeObject(out *bytes.Buffer, o object, indent string) {
	separator := "{"
	for _, key := range slices.Sorted(maps.Keys(o)) {
		fmt.Fprintf(out, "%s\n%s  %s: ", separator, indent, compactJSON(key))
		if inner, nested := o[key].(object); nested && indent == "" {
			writeObject(out, inner, "  ")
		} else {
			out.Write(compactJSON(o[key]))
		}
		separator = ","
	}
	out.WriteString("\n" + indent + "}")
}

func ref(shape string) object      { return object{"$ref": "#/definitions/" + shape} }
func anyOf(options ...any) object  { return object{"anyOf": options} }
func enum(values ...string) object { return object{"enum": values} }

func closed(properties object) object {
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

func filled(o object) object {
	o["minProperties"] = 1
	return o
}

func oneOrMore(item object) object {
	return anyOf(item, object{"type": "array", "items": item})
}

func requireAny(keys ...string) []any {
	var options []any
	for _, key := range keys {
		options = append(options, object{"required": []string{key}})
	}
	return options
}

func properties[T any](keys []Key[T]) object {
	all := object{}
	for _, key := range keys {
		property := ref(key.Shape)
		if key.Doc != "" {
			property["description"] = key.Doc
		}
		all[key.Name] = property
	}
	return all
}

// borrowed points at the properties that another definition has, so that each is written once.
func borrowed[T any](definition string, keys []Key[T]) object {
	all := object{}
	for _, key := range keys {
		all[key.Name] = ref(definition + "/properties/" + key.Name)
	}
	return all
}

func merged(objects ...object) object {
	all := object{}
	for _, o := range objects {
		maps.Copy(all, o)
	}
	return all
}

func definitions() object {
	text, nothing := ref("text"), object{"type": "null"}
	variable := object{"type": "string", "pattern": `\$\{`}
	apps := object{}
	for _, platform := range Platforms {
		apps[platform] = text
	}
	assert, _ := Spec(Assert)
	all := object{
		"text":      object{"type": []string{"string", "number", "boolean"}},
		"texts":     anyOf(oneOrMore(text), nothing),
		"boolean":   object{"type": "boolean"},
		"true":      object{"const": true},
		"index":     object{"type": "integer", "minimum": 0, "maximum": maxIndex},
		"duration":  anyOf(object{"type": "number", "exclusiveMinimum": 0}, object{"type": "string", "pattern": `^([0-9.]+ ?(ns|us|µs|ms|s|m|h)?)+$`}),
		"effect":    enum("any"),
		"pick":      enum("first"),
		"type":      anyOf(enum(Types...), variable),
		"targets":   oneOrMore(ref("target")),
		"platforms": oneOrMore(enum(Platforms...)),
		"pair":      object{"type": "array", "items": text, "minItems": 2, "maxItems": 2},
		"app":       anyOf(text, closed(apps)),
		"variables": object{"type": []string{"object", "null"}, "additionalProperties": anyOf(text, nothing)},
		"data":      anyOf(object{"type": "string"}, oneOrMore(ref("variables"))),
		"options":   object{"properties": properties(optionKeys())},
		"targetMap": filled(closed(properties(targetKeys()))),
		"target":    anyOf(text, ref("targetMap")),
		"selector":  anyOf(text, filled(closed(properties(SelectorKeys())))),
		"selectors": oneOrMore(ref("selector")),
		"checkMap":  filled(closed(properties(conditionKeys()))),
		"condition": anyOf(ref("target"), ref("checkMap"), object{"type": "array", "items": ref("condition"), "minItems": 1}),
		"steps":     anyOf(oneOrMore(ref("step")), nothing),

		"finalChecks": oneOrMore(assert.valueSchema()),
	}
	steps := []any{object{"type": "string", "minLength": 1}}
	for _, spec := range actionTable() {
		if spec.ArgValues != nil {
			all[spec.ArgKey] = anyOf(enum(spec.ArgValues...), variable)
		}
		short, long := string(spec.Name)+"Step", string(spec.Name)+"LongForm"
		all[short], all[long] = spec.shorthandSchema(), spec.longSchema()
		steps = append(steps, ref(short), ref(long))
	}
	all["flowReset"] = enum(resets()...)
	all["step"] = anyOf(steps...)
	return all
}

func (spec ActionSpec) properties() object {
	return merged(properties(spec.partKeys()), borrowed("options", optionKeys()))
}

// valueSchema is what may follow the action's key in shorthand.
func (spec ActionSpec) valueSchema() object {
	inside := spec.properties()
	if spec.Target == Required || spec.Condition == Required {
		maps.Copy(inside, borrowed("targetMap", targetKeys()))
	}
	if spec.Condition == Required {
		maps.Copy(inside, borrowed("checkMap", conditionKeys()))
	}
	options := []any{closed(inside), object{"type": "null"}}
	if main := findKey(spec.partKeys(), spec.mainKey()); main != nil {
		options = []any{ref(main.Shape), filled(closed(inside))}
		if !slices.Contains(spec.requiredKeys(), main.Name) {
			options = append(options, object{"type": "null"})
		}
	}
	return object{"description": spec.Doc, "anyOf": options}
}

func (spec ActionSpec) shorthandSchema() object {
	name := string(spec.Name)
	schema := closed(merged(spec.properties(), object{name: spec.valueSchema()}))
	schema["required"] = []string{name}
	for _, key := range spec.requiredKeys() {
		if key != spec.mainKey() { // there is at most one such part, beside the action or inside it
			inside := object{"properties": object{name: object{"type": "object", "required": []string{key}}}}
			schema["anyOf"] = append(requireAny(key), inside)
		}
	}
	return schema
}

func (spec ActionSpec) longSchema() object {
	schema := closed(merged(spec.properties(), object{"action": object{"const": spec.Name, "description": spec.Doc}}))
	required := requireAny("action")
	for _, key := range spec.requiredKeys() {
		if key == spec.TargetKey {
			required = append(required, anyOf(requireAny(key, "target")...))
		} else {
			required = append(required, requireAny(key)...)
		}
	}
	schema["allOf"] = required
	return schema
}
