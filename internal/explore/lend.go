package explore

import "github.com/artemis/artemis/internal/screen"

// Veto says why a crawl with these rules would leave a control alone, or gives "".
func (r Rules) Veto(s *screen.Snapshot, e *screen.Element) string {
	g := guard{rules: r, matched: map[string]bool{}}
	return g.judge(s, e).why
}

// IsData reports whether a control is a row of data, and not an entry of a menu.
func IsData(e *screen.Element) bool { return e.Repeated && isData(e) }
