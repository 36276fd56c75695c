package runner

import (
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// Entry gives what the lock has of a step on a platform or, failing that, on another. It may be nil.
func (b *Book) Entry(step *flow.Step, platform screen.Platform) (entry *lock.Entry, samePlatform bool) {
	if entry := b.recorded(b.slots[step], platform); entry != nil {
		return entry, true
	}
	return b.elsewhere(b.slots[step], platform), false
}

// Direct gives the part of a step that needs no model, which may be nil, and whether more is left.
func Direct(step flow.Step) (direct *flow.Step, hasSentences bool) {
	direct, requests := splitSentences(step)
	return direct, len(requests) > 0
}
