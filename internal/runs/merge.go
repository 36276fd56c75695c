// Package runs works on the folders of runs that have ended: it merges them and zips them.
package runs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/artemis/artemis/internal/report"
	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/trace"
)

// part is one of the runs that are merged.
type part struct {
	dir       string
	run       *trace.Run
	proposals []runner.Proposal
}

// Merge makes one run of those in dirs, with the given ID, in the folder out: one trace, one
// report, one junit.xml and one set of proposals. It is green only if all of them are, and
// needs none of their folders afterwards. Nothing is written unless every run can be read.
func Merge(out, id string, dirs []string) (*trace.Run, error) {
	parts, err := readParts(out, dirs)
	if err != nil {
		return nil, err
	}
	merged := heading(id, parts)
	// Beginning clears the folder of an earlier run, and leaves one that is an error until it is replaced.
	begun, err := Begin(out, *merged, trace.NewSecrets())
	if err != nil {
		return nil, err
	}
	if _, err := begun.Close(); err != nil {
		return nil, err
	}
	c := &copier{out: out, merged: merged}
	var proposals review.Proposals
	for _, p := range parts {
		var pictures []*string
		for i := range p.proposals {
			pictures = append(pictures, &p.proposals[i].Picture)
		}
		if err := c.copyPictures(p.dir, pictures); err != nil {
			return nil, err
		}
		proposals.Add(p.proposals)
	}
	if merged, err = trace.Save(out, merged, c.casesOf(parts)); err != nil {
		return nil, err
	}
	return merged, errors.Join(review.Save(out, proposals.All), report.Write(out, merged))
}

func readParts(out string, dirs []string) (parts []part, err error) {
	if len(dirs) == 0 {
		return nil, errors.New("there is no run to merge")
	}
	for _, dir := range dirs {
		p := part{dir: dir}
		if p.run, err = trace.ReadOutlines(dir); err != nil {
			return nil, err
		}
		if p.proposals, err = review.Load(dir); err != nil {
			return nil, err
		}
		if err := p.fits(out, parts); err != nil {
			return nil, err
		}
		parts = append(parts, p)
	}
	return parts, checkShards(parts)
}

func (p part) fits(out string, others []part) error {
	if sameFile(p.dir, out) {
		return fmt.Errorf("%s is one of the runs to merge: choose another folder for the result", out)
	}
	if _, err := trace.ReadExploration(p.dir); !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(err, fmt.Errorf("%s is an exploration, and only runs of flows can be merged", p.dir))
	}
	for _, other := range others {
		switch {
		case other.run.ID == p.run.ID && other.run.Started.Equal(p.run.Started):
			return fmt.Errorf("%s and %s are the same run", other.dir, p.dir)
		case other.run.Strict != p.run.Strict:
			return fmt.Errorf("only one of %s and %s was run with --strict, so their verdicts do not mean the same", other.dir, p.dir)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// heading gives the merged run with no cases yet. Its time is that during which any part was running.
func heading(id string, parts []part) *trace.Run {
	parts = slices.SortedFunc(slices.Values(parts), func(a, b part) int { return a.run.Started.Compare(b.run.Started) })
	first := parts[0].run
	merged := &trace.Run{Version: trace.FormatVersion, ID: id, Tool: first.Tool, Started: first.Started, Strict: first.Strict, MayBeEmpty: true, Ended: true}
	counted := first.Started
	for _, p := range parts {
		merged.Planned += max(p.run.Planned, len(p.run.Cases))
		// A part with no cases is an error, and stays one as a case that did not start.
		if p.run.Planned+len(p.run.Cases) == 0 && p.run.Shard == nil && p.run.Message() != "" {
			merged.Planned++
		}
		merged.FailFast = merged.FailFast || p.run.FailFast
		merged.LeftOut, merged.MayBeEmpty = merged.LeftOut+p.run.LeftOut, merged.MayBeEmpty && p.run.MayBeEmpty
		merged.Ended = merged.Ended && p.run.Ended
		if end := p.run.Started.Add(time.Duration(p.run.MS) * time.Millisecond); end.After(counted) {
			merged.MS += min(p.run.MS, end.Sub(counted).Milliseconds())
			counted = end
		}
	}
	return merged
}
