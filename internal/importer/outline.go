package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// outline finds the cases of a document: the rows of its tables, and the headings with steps under them.
type outline struct {
	ledger  ledger
	chosen  Columns
	layouts []string
	front   Case // the fields of the front matter

	headings []heading // those that the present line is under
	drafts   []*draft
}

type heading struct {
	level int
	*draft
}

func (o *outline) markLines(f fate, from, to int) {
	for line := from; line <= to; line++ {
		if o.ledger[line] == outside {
			o.ledger[line] = f
		}
	}
}

func (o *outline) current(line int) *draft {
	if len(o.drafts) == 0 || o.drafts[len(o.drafts)-1].fromTable {
		o.drafts = append(o.drafts, &draft{Case: Case{Place: linePlace(line)}, from: line})
	}
	return o.drafts[len(o.drafts)-1]
}

var (
	stepLabel = words.Regexp(`(?i)^(?:step|步骤) ?\d+ ?(?:$|[:：.、-]\s*(.*))`)
	leadingID = words.Regexp(`^\[?([A-Z][A-Za-z]*(?:[-_][A-Za-z]+)*[-_]?\d[\w-]*)\]?\s*[:：.–—-]?\s+(\S.*)|^([A-Z]+[-_]?\d[\w-]*)[:：](\S.*)`)
)

func (o *outline) heading(line, level int, text string) {
	d := o.current(line)
	within := d.Title == "" || level > d.level
	if d.startField(text, true, within) {
		return
	}
	if level > d.level && d.level > 0 && d.numbered {
		d.addSteps()
		d.field, d.caption = roleSteps, text
		return
	}
	o.headings = slices.DeleteFunc(o.headings, func(h heading) bool { return h.level >= level })
	next := &draft{Case: Case{Place: linePlace(line), Title: text}, from: line, level: level}
	if match := leadingID().FindStringSubmatch(text); match != nil {
		next.ID, next.Title = match[1]+match[3], match[2]+match[4]
	}
	if n := len(o.headings); n > 0 {
		next.parent, next.Section = o.headings[n-1].draft, o.headings[n-1].Title
	}
	o.headings, o.drafts = append(o.headings, heading{level, next}), append(o.drafts, next)
}

func (o *outline) line(number int, text string, bold bool) {
	d := o.current(number)
	stepNumber, _ := cutNumber(text)
	unbulleted, bulleted := strings.CutPrefix(text, "- ")
	switch {
	case d.startField(unbulleted, bold, true):
		return
	case strings.HasPrefix(text, "|") && d.field != roleData:
		o.markLines("a row outside any table. Check the header above it, and its row of dashes", number, number)
		return
	case d.oneResult && (stepNumber != "" || bulleted):
		d.addSteps()
		d.field = roleSteps
	}
	switch d.field {
	case roleSteps:
		d.do = addLine(d.do, text)
	case roleExpected:
		d.expected = addLine(d.expected, text)
	case roleData:
		d.data = addLine(d.data, text)
	case "":
		d.loose = addLine(d.loose, text)
	default:
		d.keep(text)
	}
}

func (o *outline) table(g grid) error {
	d := o.current(g.first)
	rows := ledger{}
	t := &table{grid: g, chosen: o.chosen, ledger: rows}
	if n := len(o.headings); n > 0 {
		t.section.Section = o.headings[n-1].Title
	}
	if err := t.read(); err != nil {
		return err
	}
	for _, layout := range t.layouts {
		if !slices.Contains(o.layouts, layout) {
			o.layouts = append(o.layouts, layout)
		}
	}
	if len(t.cases) == 0 && t.layout == nil && (d.field != "" || d.Title != "" && len(g.rows[0]) <= 3) {
		o.tableOfFields(g)
		return nil
	}
	for i := range g.rows {
		o.ledger[g.first+i] = rows[g.first+i]
	}
	o.ledger.mark(rows[g.first], g.first+1)
	for _, c := range t.cases {
		if c.ID+c.Title == "" && d.Title != "" { // the steps of the heading above
			d.addSteps()
			d.Steps, d.Notes, d.Doubts = append(d.Steps, c.Steps...), append(d.Notes, c.Notes...), append(d.Doubts, c.Doubts...)
			d.labelled, d.field = true, ""
		} else {
			o.drafts, d.hasTable = append(o.drafts, &draft{Case: c, from: g.first, fromTable: true, parent: d}), true
		}
	}
	return nil
}

// tableOfFields takes a table that holds no steps as lines of the case that it stands in.
func (o *outline) tableOfFields(g grid) {
	for i, row := range g.rows {
		var texts []string
		for _, c := range row {
			if c.text != "" {
				texts = append(texts, c.text)
			}
		}
		if len(texts) == 2 {
			o.line(g.first+i, texts[0]+": "+texts[1], false)
		} else if len(texts) > 0 {
			o.line(g.first+i, strings.Join(texts, " | "), false)
		}
	}
}

// finish gives the cases. Where some are plainly marked, a mere list of bullets is none.
func (o *outline) finish(lines int) []Case {
	marked := slices.ContainsFunc(o.drafts, func(d *draft) bool { return d.labelled || d.fromTable })
	var cases []Case
	for i, d := range o.drafts {
		if !d.fromTable {
			if !marked || !d.hasTable && slices.ContainsFunc(strings.Split(d.loose, "\n"), startsList) {
				d.takeLoose()
			}
			d.addSteps()
			d.set("", "Description", d.loose)
		}
		if len(d.Steps) == 0 {
			continue
		}
		end := lines
		if i+1 < len(o.drafts) {
			end = o.drafts[i+1].from - 1
		}
		if !d.fromTable {
			o.markLines(imported, d.from, end)
		}
		c := d.Case
		for above := d.parent; above != nil; above = above.parent {
			c.Preconditions = strings.TrimSpace(above.Preconditions + "\n" + c.Preconditions)
		}
		cases = append(cases, c)
	}
	for i := range cases {
		c := &cases[i]
		c.Priority, c.Section, c.Tags = cmp.Or(c.Priority, o.front.Priority), cmp.Or(o.front.Section, c.Section), append(c.Tags, o.front.Tags...)
		if len(cases) == 1 {
			c.ID, c.Title = cmp.Or(c.ID, o.front.ID), cmp.Or(c.Title, o.front.Title)
		}
	}
	return cases
}
