package explore

import (
	"hash/fnv"
	"strconv"
	"strings"
)

const (
	// Rows of data are left once this many in a row have turned up nothing, and entries of a menu after these.
	mostBarrenRows, mostBarrenEntries = 8, 40
	mostScrolls                       = 12
	// A move that does something is made up to this often in one launch, since some faults need a repeat.
	mostRuns = 5
	// After this many tries in an area, none of which led to a new one, its moves are worth half, and never less than this.
	triesInArea, leastFreshness = 12, 0.05
	// Up to so many controls that are built alike make the first try of one worth more, since it speaks for all.
	longestPromise = 8
)

func isTab(twin string) bool  { return strings.HasPrefix(twin, "tab ") }
func isSure(twin string) bool { return isTab(twin) || strings.HasPrefix(twin, "link ") }

// worth is the chance, roughly, that a move shows something new. All that is untried comes
// before any repeat, unless it is much further away.
func (c *crawler) worth(v *view, index, distance int) float64 {
	m := c.Moves[index]
	switch {
	case m.Barred, m.Faulty:
		return 0
	case c.seeking && (m.Tries > 0 && m.Kind != scrolling || m.Kind == toggling || m.Kind == fillingIn || m.Kind == showing || m.Kind == pressing):
		return 0
	case m.Kind == scrolling:
		if c.hasEnded(v, index) || m.Tries >= mostScrolls {
			return 0
		}
		return m.Worth / float64(1+m.Tries/2)
	case m.Kind == showing:
		return c.worthOfShowing(m)
	case m.Tries > 0:
		return max(c.worthOfRepeat(m, index, distance), c.worthWhenFlipped(m))
	case c.seeking && (m.Kind == goingBack || m.Kind == closing):
		return 0.3 * c.nearness(m)
	}
	return m.Worth * c.likeness(m) * c.novelty(m) * c.nearness(m) * c.freshness(c.Places[m.Place])
}

// freshness lowers the moves of a place where little has turned up of late. An area that only
// ever unfolds further, as a reference or a calendar does, would otherwise take the whole budget.
func (c *crawler) freshness(p *place) float64 {
	spent := float64(c.Places[p.Area].Spent) / triesInArea
	return max(1/(1+spent*spent), leastFreshness) / p.staleness()
}

// staleness is 1 for a place whose last try turned something up, and grows with each that has not.
func (p *place) staleness() float64 { return 1 + float64(p.Barren)/8 }

// likeness lowers a move whose like have turned up nothing.
func (c *crawler) likeness(m *move) float64 {
	g := c.group(m.Group)
	var share float64
	switch {
	case m.Data && g.Barren >= mostBarrenRows, g.Barren >= mostBarrenEntries:
		return 0
	case m.Data && g.Tries > 0 && (g.Found < 2 || g.Found > 6):
		share = 0.3 / float64(1+3*g.Barren*g.Barren)
	case m.Data:
		share = 1 / float64(1+g.Barren*g.Barren)
	default:
		share = 1 / (1 + float64(g.Barren*g.Barren)/3)
	}
	if style := c.Groups[m.Style]; style != nil && g.Tries == 0 {
		share *= min(1, float64(2*style.Found+2)/float64(style.Tries+1))
	}
	if sort := c.Groups[m.Sort]; sort != nil && g.Found == 0 {
		promise := 1 + float64(min(g.Size-g.Tries, longestPromise)-1)/4
		share *= min(1, promise*float64(sort.Found+3)/float64(sort.Tries+3))
	}
	if family := c.Groups[m.Family]; family != nil {
		share = min(share, 0.2/float64(1+3*family.Barren))
	}
	if echo := c.Groups[m.Echo]; echo != nil {
		share = min(share, 0.1/float64(echo.Tries))
	}
	return max(share, 0.01)
}

// novelty lowers a move whose twin has been tried on another place.
func (c *crawler) novelty(m *move) float64 {
	switch t := c.Twins[m.Twin]; {
	case t == nil, t.Fickle:
		return 1
	case isSure(m.Twin), t.Times >= 3:
		return 0
	case c.placeOf(t.To) == m.Place:
		return 0.7 // it may be the Next of a form with several pages
	}
	return 0.04
}

func (c *crawler) worthOfShowing(m *move) float64 {
	for _, item := range c.Held {
		if item.Key == m.Twin && item.Element.Locator == "" && m.Tries == 0 {
			return m.Worth
		}
	}
	return 0
}

// worthOfRepeat wants a run of them in one launch. A repeat at once must wait, lest it be a double tap.
func (c *crawler) worthOfRepeat(m *move, index, distance int) float64 {
	staysOn := m.To == nowhere || c.placeOf(m.To) == m.Place
	wanted, worth := 0, 0.0
	switch {
	case !m.Answered && m.Kind == tapping && m.Worth > 0.05 && !m.Data && c.group(m.Group).Barren <= 4:
		wanted, worth = 4, 0.006/c.Places[m.Place].staleness() // it may change only a picture
	case !m.Answered, m.Kind == goingBack, m.Kind == pressing, m.Kind == closing && !c.Places[m.Place].Look.InDialog:
	case m.Kind == toggling && c.group(m.Group).Barren <= mostBarrenRows:
		wanted, worth = 4, 0.004
	case m.Filling != sensibly, m.Kind == fillingIn && m.Worth < 0.05, m.Data && !m.Opened, c.Twins[m.Twin] != nil && c.Twins[m.Twin].Times > 1 && !m.Opened:
	case m.Kind == tapping && staysOn:
		wanted, worth = mostRuns, 0.012
	case m.Kind == fillingIn, m.Kind == tapping && c.Places[m.Place].Look.InDialog:
		wanted, worth = 4, 0.006
	case m.Opened:
		wanted, worth = 3, 0.002
	}
	if m.MostRuns >= wanted || m.Tries >= 2*wanted {
		return 0
	}
	if n := len(c.history); distance == 0 && n > 0 && c.history[n-1].move == index {
		worth *= 0.7
	}
	return worth * (1 + float64(m.Runs)/10)
}

// flips counts the switches that stand other than they did at the launch.
func (c *crawler) flips() (n int) {
	for _, m := range c.Moves {
		if m.Kind == toggling && m.Answered && !m.Data && m.Runs%2 == 1 {
			n++
		}
	}
	return n
}

// worthWhenFlipped has the switches flipped, and then each screen opened again, since some faults need a setting.
func (c *crawler) worthWhenFlipped(m *move) float64 {
	switch {
	case !m.Answered, m.Tries >= 2*mostRuns:
	case m.Kind == toggling && !m.Data && m.Runs%2 == 0 && c.group(m.Group).Barren <= mostBarrenRows:
		return 0.003
	case m.Opened && m.Kind == tapping && m.Flips < c.flipped:
		return 0.0005
	}
	return 0
}

// jitter breaks ties, in the same way for the same seed.
func (c *crawler) jitter(key string) float64 {
	hash := fnv.New32a()
	hash.Write([]byte(digest(strconv.FormatUint(c.options.Seed, 10), key)))
	return 1 + float64(hash.Sum32()%1000)/10000
}
