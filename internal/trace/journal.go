package trace

import (
	"cmp"
	"encoding/json"
	"io"
	"iter"
	"path/filepath"
)

// A journal writes events to a trace, a line at a time, and builds the run that they make.
type journal struct {
	builder
	out io.Writer
	err error // the first failure to write
}

// newJournal takes the path at which out can be read once it is closed.
func newJournal(path string, out io.Writer, head Run) *journal {
	head.Cases, head.MS, head.Ended = nil, 0, false
	j := &journal{builder: builder{path: path, run: &head}, out: out}
	j.size = int64(j.write(event{Kind: runBegan, RunID: head.ID, Run: &head}))
	return j
}

// write writes nothing after a failure, since a later line must not hide that one is missing.
func (j *journal) write(e event) (length int) {
	var line []byte
	if j.err == nil {
		line, j.err = json.Marshal(e)
	}
	if j.err == nil {
		length, j.err = j.out.Write(append(line, '\n'))
	}
	return length
}

func (j *journal) enter(e event) {
	e.RunID = j.run.ID
	length := j.write(e)
	j.outlines = j.outlines && j.err == nil // what is not in the trace must stay in memory
	j.err = cmp.Or(j.err, j.add(e, length))
}

// Save writes the trace of a run that is made of others, and so is masked already, and gives
// it in outlines. It takes the cases in place of the run's own. What had not ended stays so.
func Save(dir string, run *Run, cases iter.Seq2[*Case, error]) (*Run, error) {
	path := filepath.Join(dir, FileName)
	var saved *Run
	err := ReplaceFile(path, func(out io.Writer) error {
		j := newJournal(path, out, *run)
		j.outlines, saved = true, j.run
		for c, err := range cases {
			if err != nil {
				return err
			}
			j.enterCase(c)
		}
		if run.Ended {
			j.enter(event{Kind: runEnded, MS: run.MS})
		}
		return j.err
	})
	return saved, err
}

func (j *journal) enterCase(c *Case) {
	j.enter(event{Kind: caseBegan, Case: c})
	for _, step := range c.Steps {
		j.enter(event{Kind: stepEnded, Of: c.Number, Step: step})
	}
	if c.Ended {
		j.enter(event{Kind: caseEnded, Of: c.Number, MS: c.MS})
	}
}
