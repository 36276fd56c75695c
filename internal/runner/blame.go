package runner

import (
	"fmt"

	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/trace"
)

// history is the evidence that the steps so far give about a failure.
type history struct {
	asRecorded int    // how many did what they did when recorded
	doubt      string // the first that healed or that has no record, in words
	lastAction string
	known      bool // the present step has passed before on this platform
	failed     bool
	harmful    bool // something may have arrived that pays, deletes or sends
}

func (h *history) add(step trace.Step, acted bool) {
	switch {
	case step.Phase == trace.Launching, step.Verdict == trace.Skipped:
		return
	case h.doubt != "":
	case step.Verdict == trace.Healed:
		h.doubt = "the step at " + step.Place() + " was healed"
	case !h.known:
		h.doubt = "the step at " + step.Place() + " has no record to compare with"
	default:
		h.asRecorded++
	}
	if acted {
		h.lastAction = fmt.Sprintf("%s (%s)", step.Text, step.Place())
	}
}

// stray notes that the last action did something, but not what it did when recorded.
func (h *history) stray() {
	if h.doubt == "" && h.lastAction != "" {
		h.doubt = h.lastAction + " did not do what it did when recorded"
	}
}

// attribute says whether a red step looks like the app's doing, the test's or the environment's, and why.
func (h *history) attribute(step *trace.Step, acted bool) {
	if step.Verdict == trace.Failed && !acted && h.lastAction != "" {
		step.Details = append(step.Details, "The last action was "+h.lastAction+".")
	}
	var why string
	switch {
	case step.Blame == trace.Environment:
		why = "This looks like a fault of the device, the model or the way to them, and says nothing about the app."
	case step.Message == engine.Interrupted:
	case step.Verdict != trace.Failed:
		step.Blame = trace.Test // its message already says what is wrong with it
	case h.known && h.doubt == "":
		step.Blame, why = trace.App, h.asBefore()+", so this looks like a fault in the app."
	case step.Blame == trace.App:
		why = "No mistake in a test would cause this, so it looks like a fault in the app."
	case h.known:
		step.Blame, why = trace.App, "This step has passed before, so it looks like a fault in the app. Before it, "+h.doubt+"."
	default:
		step.Blame, why = trace.Test, "This step has never passed on this platform, so check its wording before suspecting the app."
	}
	if why != "" {
		step.Details = append(step.Details, why)
	}
}

func (h *history) asBefore() string {
	switch h.asRecorded {
	case 0:
		return "This step passed when it was recorded"
	case 1:
		return "The step before it did what it did when recorded"
	}
	return fmt.Sprintf("The %d steps before it each did what they did when recorded", h.asRecorded)
}
