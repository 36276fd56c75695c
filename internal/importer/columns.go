package importer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/artemis/artemis/internal/words"
)

// Columns gives roles to columns, each named by its header or its letter.
type Columns map[role]string

// ParseColumns reads a list such as "title=B,steps=What to do".
func ParseColumns(list string) (Columns, error) {
	columns := Columns{}
	for pair := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '，' }) {
		name, column, _ := strings.Cut(pair, "=")
		r := role(words.Fold(name))
		if !slices.Contains(roles, r) || strings.TrimSpace(column) == "" {
			return nil, fmt.Errorf("--columns takes pairs such as steps=C,expected=Outcome, and %q is none. The roles are %s", pair, strings.Trim(fmt.Sprint(roles), "[]"))
		}
		columns[r] = strings.TrimSpace(column)
	}
	return columns, nil
}

var columnLetter = words.Regexp(`^A?[A-Z]$`)

// find gives the column that a user's name stands for in a row, or -1.
func find(name string, row []cell) int {
	if at := slices.IndexFunc(row, func(c cell) bool { return words.Same(c.text, name) }); at >= 0 || !columnLetter().MatchString(name) {
		return at
	}
	number, _ := excelize.ColumnNameToNumber(name) // the pattern allows only valid ones
	if number > len(row) || row[number-1].text == "" {
		return -1
	}
	return number - 1
}

// fit reports whether a row has every column that the user named.
func (columns Columns) fit(row []cell) bool {
	for _, name := range columns {
		if find(name, row) < 0 {
			return false
		}
	}
	return len(columns) > 0
}

type column struct {
	name string
	meaning
}

// layout is the columns of one table.
type layout []column

// namesRoles reports whether a row is mostly the names of columns.
func namesRoles(row []cell, share int) bool {
	filled, named := 0, map[role]int{}
	total := 0
	for _, c := range row {
		if c.text != "" {
			filled++
		}
		if m, known := meaningOf(c.text); known {
			named[m.role]++
			total++
		}
	}
	return len(named) >= 2 && total*share >= filled
}

// newLayout reads a header. The row above may name what the header leaves empty, and the
// rows below tell a column of step numbers from one of steps.
func newLayout(above, row []cell, below [][]cell, chosen Columns) layout {
	l := make(layout, max(len(row), len(above)))
	for i := range l {
		name := at(row, i).text
		if _, known := meaningOf(at(above, i).text); name == "" && known && namesRoles(above, 2) {
			name = above[i].text
		}
		m, known := meaningOf(name)
		if !known {
			m = looseMeaning(name)
		}
		if m.role == roleSteps && holdsNumbers(below, i) {
			m = meaning{role: roleNumber}
		}
		l[i] = column{oneLine(name), m}
	}
	// Xray calls the expected result of an "Action" just "Result", which elsewhere is how a run went.
	result := slices.IndexFunc(l, func(c column) bool { return nameKey(c.name) == "result" })
	if result >= 0 && !l.has(roleExpected) && l.has(roleData) && l.has(roleSteps) && nameKey(l[l.best(roleSteps)].name) == "action" && !holdsOutcomes(below, result) {
		l[result].meaning = meaning{role: roleExpected}
	}
	if chosen.fit(row) {
		for i := range l {
			if chosen[l[i].role] != "" {
				l[i].meaning = meaning{}
			}
		}
		for _, r := range roles {
			if name := chosen[r]; name != "" {
				l[find(name, row)].meaning = meaning{role: r}
			}
		}
	}
	l.fillRoles()
	return l
}

var stepNumber = words.Regexp(`^(?:step ?|步骤)?(\d+(?:\.\d+)*)[.、)]?$`)

// numberIn gives the number that is the whole of a text, as in "2" or "Step 2", or "".
func numberIn(text string) string {
	if match := stepNumber().FindStringSubmatch(words.Fold(text)); match != nil {
		return match[1]
	}
	return ""
}

func holdsNumbers(rows [][]cell, column int) bool {
	const sample = 5
	numbers, others := 0, 0
	for _, row := range rows[:min(len(rows), 10*sample)] {
		switch text := at(row, column).text; {
		case text == "" || numbers+others == sample:
		case numberIn(text) != "":
			numbers++
		default:
			others++
		}
	}
	return numbers > others
}

var outcome = words.Regexp(`(?i)^(?:pass(?:ed)?|fail(?:ed)?|ok|blocked|not run|skipped|通过|失败)$`)

func holdsOutcomes(rows [][]cell, column int) bool {
	return slices.ContainsFunc(rows, func(row []cell) bool { return outcome().MatchString(at(row, column).text) })
}

// fillRoles lets a description stand for missing steps or titles, and a serial for a missing id.
func (l layout) fillRoles() {
	recast := func(from, to role) {
		if i := l.best(from); i >= 0 && !l.has(to) {
			l[i].role = to
		}
	}
	if l.has(roleExpected) && (l.has(roleTitle) || l.has(roleNumber)) {
		recast(roleDescription, roleSteps)
	}
	if l.has(roleID) || !l.has(roleNumber) {
		recast(roleDescription, roleTitle)
	}
	if !l.has(roleTitle) {
		recast(roleSerial, roleNumber)
	}
}

// all gives the columns of a role, the surest first.
func (l layout) all(r role) []int {
	var found []int
	for i, c := range l {
		if c.role == r {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Compare(l[a].rank, l[b].rank) })
	return found
}

func (l layout) best(r role) int {
	if all := l.all(r); len(all) > 0 {
		return all[0]
	}
	return -1
}

func (l layout) has(r role) bool { return l.best(r) >= 0 }

func (l layout) holdsCases() bool {
	return l.has(roleSteps) || l.has(roleTitle) && l.has(roleExpected)
}

// ambiguity says which two columns could as well be the steps, or their results.
func (l layout) ambiguity() string {
	for _, r := range []role{roleSteps, roleExpected} {
		if all := l.all(r); len(all) > 1 && l[all[0]].rank == l[all[1]].rank {
			return fmt.Sprintf("the columns %q and %q could both be the %s. Choose with --columns %[3]s=%[4]s", l[all[0]].name, l[all[1]].name, r, letter(all[0]))
		}
	}
	return ""
}

func (l layout) String() string {
	var pairs []string
	for _, r := range roles {
		if i := l.best(r); i >= 0 && r != roleRecord {
			pairs = append(pairs, fmt.Sprintf("%s=%s", r, l[i].name))
		}
	}
	return strings.Join(pairs, ", ")
}

func letter(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // within the limit on columns
	return name
}
