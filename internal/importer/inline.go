package importer

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/artemis/artemis/internal/words"
)

var (
	lineBreakTag = words.Regexp(`(?i)^</?(?:br|p|li|ul|ol|div)\s*/?>$`)
	styleTag     = words.Regexp(`(?is)^<!--|^</?(?:b|i|u|em|strong|span|font|sub|sup|kbd|code|a|details|summary)(?:\s[^>]*)?>$`)
)

// inlineText gives what a block of Markdown reads as. Code keeps its backticks, which a
// sentence takes as quotes, and what only looks like a tag, such as <name>, stays.
func inlineText(block ast.Node, source []byte) string {
	var out strings.Builder
	for n := block.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			if text := n.Value(source); n.IsRaw() {
				out.Write(text)
			} else {
				out.Write(util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(text))))
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				out.WriteByte('\n')
			}
		case *ast.CodeSpan:
			out.WriteString("`" + inlineText(n, source) + "`")
		case *ast.AutoLink:
			out.Write(n.Label(source))
		case *ast.Link:
			text := inlineText(n, source)
			if out.WriteString(text); text != string(n.Destination) {
				out.WriteString(" (" + string(n.Destination) + ")")
			}
		case *ast.Image:
			out.WriteString("(picture: " + string(n.Destination) + ")")
		case *ast.RawHTML:
			out.WriteString(tagText(string(n.Segments.Value(source))))
		default:
			out.WriteString(inlineText(n, source))
		}
	}
	return out.String()
}

func tagText(tag string) string {
	switch {
	case lineBreakTag().MatchString(tag):
		return "\n"
	case styleTag().MatchString(tag):
		return ""
	}
	return tag
}

var (
	cellTag   = words.Regexp(`<[^<>]+>`)
	wholeHTML = words.Regexp(`(?is)^<(?:p|ol|ul|div)>.*</(?:p|ol|ul|div)>$`)
)

// plain gives the text of a cell that a tool wrote as HTML. In any other, a tag may be what a step types.
func (c column) plain(text string) string {
	if !strings.HasPrefix(nameKey(c.name), "testscriptstepbystep") && !wholeHTML().MatchString(text) {
		return text
	}
	return strings.TrimSpace(html.UnescapeString(cellTag().ReplaceAllStringFunc(text, tagText)))
}

// isBold reports whether the whole of a block is in bold.
func isBold(block ast.Node) bool {
	emphasis, ok := block.FirstChild().(*ast.Emphasis)
	return ok && emphasis.Level == 2 && block.ChildCount() == 1
}
