package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/engine"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/runner"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/sight"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

const (
	mostFindings, mostDeadControls = 200, 12
	// A text that is longer than this may be about such values.
	longestRawText = 80
	// The engine fails a case at this many failed requests.
	requestsToFail = 3
)

// finding is one cause of going wrong.
type finding struct {
	trace.Finding
	Cause string
	Trail []int      // the moves since the launch, when it was met nearest to the start
	Depth int        // of the place of the last of them
	Check *flow.Step // what makes its flow red, when no implicit check does
	Needs int        // how often it must happen for its flow to be red
	// Excused is set when a rule has found that it need not be the app's fault.
	Excused bool
	Settled bool // it has been reproduced, or could not be
}

var (
	rawValue = words.Regexp(`\b(undefined|NaN|null|Invalid Date)\b|\[object Object\]|\bOptional\(|\{\{ ?[\w.]+ ?\}\}|(^|\s)%(\d\$)?[sd@](\s|$)`)
	origin   = words.Regexp(`\w+://[^/\s]+`)
)

// gist is a message less what differs from one time to the next.
func gist(message string) string { return words.WithoutDigits(origin().ReplaceAllString(message, "")) }

// notice takes note of what went wrong in a probe, and gives the findings that it belongs to.
// The page before is nil when no move was made.
func (c *crawler) notice(ctx context.Context, done engine.Probed, from int, before *page) (met []*finding) {
	outside := done.After != nil && c.isOutside(done.After)
	if outside && (done.After.Platform == screen.Web || done.Fault != trace.Crash && done.Fault != trace.Hang) {
		return nil
	}
	m := &move{Place: nowhere}
	if n := len(c.history); n > 0 {
		m, from = c.Moves[c.history[n-1].move], c.history[n-1].from
	}
	for _, f := range slices.Concat(c.judged(done, m, before), failedRequests(done), c.shown(ctx, done, m, before)) {
		if f.Kind != trace.DeadControl && f.Kind != trace.RawValue && before != nil {
			m.Faulty, m.Barred = true, m.Barred || f.Kind == trace.Crash || f.Kind == trace.Hang
			c.learned.Hazards = append(c.learned.Hazards, appmap.Hazard{Screen: c.Places[m.Place].ID, Control: m.Control, Kind: string(f.Kind), Message: f.Message})
		}
		if known := c.file(ctx, f, from); known != nil {
			met = append(met, known)
		}
	}
	return met
}

func newFinding(kind trace.FaultKind, message string, cause ...any) *finding {
	return &finding{Finding: trace.Finding{Kind: kind, Standing: trace.Suspected, Message: message}, Cause: digest(kind, cause), Needs: 1}
}

// control tells the moves that are one cause, if they go wrong alike.
func (m *move) control() string {
	if m.Data {
		return m.Group
	}
	return m.Control
}

// judged gives what the engine's implicit checks found.
func (c *crawler) judged(done engine.Probed, m *move, before *page) []*finding {
	f := newFinding(done.Fault, done.Message, gist(done.Message), m.control())
	f.Details = done.Details
	switch done.Fault {
	case trace.Crash:
		f.Cause = digest(gist(done.Message), gist(strings.Join(done.Details[:min(1, len(done.Details))], "")))
	case trace.Hang:
	case trace.EndlessLoading:
		if c.group(m.Group).Loads = true; c.at != nowhere && c.placeOf(c.at) != m.Place {
			f.Cause = digest(done.Fault, c.here().ID)
		}
		if c.at != nowhere {
			f.Message = fmt.Sprintf("%s It is on the screen %q.", f.Message, c.here().Name)
		}
	case trace.ErrorDialog:
		f.Details = f.Details[:max(0, len(f.Details)-1)] // the last is advice for a flow's writer
		text := words.Spell(done.Message + " " + strings.Join(f.Details, " "))
		if before != nil && len(before.fields) > 0 && (complaints.In(text) || asksToSignIn(before)) {
			f.Excused, f.Reason = true, "It may be the right answer to a form that was empty or held made-up text."
		}
	default:
		return nil
	}
	if i := slices.IndexFunc(done.FailedRequests, isUnanswered); i >= 0 && done.Fault != trace.Hang {
		f.Excused, f.Standing, f.Reason = true, trace.Environmental, "It followed a request that no server answered: "+done.FailedRequests[i]
	}
	return []*finding{f}
}

func isUnanswered(request string) bool { return !strings.Contains(request, ": status ") }

func failedRequests(done engine.Probed) []*finding {
	requests := done.FailedRequests
	if len(requests) == 0 {
		return nil
	}
	first := origin().ReplaceAllString(requests[0], "")
	f := newFinding(trace.FailedRequests, "A request of the app's failed: "+first, gist(first))
	f.Details, f.Needs = requests, (requestsToFail+len(requests)-1)/len(requests)
	atGateway := slices.ContainsFunc([]string{" 502", " 503", " 504"}, func(status string) bool { return strings.HasSuffix(first, status) })
	if isUnanswered(first) || atGateway {
		f.Excused, f.Standing, f.Reason = true, trace.Environmental, "The server was not reached, or said that it was not available."
	}
	return []*finding{f}
}

// shown gives what is wrong with the screen itself.
func (c *crawler) shown(ctx context.Context, done engine.Probed, m *move, before *page) (all []*finding) {
	if c.page == nil || done.Fault != "" && done.Fault != trace.FailedRequests {
		return nil
	}
	if before != nil && c.page.IsBlank() && !before.IsBlank() && c.looksBlank(ctx) {
		f := newFinding(trace.WhiteScreen, fmt.Sprintf("The screen went blank after %s.", m.Steps[len(m.Steps)-1]), m.control())
		f.Check = &flow.Step{Action: flow.Assert, Condition: &flow.Condition{Test: flow.NotBlank}}
		all = append(all, f)
	}
	if before != nil && m.Kind == tapping && m.Plain && !m.Answered && done.Verdict.Green() {
		all = append(all, newFinding(trace.DeadControl, fmt.Sprintf("%q on %q does nothing.", m.Name, c.here().Name), m.Group))
	}
	for _, e := range c.page.Listed() {
		text := e.Label()
		if raw := strings.TrimSpace(rawValue().FindString(text)); raw != "" && len(text) <= longestRawText && !e.Role.IsField() {
			f := newFinding(trace.RawValue, fmt.Sprintf("%q shows the raw value %q.", c.here().Name, text), c.here().ID)
			f.Check = &flow.Step{Action: flow.NotSee, Target: &flow.Target{Label: flow.Literal(raw)}}
			return append(all, f)
		}
	}
	return all
}

func (c *crawler) looksBlank(ctx context.Context) bool {
	picture, err := c.live.Picture(ctx)
	if err != nil {
		return true
	}
	blank, err := sight.IsBlank(picture)
	return blank || err != nil
}

// file adds a finding, or counts it if its cause is known. The last move was made from a view.
func (c *crawler) file(ctx context.Context, f *finding, from int) *finding {
	i := slices.IndexFunc(c.Findings, func(known *finding) bool { return known.Cause == f.Cause })
	if i < 0 {
		dead := slices.DeleteFunc(slices.Clone(c.Findings), func(known *finding) bool { return known.Kind != trace.DeadControl })
		if c.proving || len(c.Findings) >= mostFindings || f.Kind == trace.DeadControl && len(dead) >= mostDeadControls {
			return nil
		}
		f.Message, f.Reason, f.Depth = c.mask(f.Message), c.mask(f.Reason), unreached+1
		f.Details = slices.Clone(f.Details)
		for n := range f.Details {
			f.Details[n] = c.mask(f.Details[n])
		}
		if c.live != nil && c.at != nowhere {
			f.Picture = c.photographer(ctx, c.here())().path
		}
		i, c.Findings = len(c.Findings), append(c.Findings, f)
		if f.Kind != trace.DeadControl { // it may yet answer
			c.tell(Event{Finding: f.Message})
		}
	}
	known := c.Findings[i]
	if c.proving {
		return known
	}
	known.Times++
	if from = c.placeOf(from); from == nowhere {
		known.Trail, known.Depth = nil, 0
	} else if depth := c.depths()[from]; depth < known.Depth {
		known.Trail, known.Depth, known.Screen = nil, depth, c.Places[from].ID
		for _, h := range c.history {
			known.Trail = append(known.Trail, h.move)
		}
	}
	return known
}

// noteLaunchFault takes a crash on the way to the first screen for a finding.
func (c *crawler) noteLaunchFault(err error) {
	if failed, ok := errors.AsType[*runner.StepError](err); ok && failed.Step.Fault.IsCertain() {
		for _, f := range c.judged(engine.Probed{Step: *failed.Step}, &move{}, nil) {
			c.file(context.Background(), f, nowhere)
		}
	}
}
