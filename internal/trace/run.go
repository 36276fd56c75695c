// Package trace records what a run did, with every secret masked, and turns that record
// into verdicts. The terminal, JSON, JUnit and HTML all read it and nothing else.
package trace

import "time"

// FormatVersion is the version of the trace that this release writes.
const FormatVersion = 1

// Run is everything that one command did.
type Run struct {
	Version int       `json:"version"`
	ID      string    `json:"id"`
	Tool    string    `json:"tool"` // the release that wrote it
	Started time.Time `json:"started"`
	Strict  bool      `json:"strict,omitempty"` // healed and flaky count as failed
	Planned int       `json:"planned"`          // how many cases were selected
	// FailFast is set when no case was to start after the first red one.
	FailFast bool   `json:"fail_fast,omitempty"`
	Shard    *Shard `json:"shard,omitempty"`
	// LeftOut is how many cases a change did not touch. With MayBeEmpty that may be all of them.
	LeftOut    int  `json:"left_out,omitempty"`
	MayBeEmpty bool `json:"may_be_empty,omitempty"`

	Cases []*Case `json:"-"`
	MS    int64   `json:"-"`
	Ended bool    `json:"-"`
}

// Case is one run of one flow, with one data row, on one device.
type Case struct {
	Number   int       `json:"number"` // from 1
	Name     string    `json:"name"`
	File     string    `json:"file"`
	Platform string    `json:"platform"`
	Device   string    `json:"device,omitempty"`
	Started  time.Time `json:"started"`
	// Key is the same for the case on every machine: its file within the project, and its row of data.
	Key  string   `json:"key,omitempty"`
	Tags []string `json:"tags,omitempty"`
	// Quarantined is set when its verdict is shown and does not count.
	Quarantined bool     `json:"quarantined,omitempty"`
	Past        []Result `json:"past,omitempty"` // the oldest first

	Steps  []*Step `json:"-"`
	MS     int64   `json:"-"`
	Ended  bool    `json:"-"`
	Strict bool    `json:"-"` // that of its run; set by the recorder
	// Rest is set when this is only the outline of the case. See Run.Whole.
	Rest *Rest `json:"-"`
}

// Phase says which part of a case a step belongs to.
type Phase string

// The phases. The flow's own steps and final checks have none.
const (
	Launching Phase = "launch" // the launch that starts every case
	Before    Phase = "before"
	Closing   Phase = "closing" // the implicit checks after the last step
	After     Phase = "after"
)

// Step is one step, when it has ended.
type Step struct {
	Number int    `json:"number"` // from 1, through the whole run; set by the recorder
	File   string `json:"file"`
	Line   int    `json:"line"`
	Phase  Phase  `json:"phase,omitempty"`
	Text   string `json:"text"`             // the step in shorthand
	Within string `json:"within,omitempty"` // the sentence, loop round or try that it came from
	Reason string `json:"reason,omitempty"`
	MS     int64  `json:"ms"`

	Verdict Verdict `json:"verdict"`
	// Retried marks a failure in a try that the flow's own retry went on from.
	Retried bool     `json:"retried,omitempty"`
	Message string   `json:"message,omitempty"`
	Details []string `json:"details,omitempty"` // candidates, a stack, what to do
	Notes   []string `json:"notes,omitempty"`   // shown on a pass too: a synonym, a closed popup
	Log     []string `json:"log,omitempty"`     // what the engine did and waited for, repeats folded

	// Blame says where the evidence puts a failure; its reason is the last of Details.
	Blame Blame `json:"blame,omitempty"`
	Heal  *Heal `json:"heal,omitempty"`
	// Fault names the implicit check that failed, if one did.
	Fault FaultKind `json:"fault,omitempty"`

	Element *Element `json:"element,omitempty"`
	Screen  string   `json:"screen,omitempty"` // the summary of the screen at its end
	// Listing is the compact text of the screen on which it went wrong.
	Listing []string `json:"listing,omitempty"`
	// Before and After are pictures, relative to the run's folder. The file of a picture
	// that could not be taken, or not be cleared of secrets, is absent.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Expected and Difference are the baseline of a picture check that failed, and where it differs.
	Expected   string `json:"expected,omitempty"`
	Difference string `json:"difference,omitempty"`

	ModelCalls []ModelCall `json:"model_calls,omitempty"`
}

// Element is what a step acted on or checked.
type Element struct {
	Locator string `json:"locator"`
	Bounds  [4]int `json:"bounds"` // left, top, right, bottom
	Screen  [2]int `json:"screen"` // width and height, in the units of Bounds
}

// Blame names what a failure looks like a fault of.
type Blame string

// The things to blame.
const (
	App         Blame = "app"
	Test        Blame = "test"
	Environment Blame = "environment"
)

// Heal is a step's use of another element than its words name.
type Heal struct {
	From       string  `json:"from"`
	To         string  `json:"to"`
	Why        string  `json:"why"`
	Band       string  `json:"band"`
	Confidence float64 `json:"confidence"`
}

// ModelCall is one request to a model.
type ModelCall struct {
	Role         string `json:"role"`
	Model        string `json:"model"`
	Prompt       string `json:"prompt"`
	Reply        string `json:"reply"`
	Error        string `json:"error,omitempty"`
	InputTokens  int    `json:"input_tokens"`
	OutputTokens int    `json:"output_tokens"`
	MS           int64  `json:"ms"`
}

// Verdict is what became of a step, a case or a run.
type Verdict string

// The verdicts. Only a step is ever skipped.
const (
	Skipped Verdict = "skipped"
	Passed  Verdict = "passed"
	Healed  Verdict = "healed"
	Flaky   Verdict = "flaky"
	Review  Verdict = "review"
	Error   Verdict = "error"
	Failed  Verdict = "failed"
)
