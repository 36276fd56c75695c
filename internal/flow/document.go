package flow

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// MaxFileSize is the most bytes that a YAML or JSON file may hold.
const MaxFileSize = 1 << 20

const (
	maxDepth  = 64      // maps and lists within one another
	maxKeys   = 1000    // in one map; the parser's time grows with their square
	maxValues = 200_000 // with aliases written out
	maxText   = 4 << 20 // bytes, with aliases written out
)

// Document reads YAML or JSON. It gives nil, and notes why, when nothing can be read.
func (r *Reader) Document(src []byte) *Node {
	if len(src) > MaxFileSize {
		r.Faultf(0, "The file is larger than %d MB. Split it up.", MaxFileSize>>20)
		return nil
	}
	if !utf8.Valid(src) {
		r.Faultf(0, "The file is not UTF-8 text. Save it as UTF-8.")
		return nil
	}
	lines := mend(string(src), r.IsCommand)
	tokens := lexer.Tokenize(strings.Join(lines, "\n"))
	if !r.withinLimits(tokens) || !r.oneDocument(tokens) {
		return nil
	}
	r.checkLostText(tokens)
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		r.syntaxFault(err, lines)
		return nil
	}
	root := &Node{Line: 1}
	for _, doc := range file.Docs {
		if doc.Body != nil && doc.Body.Type() != ast.DirectiveType {
			root = builder{r, map[string]*Node{}}.node(doc.Body)
		}
	}
	if root.size > maxValues || root.height > maxDepth {
		r.Faultf(0, "With its aliases written out, the file has more than %d values or %d levels. Split it up.", maxValues, maxDepth)
		return nil
	}
	if root.bytes > maxText {
		r.Faultf(0, "With its aliases written out, the file has more than %d MB of text. Split it up.", maxText>>20)
		return nil
	}
	return root
}

// withinLimits refuses, from the tokens alone, what would make the parser slow.
func (r *Reader) withinLimits(tokens token.Tokens) bool {
	type level struct{ column, keys int }
	var indents []level
	brackets := 0
	for _, t := range tokens {
		switch t.Type {
		case token.MappingStartType, token.SequenceStartType:
			brackets++
		case token.MappingEndType, token.SequenceEndType:
			brackets = max(0, brackets-1)
		case token.SequenceEntryType, token.MappingKeyType, token.MappingValueType:
			column := t.Position.Column
			if t.Type == token.MappingValueType && t.Prev != nil {
				column = t.Prev.Position.Column
			}
			if brackets > 0 && t.Type == token.MappingValueType {
				continue
			}
			for len(indents) > 0 && indents[len(indents)-1].column > column {
				indents = indents[:len(indents)-1]
			}
			if len(indents) == 0 || indents[len(indents)-1].column < column {
				indents = append(indents, level{column: column})
			}
			if top := &indents[len(indents)-1]; t.Type != token.SequenceEntryType {
				if top.keys++; top.keys > maxKeys {
					r.Faultf(t.Position.Line, "A map may have at most %d keys.", maxKeys)
					return false
				}
			}
		default:
		}
		if len(indents)+brackets > maxDepth {
			r.Faultf(t.Position.Line, "Maps and lists may nest at most %d deep.", maxDepth)
			return false
		}
	}
	return true
}

func (r *Reader) oneDocument(tokens token.Tokens) bool {
	begun, endedAt := false, 0
	for _, t := range tokens {
		switch {
		case t.Type == token.CommentType:
		case t.Type == token.DocumentHeaderType || t.Type == token.DocumentEndType:
			if begun {
				endedAt = t.Position.Line
			}
		case endedAt > 0:
			r.Faultf(endedAt, "A second document starts here. Remove this line, or give the rest a file of its own.")
			return false
		case t.Type == token.MappingValueType || t.Type == token.SequenceEntryType:
			begun = true
		}
	}
	return true
}

// checkLostText notes where the parser would drop part of a text without a word.
func (r *Reader) checkLostText(tokens token.Tokens) {
	for _, t := range tokens {
		line, before := t.Position.Line, t.Prev
		switch {
		case t.Type == token.CommentType:
			if r.IsCommand != nil || before == nil || before.Position.Line != line || !isPlain(before) || inBlockText(before) {
				continue
			}
			if _, balanced := findQuotes(before.Value); !balanced || !startsWithSpace(t.Value) {
				r.Faultf(line, "YAML drops everything from the # on. If it is part of the text, put the text in quotes. If it is a comment, put a space after the #.")
			}
		case (isPlain(t) && !inBlockText(t) || t.Type == token.DoubleQuoteType) && strings.Contains(strings.TrimSpace(t.Origin), "\t"):
			r.Faultf(line, `The text holds a tab. Use a space, or write \t within double quotes.`)
		}
	}
}

func startsWithSpace(s string) bool { return strings.TrimLeft(s, " \t") != s }

func inBlockText(t *token.Token) bool {
	before := t.Prev
	if before != nil && before.Type == token.CommentType {
		before = before.Prev
	}
	return before != nil && (before.Type == token.LiteralType || before.Type == token.FoldedType)
}

func (r *Reader) syntaxFault(err error, lines []string) {
	line, cause := 1, err.Error()
	if syntax, ok := errors.AsType[yaml.Error](err); ok {
		cause = syntax.GetMessage()
		if at := syntax.GetToken(); at != nil {
			line = min(max(at.Position.Line, 1), len(lines))
		}
	}
	r.Faultf(line, "This is not valid YAML or JSON: %s. %s", cause, syntaxHint(lines[line-1], cause))
}

func syntaxHint(line, cause string) string {
	switch {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t") && strings.Contains(cause, "character"):
		return "Indent with spaces, not tabs."
	case strings.HasPrefix(line, "```"):
		return "Remove the lines of the Markdown fence."
	case strings.Contains(cause, "escape"):
		return "Within double quotes a backslash starts an escape. Use single quotes."
	case strings.Contains(line, "${") && strings.Contains(cause, "must be specified"):
		return `Within { } or [ ], put a variable in quotes: "${NAME}".`
	case strings.Contains(cause, "unexpected key name"):
		return `To give a sentence options, start it with "sentence:".`
	case strings.ContainsAny(line, "：，｛｝"):
		return "Write the colons, commas and braces around values in their ASCII forms."
	}
	return `Check the indentation, and put text that holds ": " or starts with a sign in quotes.`
}
