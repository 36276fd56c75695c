package standin

import (
	"context"
	"slices"
	"time"
)

// Call is one round trip: an HTTP request, or a line for the shell.
type Call struct {
	Kind CallKind
	Line string // "POST /session/ID/actions", or the shell line as it was sent
	Body string
}

// CallKind says what a call was for.
type CallKind string

// The kinds of call.
const (
	TreeCall    CallKind = "tree"
	PictureCall CallKind = "picture"
	TouchCall   CallKind = "touch"
	KeysCall    CallKind = "keys"
	OtherCall   CallKind = "other"
)

// Fault is a way for a call to go wrong.
type Fault string

// The faults.
const (
	DropReply  Fault = "dropped reply"    // the phone acts, and then hangs up
	Stall      Fault = "stall"            // the phone acts, and never answers
	DeadServer Fault = "dead server"      // the agent on the phone dies before it acts
	Unplug     Fault = "unplugged device" // the phone goes for good before it acts
	CutOff     Fault = "cut-off tree"     // half of a tree in a whole reply, or else half of the reply
)

// Faults lists every fault.
func Faults() []Fault { return []Fault{DropReply, Stall, DeadServer, Unplug, CutOff} }

type plannedFault struct {
	fault Fault
	left  int
	kinds []CallKind
}

// SetLatency delays every later call.
func (p *Phone) SetLatency(latency time.Duration) { locked(&p.mu, func() { p.latency = latency }) }

// FailAt plans a fault for the nth call from now, from 1. It counts calls of the given
// kinds, or when none is given, all but pictures.
func (p *Phone) FailAt(n int, fault Fault, kinds ...CallKind) {
	locked(&p.mu, func() { p.planned = append(p.planned, &plannedFault{fault, n, kinds}) })
}

// OnFault has a function called as each planned fault begins.
func (p *Phone) OnFault(tell func()) { locked(&p.mu, func() { p.onFault = tell }) }

// FaultPending reports whether a planned fault has yet to happen.
func (p *Phone) FaultPending() bool {
	return read(&p.mu, func() bool { return slices.ContainsFunc(p.planned, func(f *plannedFault) bool { return f.left > 0 }) })
}

// Calls gives the calls since the last ResetCalls.
func (p *Phone) Calls() []Call { return read(&p.mu, func() []Call { return slices.Clone(p.calls) }) }

// Count gives the number of calls of the given kinds, or when none is given, of all but pictures.
func (p *Phone) Count(kinds ...CallKind) int {
	return len(slices.DeleteFunc(p.Calls(), func(c Call) bool { return !c.Kind.among(kinds) }))
}

// ResetCalls forgets the calls and touches so far.
func (p *Phone) ResetCalls() { locked(&p.mu, func() { p.calls, p.touches = nil, nil }) }

// Unknown gives the commands and routes that the phone was sent and does not know.
func (p *Phone) Unknown() []string {
	return read(&p.mu, func() []string { return slices.Clone(p.unknown) })
}

func (p *Phone) noteUnknown(what string) {
	locked(&p.mu, func() { p.unknown = append(p.unknown, what) })
}

func (k CallKind) among(kinds []CallKind) bool {
	return slices.Contains(kinds, k) || len(kinds) == 0 && k != PictureCall
}

// admit logs a call, lets its latency pass, and gives the fault that befalls it, if any.
func (p *Phone) admit(call Call) (fault Fault) {
	p.mu.Lock()
	p.calls = append(p.calls, call)
	for _, planned := range p.planned {
		if call.Kind.among(planned.kinds) {
			if planned.left--; planned.left == 0 {
				fault = planned.fault
			}
		}
	}
	latency, tell := p.latency, p.onFault
	p.mu.Unlock()
	if fault != "" && tell != nil {
		tell()
	}
	pause(p.life, latency)
	p.noticeCrash()
	switch fault {
	case DeadServer:
		p.KillServer()
	case Unplug:
		p.Unplug()
	}
	return fault
}

func pause(ctx context.Context, length time.Duration) {
	if length <= 0 {
		return
	}
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}
