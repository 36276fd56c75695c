package locate

import (
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
)

// MovedOn reports whether the target of an element that someone picked on the screen shown
// may mean another element now.
func MovedOn(shown, now *screen.Snapshot, picked *screen.Element, target flow.Target) bool {
	if now.Fingerprint() != shown.Fingerprint() {
		return true
	}
	match, one := Finder{}.Find(now, target, Touch).One()
	return one && (match.Element.Label() != picked.Label() || match.Element.RowName() != picked.RowName())
}
