package importer

// Part is one sheet of a workbook, or the whole of any other file, with the fate of each row.
type Part struct {
	Sheet string `json:"sheet,omitempty"`
	// Columns says how each table's columns were taken, as --columns would.
	Columns []string `json:"columns,omitempty"`

	Rows     int       `json:"rows"` // the sum of the four below
	Imported int       `json:"imported"`
	Headers  int       `json:"headers"`
	Empty    int       `json:"empty"`
	Skipped  []Skipped `json:"skipped"`
}

// LacksHeader reports whether rows were skipped and no table was found among them.
func (p Part) LacksHeader() bool {
	return len(p.Columns) == 0 && len(p.Skipped) > 0 && p.Skipped[0].Reason == string(noTable)
}

// Skipped is a run of rows that are in no flow.
type Skipped struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Rows   int    `json:"rows"` // empty ones aside
	Reason string `json:"reason"`
}

// fate is what became of a row. Any value but the first three is the reason for skipping it.
type fate string

const (
	empty    fate = ""
	imported fate = "imported"
	header   fate = "header"

	noTable   fate = "no header above names a column of steps"
	noSteps   fate = "a case with no steps"
	isSection fate = "a title with no steps, taken as the section of the cases below"
	outside   fate = "outside any case"
	hidden    fate = "the sheet is hidden"
)

// ledger holds the fate of each row, by its number from 1.
type ledger map[int]fate

func (l ledger) mark(f fate, rows ...int) {
	for _, row := range rows {
		l[row] = f
	}
}

// close sums up a part that has so many rows.
func (l ledger) close(sheet string, rows int, columns []string) Part {
	part := Part{Sheet: sheet, Columns: columns, Rows: rows, Skipped: []Skipped{}}
	previous := empty
	for row := 1; row <= rows; row++ {
		switch f := l[row]; f {
		case empty:
			part.Empty++
			continue
		case imported:
			part.Imported++
		case header:
			part.Headers++
		default:
			if f != previous {
				part.Skipped = append(part.Skipped, Skipped{From: row, Reason: string(f)})
			}
			run := &part.Skipped[len(part.Skipped)-1]
			run.To, run.Rows = row, run.Rows+1
		}
		previous = l[row]
	}
	return part
}
