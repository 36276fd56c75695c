package trace

import (
	"cmp"
	"encoding/json"
	"os"
)

// A journal writes events to a trace, a line at a time, and builds the run that they make.
type journal struct {
	path string // where the file can be read once it is closed
	file *os.File
	run  *Run
	// outlines is set when a case that has ended is kept as its outline.
	outlines bool

	size  int64
	lines map[int][]extent // of the cases under way
	err   error            // the first failure to write
}

func newJournal(path string, file *os.File, head Run) *journal {
	j := &journal{path: path, file: file, run: &head, lines: map[int][]extent{}}
	j.write(event{Kind: runBegan, RunID: head.ID, Run: &head})
	return j
}

// write writes nothing after a failure, since a later line must not hide that one is missing.
func (j *journal) write(e event) extent {
	if j.err != nil {
		return extent{}
	}
	line, err := json.Marshal(e)
	if err == nil {
		_, err = j.file.Write(append(line, '\n'))
	}
	at := extent{j.size, int64(len(line))}
	j.size, j.err = j.size+at.length+1, err
	return at
}

func (j *journal) add(e event) {
	at := j.write(e)
	if j.err = cmp.Or(j.err, j.run.apply(e)); j.err != nil || !j.outlines {
		return
	}
	switch e.Kind {
	case caseBegan:
		j.lines[e.Case.Number] = []extent{at}
	case stepEnded:
		j.lines[e.Of] = append(j.lines[e.Of], at)
	case caseEnded:
		j.run.Cases[e.Of-1] = j.run.Cases[e.Of-1].outline(j.path, j.lines[e.Of])
		delete(j.lines, e.Of)
	}
}
