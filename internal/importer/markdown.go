package importer

import (
	"cmp"
	"fmt"
	"sort"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// document feeds the blocks of a Markdown file to an outline, as headings, lines and tables.
type document struct {
	source  []byte
	starts  []int
	outline *outline
}

func (s *Source) readMarkdown(content string, o Options) error {
	l, lines, err := textLedger(content, outside)
	if err != nil {
		return err
	}
	if err := checkLines(content); err != nil {
		return err
	}
	out := &outline{ledger: l, chosen: o.Columns}
	content = joinTables(out.readFrontMatter(content))
	d := &document{source: []byte(content), starts: lineStarts(content), outline: out}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(d.source))
	if err := d.blocks(root, ""); err != nil {
		return err
	}
	s.Cases = out.finish(lines)
	s.Parts = []Part{l.close("", lines, out.layouts)}
	return nil
}

// checkLines refuses the lines on which the parser's time grows with the square of their length.
func checkLines(content string) error {
	const longestLine = 32 << 10
	number := 0
	for line := range strings.Lines(content) {
		if number++; len(line) > longestLine {
			return fmt.Errorf("line %d is longer than %d KB. Break it up", number, longestLine>>10)
		}
	}
	return nil
}

var frontMatter = words.Regexp(`(?s)^\s*---[ \t]*\n(.*?\n)---[ \t]*\n`)

// readFrontMatter takes the fields at the top of a file, and leaves empty lines in their place.
func (o *outline) readFrontMatter(content string) string {
	match := frontMatter().FindStringSubmatch(content)
	if match == nil {
		return content
	}
	root := new(flow.Reader).Document([]byte(match[1]))
	if root == nil {
		return content
	}
	fields, isMap := root.Value().(map[string]any)
	if !isMap {
		return content
	}
	for _, key := range []string{"key", "id", "name", "title", "priority", "folder", "section", "module", "tags", "labels"} {
		values, isList := fields[key].([]any)
		if !isList {
			values = []any{fields[key]}
		}
		for _, value := range values {
			if m, _ := meaningOf(key); value != nil {
				o.front.set(m.role, key, fmt.Sprint(value))
			}
		}
	}
	lines := strings.Count(match[0], "\n")
	o.markLines(header, 1, lines)
	return strings.Repeat("\n", lines) + content[len(match[0]):]
}

var delimiterRow = words.Regexp(`^[\s|:]*-[\s|:-]*$`)

// joinTables keeps an empty line between two rows from ending their table.
func joinTables(content string) string {
	lines := strings.Split(content, "\n")
	isRow := func(i int) bool { return i < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[i]), "|") }
	for i := 1; i < len(lines); i++ {
		next := i
		for next < len(lines) && strings.TrimSpace(lines[next]) == "" {
			next++
		}
		isHeader := next+1 < len(lines) && delimiterRow().MatchString(lines[next+1])
		for join := isRow(i-1) && isRow(next) && !isHeader; i < next; i++ {
			if join {
				lines[i] = "| |"
			}
		}
	}
	return strings.Join(lines, "\n")
}

func (d *document) lineOf(n ast.Node) int { return sort.SearchInts(d.starts, n.Pos()+1) }

// blocks feeds the children of a node. The lists among them are indented so.
func (d *document) blocks(parent ast.Node, indent string) error {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		var err error
		switch n := n.(type) {
		case *ast.Heading:
			d.outline.heading(d.lineOf(n), n.Level, strings.TrimSpace(inlineText(n, d.source)))
		case *tables.Table:
			err = d.outline.table(d.grid(n))
		case *ast.List:
			err = d.list(n, indent)
		case *ast.Paragraph, *ast.TextBlock:
			if !d.opensItem(n) {
				d.lines(n, "", inlineText(n, d.source))
			}
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			d.lines(n, "", string(n.Lines().Value(d.source)))
		case *ast.HTMLBlock:
			d.html(n)
		default:
			err = d.blocks(n, indent)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *document) opensItem(n ast.Node) bool {
	return n.Parent().Kind() == ast.KindListItem && n.PreviousSibling() == nil
}

func (d *document) list(list *ast.List, indent string) error {
	number := list.Start
	for entry := list.FirstChild(); entry != nil; entry = entry.NextSibling() {
		mark := "- "
		if list.IsOrdered() {
			// Results may refer to a step by the number that was typed, which a renderer ignores.
			typed, _ := cutNumber(strings.TrimLeft(string(d.source[entry.Pos():min(len(d.source), entry.Pos()+16)]), " \t"))
			if typed == "1" {
				typed = ""
			}
			mark = cmp.Or(typed, fmt.Sprint(number)) + ". "
			number++
		}
		opening := ""
		if first := entry.FirstChild(); first != nil && (first.Kind() == ast.KindParagraph || first.Kind() == ast.KindTextBlock) {
			opening = inlineText(first, d.source)
		}
		d.lines(entry, indent+mark, opening)
		if err := d.blocks(entry, indent+"    "); err != nil {
			return err
		}
	}
	return nil
}

var anyTag = words.Regexp(`(?s)<!--.*?-->|</?\w[^<>]*>`)

func (d *document) html(n *ast.HTMLBlock) {
	content := string(n.Lines().Value(d.source))
	if strings.Contains(strings.ToLower(content), "<table") {
		line := d.lineOf(n)
		d.outline.markLines("a table in HTML, which is not read", line, line+n.Lines().Len()-1)
	} else if n.HTMLBlockType != ast.HTMLBlockType2 { // a comment
		d.lines(n, "", anyTag().ReplaceAllStringFunc(content, tagText))
	}
}

func (d *document) lines(n ast.Node, mark, content string) {
	for line := range strings.SplitSeq(mark+content, "\n") {
		if strings.TrimSpace(line) != "" {
			d.outline.line(d.lineOf(n), strings.TrimRight(line, " "), isBold(n))
		}
	}
}

func (d *document) grid(table *tables.Table) grid {
	g := grid{first: d.lineOf(table), place: linePlace}
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []cell
		end := 0
		for c := row.FirstChild(); c != nil; c = c.NextSibling() {
			cells = append(cells, cell{text: strings.TrimSpace(inlineText(c, d.source)), bold: isBold(c)})
			if c.Lines().Len() > 0 {
				end = c.Lines().At(0).Stop
			}
		}
		// The parser drops the cells that the header has no name for.
		if rest := d.source[end:d.starts[sort.SearchInts(d.starts[:len(d.starts)-1], end)]]; end > 0 {
			cells = append(cells, cell{text: strings.Trim(string(rest), "| \t\n")})
		}
		if g.rows = append(g.rows, cells); row == table.FirstChild() {
			g.rows = append(g.rows, nil) // the row of dashes
		}
	}
	return g
}
