package llm

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// firstFault says where and how value breaks schema, or returns "". The
// validator alone names no place in a list, and picks among properties at
// random, which would give a repair another prompt on replay.
func firstFault(schema *jsonschema.Schema, value any, path string) string {
	if schema == nil {
		return ""
	}
	where := cmp.Or(strings.TrimPrefix(path, "."), "the JSON")
	types := schema.Types
	if schema.Type != "" {
		types = []string{schema.Type}
	}
	if got := typeOf(value); len(types) > 0 && !slices.Contains(types, got) && (got != "integer" || !slices.Contains(types, "number")) {
		return fmt.Sprintf("%s must be of type %s, not %s", where, strings.Join(types, " or "), got)
	}

	switch value := value.(type) {
	case map[string]any:
		for _, name := range schema.Required {
			if _, ok := value[name]; !ok {
				return fmt.Sprintf("%s lacks %q", where, name)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(value)) {
			property, known := schema.Properties[name]
			if extra := schema.AdditionalProperties; !known && extra != nil && extra.Not != nil {
				return fmt.Sprintf("%s has no field %q; its fields are %s", where, name, strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "))
			}
			if fault := firstFault(cmp.Or(property, schema.AdditionalProperties), value[name], path+"."+name); fault != "" {
				return fault
			}
		}
	case []any:
		for i, item := range value {
			if fault := firstFault(schema.Items, item, fmt.Sprintf("%s[%d]", path, i)); fault != "" {
				return fault
			}
		}
	}

	// What is left is a rule of this schema itself, such as an enum or a limit.
	resolved, err := schema.Resolve(nil)
	if err == nil {
		if err := resolved.Validate(value); err != nil {
			return where + ": " + strings.TrimPrefix(err.Error(), "validating root: ")
		}
	}
	return ""
}

// Outline returns a blank of the JSON that a schema requires, for a model that got its form wrong.
func Outline(schema *jsonschema.Schema) string {
	switch {
	case schema.Items != nil:
		return "[" + Outline(schema.Items) + "]"
	case len(schema.Properties) > 0:
		fields := make([]string, len(schema.Required))
		for i, name := range schema.Required {
			fields[i] = fmt.Sprintf("%q: %s", name, Outline(schema.Properties[name]))
		}
		return "{" + strings.Join(fields, ", ") + "}"
	}
	return "<" + cmp.Or(schema.Type, strings.Join(schema.Types, " or "), "value") + ">"
}

func typeOf(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case float64:
		if value == math.Trunc(value) {
			return "integer"
		}
		return "number"
	}
	return "null"
}
