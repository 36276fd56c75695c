package engine

import (
	"slices"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// isOn checks a screen by its title, or else by its name in the map, which the lock then keeps.
func (a *attempt) isOn(s *screen.Snapshot, name string) error {
	isTitled := a.finder.OnScreen(s, name)
	var looks []string
	if !isTitled {
		looks = a.looksOf(s, name)
	}
	on := func(s *screen.Snapshot) bool {
		return a.finder.OnScreen(s, name) || len(looks) > 0 && slices.Contains(looks, lookOf(name, s.Fingerprint()))
	}
	if err := a.judge(s, on, waitingf("the screen "+name, "This is not the screen %q. %s", name, s.Summary())); err != nil || isTitled {
		return err
	}
	if a.task.Recorded == nil && a.healing == nil {
		a.calls.add("the map has this screen by that name")
		if a.out.Learned == nil {
			a.out.Learned = &lock.Entry{}
		}
		a.out.Learned.Mapped = looks
	}
	return nil
}

// looksOf asks the map only on a step's first run, so that a replay is judged alike on every
// machine. A question has no entry, and so goes by titles alone.
func (a *attempt) looksOf(s *screen.Snapshot, name string) (looks []string) {
	if recorded := a.task.Recorded; recorded != nil {
		return recorded.Mapped
	}
	if a.settings.Mapped == nil || a.isQuestion() {
		return nil
	}
	for _, fingerprint := range a.settings.Mapped(s, name) {
		looks = append(looks, lookOf(name, fingerprint))
	}
	slices.Sort(looks)
	return looks
}

// lookOf includes the name, since the values of a variable share an entry.
func lookOf(name, fingerprint string) string {
	return words.Digest(words.Key(name) + " " + fingerprint)
}
