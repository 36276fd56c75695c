package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
)

// Pictures gives the step's fields that name a picture. Any of them may be empty.
func (s *Step) Pictures() []*string {
	return []*string{&s.Before, &s.After, &s.Expected, &s.Difference}
}

// Files gives the exploration's fields that name a picture or a flow. Any of them may be empty.
func (x *Exploration) Files() (paths []*string) {
	for i := range x.Screens {
		paths = append(paths, &x.Screens[i].Picture)
	}
	for i := range x.Findings {
		paths = append(paths, &x.Findings[i].Picture, &x.Findings[i].Flow)
	}
	for i := range x.HeldBack {
		paths = append(paths, &x.HeldBack[i].Picture)
	}
	return paths
}

// PicturePath gives a path for a picture of the run, by which a later run in the same folder knows it.
func (r *Run) PicturePath(name string) string {
	return picturesDir + "/" + picturePrefix(r) + name + ".jpg"
}

// Save writes the trace of a run that was made of others, and so is masked already.
// What had not ended stays so.
func Save(dir string, run *Run) error {
	var content bytes.Buffer
	var err error
	add := func(e event) {
		e.RunID = run.ID
		err = errors.Join(err, json.NewEncoder(&content).Encode(e))
	}
	add(event{Kind: runBegan, Run: run})
	for _, c := range run.Cases {
		add(event{Kind: caseBegan, Case: c})
		for _, step := range c.Steps {
			add(event{Kind: stepEnded, Of: c.Number, Step: step})
		}
		if c.Ended {
			add(event{Kind: caseEnded, Of: c.Number, MS: c.MS})
		}
	}
	if run.Ended {
		add(event{Kind: runEnded, MS: run.MS})
	}
	if err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, FileName), content.Bytes())
}
