package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
	"github.com/artemis/artemis/internal/words"
)

// This many failed requests are a fault of the app and no longer bad luck.
const mostFailedRequests = 3

// health is the state of the implicit checks, which every case has without asking.
type health struct {
	acted          bool
	wasShaped      bool // under network:, requests are meant to fail
	unreported     *failure
	errors         []errorDialog
	failedRequests []string
	loading        []*screen.Element // signs that came after an action
	expected       []*screen.Element // signs that the flow checked for
}

// checkHealth fails on a crash, a hang or a run of failed requests. A thorough check may
// cost a round trip, and is for when a read has failed or the case is ending.
func (a *attempt) checkHealth(thorough bool) error {
	if fault := a.health.unreported; fault != nil {
		a.health.unreported = nil
		return fault
	}
	ctx, cancel := context.WithTimeout(a.ctx, max(a.timeout, shortestRead))
	defer cancel()
	events, err := a.device.Events(ctx, thorough)
	for _, event := range events {
		if fault := a.judgeEvent(event); fault != nil {
			fault.fatal = true
			return fault
		}
	}
	return err
}

func (a *attempt) judgeEvent(event device.Event) *failure {
	if allowed := a.allowed(event.Message); allowed != "" {
		a.note("Allowed by %q: %s", allowed, event.Message)
		return nil
	}
	stack := strings.Split(strings.TrimSpace(strings.TrimPrefix(event.Detail, event.Message)), "\n")
	stack = slices.DeleteFunc(stack[:min(len(stack), 8)], func(line string) bool { return line == "" })
	switch event.Kind {
	case device.Hang:
		return appFault("The app stopped responding: %s", event.Message).as(trace.Hang).with(stack...)
	case device.FailedRequest:
		if a.health.wasShaped {
			return nil
		}
		a.health.failedRequests = append(a.health.failedRequests, event.Message)
		if len(a.health.failedRequests) >= mostFailedRequests {
			return appFault("%d of the app's requests failed.", len(a.health.failedRequests)).as(trace.FailedRequests).with(a.health.failedRequests...)
		}
		a.calls.add("a request failed: " + event.Message)
		return nil
	case device.Exception:
		if !a.health.acted {
			a.calls.add("the app threw while it started: " + event.Message)
			return nil
		}
	}
	return appFault("The app crashed: %s", event.Message).as(trace.Crash).with(stack...)
}

// allowed gives the entry of the flow's allow list that lets an error through, or "".
func (a *attempt) allowed(message string) string {
	for _, text := range a.settings.Allow {
		if key := words.Key(text); key != "" && strings.Contains(words.Key(message), key) {
			return text
		}
	}
	return ""
}

func (h *health) noteLoading(signs []*screen.Element) { h.loading = append(h.loading, signs...) }

// excuse takes note of what a check saw, since a loading sign that is expected is no fault.
func (h *health) excuse(s *screen.Snapshot, seen *screen.Element) {
	h.excuseError(s, seen)
	if slices.ContainsFunc(seen.Subtree(), (*screen.Element).IsLoadingSign) {
		h.expected = append(h.expected, seen)
	}
}

func (h *health) excuses(signs []*screen.Element) bool {
	return !slices.ContainsFunc(signs, func(sign *screen.Element) bool {
		return !slices.ContainsFunc(h.expected, func(seen *screen.Element) bool { return screen.Gap(seen.Bounds, sign.Bounds) <= 2*sign.Bounds.Dy() })
	})
}

// Finish runs the implicit checks after the last step, once the app has finished with the last action.
func (e *Engine) Finish(ctx context.Context) Outcome {
	return e.attempt(ctx, Task{}, func(a *attempt) error {
		if a.health.acted {
			if err := a.await(a.whenFinished); err != nil {
				return err
			}
		}
		a.conclude()
		if fault := a.unexcusedError(); fault != nil {
			return fault
		}
		return a.checkHealth(true)
	})
}

// whenFinished gives nil once the app has finished with the last action and shows something for it.
func (a *attempt) whenFinished(s *screen.Snapshot) error {
	if err := a.whenLoaded(s); err != nil {
		return err
	}
	// A screen may have been left empty on purpose, as it was when the step was recorded.
	wentBlank := s.IsBlank() && a.last.before != nil && !a.last.before.IsBlank() && a.last.recorded != nil && !a.showsRecordedEffect(s)
	if wentBlank && a.looksBlank() && a.allowed("blank screen") == "" {
		return waiting("the screen to show something", func() *failure { return appFault("The screen went blank.").as(trace.WhiteScreen) })
	}
	return nil
}

// whenLoaded gives nil once nothing that an action set loading still is.
func (a *attempt) whenLoaded(s *screen.Snapshot) error {
	if err := a.whenRested(s, thorough); err != nil {
		return err
	}
	signs := slices.DeleteFunc(s.Loading(), func(sign *screen.Element) bool {
		isNew := a.last.before != nil && slices.Contains(a.last.newLoadingSigns(s), sign)
		return !isNew && !slices.ContainsFunc(a.health.loading, func(old *screen.Element) bool { return s.Twin(old) == sign })
	})
	if a.health.excuses(signs) {
		return nil
	}
	message := fmt.Sprintf("Endless loading: the %s was still there after %s.", signs[0], a.timeout.Round(100*time.Millisecond))
	if allowed := a.allowed(message); allowed != "" {
		a.note("Allowed by %q: the screen is still loading.", allowed)
		return nil
	}
	return waiting("loading to end", func() *failure {
		a.used(s, signs[0])
		return appFault("%s", message).as(trace.EndlessLoading)
	})
}
