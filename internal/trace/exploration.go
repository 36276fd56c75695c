package trace

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// ExplorationFile is the name of an exploration's results in its run's folder.
const ExplorationFile = "exploration.json"

// ExplorationVersion is the version of the results that this release writes.
const ExplorationVersion = 1

// Exploration is what a crawl of an app came back with. Its pictures and flows are named
// relative to the run's folder; the file of a picture that could not be kept is absent.
type Exploration struct {
	Version  int    `json:"version"`
	App      string `json:"app"`
	Platform string `json:"platform"`
	Goal     string `json:"goal,omitempty"`
	Seed     uint64 `json:"seed"`

	// Actions counts those of the crawl, and not those that reproduced its findings.
	Actions    int   `json:"actions"`
	MS         int64 `json:"ms"`
	ModelCalls int   `json:"model_calls"`
	// Stopped is "" while the crawl is under way. Why says the same in a sentence.
	Stopped Stop   `json:"stopped"`
	Why     string `json:"why"`

	Screens  []ExploredScreen `json:"screens"` // in the order of their discovery
	Edges    []Edge           `json:"edges"`
	Coverage []Progress       `json:"coverage"` // a point for each new screen, and one for the end
	Findings []Finding        `json:"findings"` // the highest risk first
	HeldBack []HeldBack       `json:"held_back"`
	// Notes are what else a person should know, such as a rule that matched nothing.
	Notes []string `json:"notes,omitempty"`
}

// Stop is why a crawl ended.
type Stop string

// The reasons to stop.
const (
	Exhausted    Stop = "exhausted" // nothing within reach is untried
	OutOfActions Stop = "actions"
	OutOfScreens Stop = "screens"
	OutOfTime    Stop = "time"
	Arrived      Stop = "goal"
	NoProgress   Stop = "no progress"
	CannotLaunch Stop = "cannot launch"
	LostDevice   Stop = "device"
	Interrupted  Stop = "interrupted"
)

// Judged reports whether the crawl came to an end that says something about the app.
func (s Stop) Judged() bool {
	return !slices.Contains([]Stop{"", CannotLaunch, LostDevice, Interrupted}, s)
}

// ExploredScreen is one kind of screen.
type ExploredScreen struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Picture string `json:"picture,omitempty"`
	Depth   int    `json:"depth"` // the fewest known steps from the start
	// Controls counts what there is to try on it, like rows once; Tried is how many of them were.
	Controls int `json:"controls"`
	Tried    int `json:"tried"`
}

// Edge is a way from one screen to another, by their IDs.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	Step string `json:"step"` // in shorthand
}

// Progress is a point of the coverage curve.
type Progress struct {
	Actions int   `json:"actions"`
	Screens int   `json:"screens"`
	MS      int64 `json:"ms"`
}

// FaultKind names a way in which an app can be seen to go wrong with no case to judge it by.
type FaultKind string

// The kinds of fault.
const (
	Crash          FaultKind = "crash"
	Hang           FaultKind = "anr"
	ErrorDialog    FaultKind = "error dialog"
	EndlessLoading FaultKind = "endless loading"
	WhiteScreen    FaultKind = "white screen"
	FailedRequests FaultKind = "failed requests"
	DeadControl    FaultKind = "dead control"
	RawValue       FaultKind = "raw value"
)

// IsCertain reports whether no app does this on purpose.
func (k FaultKind) IsCertain() bool {
	return k == Crash || k == Hang || k == ErrorDialog || k == EndlessLoading
}

// Standing says how much a finding is to be believed.
type Standing string

// The standings. Only a confirmed finding fails an exploration.
const (
	Confirmed     Standing = "confirmed" // of a certain kind, and reproduced from a fresh start
	Suspected     Standing = "suspected"
	Environmental Standing = "environmental"
)

// Risk ranks findings for a person.
type Risk string

// The risks.
const (
	HighRisk   Risk = "high"
	MediumRisk Risk = "medium"
	LowRisk    Risk = "low"
)

// Finding is one cause of going wrong, however often it was met.
type Finding struct {
	Kind     FaultKind `json:"kind"`
	Standing Standing  `json:"standing"`
	Risk     Risk      `json:"risk"`
	Message  string    `json:"message"`
	Details  []string  `json:"details,omitempty"` // a stack, the requests
	Reason   string    `json:"reason,omitempty"`  // why it is not confirmed
	Screen   string    `json:"screen,omitempty"`  // the ID of the screen on which the last step was taken
	Picture  string    `json:"picture,omitempty"`
	Times    int       `json:"times"` // how often the crawl met it

	// Reproduced says whether Flow was seen to fail in the same way from a fresh start.
	Reproduced bool     `json:"reproduced"`
	Flow       string   `json:"flow,omitempty"`
	Steps      []string `json:"steps,omitempty"` // those of Flow, in shorthand
	// Case is the number of the case in the trace that last ran Flow, or 0.
	Case int `json:"case,omitempty"`
}

// HeldBack is a control that the crawl left alone.
type HeldBack struct {
	Screen  string  `json:"screen"` // its ID
	Control string  `json:"control"`
	Why     string  `json:"why"`
	Allow   string  `json:"allow,omitempty"` // the value of --allow that would let it be tried
	Picture string  `json:"picture,omitempty"`
	Element Element `json:"element"` // where it is in Picture
}

// Failed reports whether the app was seen to have a fault.
func (x *Exploration) Failed() bool {
	return slices.ContainsFunc(x.Findings, func(f Finding) bool { return f.Standing == Confirmed })
}

// Verdict is that of the whole exploration. The cases in its trace have no say.
func (x *Exploration) Verdict() Verdict {
	switch {
	case x.Failed():
		return Failed
	case !x.Stopped.Judged():
		return Error
	}
	return Passed
}

// Masked gives a copy with every secret hidden, and with its Version set.
func (x *Exploration) Masked(secrets *Secrets) *Exploration {
	c := *x
	c.Version = ExplorationVersion
	c.Screens, c.Edges, c.Coverage = cloned(x.Screens), cloned(x.Edges), cloned(x.Coverage)
	c.Findings, c.HeldBack = cloned(x.Findings), cloned(x.HeldBack)
	lines := func(texts []string) []string {
		texts = slices.Clone(texts)
		for i := range texts {
			secrets.each(&texts[i])
		}
		return texts
	}
	secrets.each(&c.App, &c.Goal, &c.Why)
	c.Notes = lines(c.Notes)
	for i := range c.Screens {
		secrets.each(&c.Screens[i].Name)
	}
	for i := range c.Edges {
		secrets.each(&c.Edges[i].Step)
	}
	for i := range c.Findings {
		f := &c.Findings[i]
		secrets.each(&f.Message, &f.Reason)
		f.Details, f.Steps = lines(f.Details), lines(f.Steps)
	}
	for i := range c.HeldBack {
		held := &c.HeldBack[i]
		secrets.each(&held.Control, &held.Why, &held.Allow, &held.Element.Locator)
	}
	return &c
}

// cloned is never nil, so that JSON shows an empty list.
func cloned[T any](list []T) []T { return append([]T{}, list...) }

// WriteExploration stores the results in a run's folder, with every secret hidden.
func WriteExploration(dir string, x *Exploration, secrets *Secrets) error {
	content, err := json.MarshalIndent(x.Masked(secrets), "", " ")
	if err != nil {
		return err
	}
	return replaceFile(filepath.Join(dir, ExplorationFile), append(content, '\n'))
}

// ReadExploration gives the results in a run's folder. For a run that explored nothing,
// the error is fs.ErrNotExist to errors.Is.
func ReadExploration(dir string) (*Exploration, error) {
	path := filepath.Join(dir, ExplorationFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var x Exploration
	err = json.Unmarshal(content, &x) // a newer format may not fit, and still tells its version
	switch {
	case x.Version > ExplorationVersion:
		return nil, fmt.Errorf("%s has format %d, and this release reads up to %d: %w", path, x.Version, ExplorationVersion, errNewer)
	case err != nil, x.Version < 1:
		return nil, fmt.Errorf("%s is damaged, or is not an exploration's results", path)
	}
	return &x, nil
}
