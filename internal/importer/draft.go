package importer

import (
	"cmp"
	"slices"
	"strings"
)

// draft is a heading with what stands under it, or a case from a table.
type draft struct {
	Case
	from, level int
	fromTable   bool
	labelled    bool // it names its steps or results as such
	numbered    bool // with labels such as "Step 1", within which a heading starts no case
	hasTable    bool // of cases, so that the text above it is only an introduction
	parent      *draft

	field        role // that the next line belongs to
	label        string
	do, expected string // of the steps that are not yet added
	caption      string // a heading above those steps
	data         string // for those steps
	loose        string // under no label
	oneResult    bool   // "Expected: …" was whole on its line, so a list goes on with the steps
}

// startField takes a line that labels a field: "Priority: high", or the bare name of one.
func (d *draft) startField(text string, stands, within bool) bool {
	f, labelled := labelledField(text)
	if m, known := meaningOf(text); known && !labelled && (stands || m.role == roleSteps || m.role == roleExpected) {
		f, labelled = field{role: m.role, label: text}, true
	}
	if match := stepLabel().FindStringSubmatch(text); match != nil {
		f, labelled, d.numbered = field{roleSteps, text, match[1]}, true, true
	}
	naming := f.role == roleID || f.role == roleTitle || f.role == roleSection || f.role == roleSerial
	inSteps := d.field == roleSteps || d.field == roleExpected
	switch {
	case !labelled, !within && !inSteps && f.role != roleSteps && f.role != roleExpected && f.role != rolePreconditions:
		return false
	case naming && (f.value == "" || stands || inSteps), inSteps && !stands && f.role == roleDescription:
		return false // a heading such as "Scenario: Sign in", or data within a step
	case f.role == roleSteps && (d.do+d.expected != "" || stepLabel().MatchString(text)):
		d.addSteps()
	case f.role == roleExpected:
		d.takeLoose()
	}
	before := d.field
	d.field, d.label, d.oneResult = f.role, f.label, false
	switch {
	case f.role == roleSteps:
		d.do, d.labelled = f.value, true
	case f.role == roleExpected:
		d.expected, d.labelled = addLine(d.expected, f.value), true
		d.oneResult = f.value != "" && !startsList(f.value) && !endsInColon(f.value)
	case f.role == roleTitle:
		d.Title, d.field = f.value, before
	case f.role == roleData && f.value != "":
		d.data, d.field = addLine(d.data, f.value), before
	case f.value != "":
		d.set(f.role, f.label, f.value)
		d.field = before
	}
	return true
}

// keep adds a line to a field that is neither steps nor results.
func (d *draft) keep(text string) {
	if n := len(d.Notes); n > 0 && d.Notes[n-1].Label == d.label {
		d.Notes[n-1].Text += "\n" + text
	} else {
		d.set(d.field, d.label, text)
	}
}

// takeLoose makes steps of the list under a heading, and a note of the text above the list.
func (d *draft) takeLoose() {
	lines := strings.Split(d.loose, "\n")
	first := slices.IndexFunc(lines, startsList)
	if first < 0 {
		first = slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "- ") })
	}
	if first < 0 || d.labelled {
		return
	}
	d.do, d.loose = strings.Join(lines[first:], "\n"), strings.Join(lines[:first], "\n")
}

// addSteps adds the steps gathered so far. A heading with none beneath it is the step.
func (d *draft) addSteps() {
	steps := stepsOf(d.do)
	if len(steps) > 0 {
		steps[0].Caption = cmp.Or(d.caption, steps[0].Caption)
	} else if d.caption != "" {
		steps = []Step{{Do: d.caption}}
	}
	if d.numbered && len(steps) > 0 {
		shareData(steps, d.data)
		d.set("", "Data", d.data)
	} else {
		d.set(roleData, "", d.data)
	}
	if n := len(d.Steps); len(steps) == 0 && n > 0 {
		d.expect(0, d.expected)
	} else {
		d.Case.addSteps(steps, []string{d.expected})
	}
	d.do, d.expected, d.caption, d.data, d.oneResult = "", "", "", "", false
}
