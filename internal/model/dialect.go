package model

import "net/http"

// The limits on a reply, in tokens, thinking included. Azure counts them against the rate
// limit whether or not they are used.
const (
	outputLimit         = 4096
	thinkingOutputLimit = 16384
)

// format is how much a server is asked to enforce, from most to least.
type format int

const (
	jsonSchema format = iota
	jsonObject
	plainText
)

func (f format) String() string {
	return [...]string{"held to a schema", "held to JSON", "plain text"}[f]
}

// dialect is how to put a question to one server. Each protocol reads the parts that it has.
type dialect struct {
	format        format
	boundedLists  bool // the schema may say how long a list can be
	grammar       bool // the server makes a grammar of the schema, so long lists of choices cost no tokens
	maxCompletion bool // the limit is called max_completion_tokens, not max_tokens
	noThinking    bool // send enable_thinking: false, which Qwen's JSON mode needs
	thinksLong    bool

	limitRenamed, thinkingToggled bool
}

func (d dialect) outputLimit() int {
	if d.thinksLong {
		return thinkingOutputLimit
	}
	return outputLimit
}

// adapt changes the parameter that a complaint names, and reports whether there was one.
// No change is made twice, so the asking ends.
func (d *dialect) adapt(c *complaint) bool {
	if c.status != http.StatusBadRequest && c.status != http.StatusUnprocessableEntity {
		return false
	}
	switch {
	case d.boundedLists && c.mentions("maxItems"):
		d.boundedLists = false
	case !d.thinkingToggled && c.mentions("enable_thinking"):
		d.noThinking, d.thinkingToggled = !d.noThinking, true
	case d.format < plainText && c.refusesFormat():
		d.format++
	case !d.limitRenamed && c.mentions("max_tokens", "max_completion_tokens") && !c.overflows():
		d.maxCompletion, d.limitRenamed = !d.maxCompletion, true
	default:
		return false
	}
	return true
}

func (d dialect) schemaStyle() schemaStyle {
	return schemaStyle{bounded: d.boundedLists, offering: d.grammar}
}
