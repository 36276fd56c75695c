package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Fault is something wrong in a file. Line is 0 when it concerns the whole file.
type Fault struct {
	File    string
	Line    int
	Message string
}

func (f Fault) Error() string {
	if f.Line == 0 {
		return f.File + ": " + f.Message
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}

// Faults prints one fault a line.
type Faults []Fault

func (faults Faults) Error() string {
	lines := make([]string, len(faults))
	for i, fault := range faults {
		lines[i] = fault.Error()
	}
	return strings.Join(lines, "\n")
}

// Sorted gives the faults by file and line, each once.
func (faults Faults) Sorted() Faults {
	var sorted Faults
	seen := map[Fault]bool{}
	for _, fault := range faults {
		if !seen[fault] {
			seen[fault] = true
			sorted = append(sorted, fault)
		}
	}
	slices.SortStableFunc(sorted, func(a, b Fault) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return sorted
}

// Err gives the sorted faults as an error, or nil when there are none.
func (faults Faults) Err() error {
	if len(faults) == 0 {
		return nil
	}
	return faults.Sorted()
}
