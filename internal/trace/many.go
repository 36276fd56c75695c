package trace

import (
	"cmp"
	"slices"

	"github.com/artemis/artemis/internal/words"
)

// Shard is one of the parts into which a suite was split.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
	// Split is a digest of which case went to which shard. Shards that differ in it may overlap or leave gaps.
	Split string `json:"split"`
}

// Result is how a case went in an earlier run.
type Result struct {
	Run      string  `json:"run"`
	Platform string  `json:"platform,omitempty"`
	Verdict  Verdict `json:"verdict"`
	MS       int64   `json:"ms"`
}

// Usual gives the median time of the green results in milliseconds, or 0 when there is none.
func Usual(past []Result) int64 {
	var times []int64
	for _, result := range past {
		if result.Verdict.Green() {
			times = append(times, result.MS)
		}
	}
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[len(times)/2]
}

// Cause is one reason for which cases are red.
type Cause struct {
	Cases []*Case // in the order of the run
}

var numbers = words.Regexp(`[0-9]+`)

// Causes groups the red cases that stop in the same way: at the same step with the same
// message, or at any step with the same crash or fault of the device. The largest group is
// first. Quarantined cases are left out.
func (r *Run) Causes() (causes []Cause) {
	places := map[[3]string]int{}
	for _, c := range r.Cases {
		if c.Verdict().Green() || c.Quarantined {
			continue
		}
		key := [3]string{string(c.Verdict()), c.Message()}
		if failure := c.Failure(); failure != nil {
			key[1], key[2] = failure.Message, failure.Text
			if failure.Blame == Environment || failure.Fault != "" {
				key[1], key[2] = numbers().ReplaceAllString(failure.Message, "0"), ""
			}
		}
		at, known := places[key]
		if !known {
			at, places[key], causes = len(causes), len(causes), append(causes, Cause{})
		}
		causes[at].Cases = append(causes[at].Cases, c)
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(len(b.Cases), len(a.Cases)) })
	return causes
}

// Quarantined gives the cases whose verdicts do not count.
func (r *Run) Quarantined() []*Case {
	return slices.DeleteFunc(slices.Clone(r.Cases), func(c *Case) bool { return !c.Quarantined })
}
