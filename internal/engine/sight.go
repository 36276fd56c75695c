package engine

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/align"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/sight"
	"github.com/artemis/artemis/internal/words"
)

// A drawing that fills this much of the screen, in percent, may hold what the tree lacks.
const leastBlindShare = 8

// seen is the screen with the words that were read off its drawings.
type seen struct {
	snapshot *screen.Snapshot
	picture  []byte
}

// reading is the last result of OCR, kept while the picture stays the same.
type reading struct {
	picture  []byte
	language sight.Language
	lines    map[screen.Rect][]sight.Line
	err      error
}

// blindParts gives the visible surfaces whose content the tree cannot see.
func blindParts(s *screen.Snapshot) []*screen.Element {
	return slices.DeleteFunc(slices.Clone(s.Listed()), func(e *screen.Element) bool {
		return !e.Traits.Has(screen.Drawn) || screen.Area(e.Shown)*100 < screen.Area(s.Bounds())*leastBlindShare
	})
}

func (e *Engine) picture(ctx context.Context) []byte {
	ctx, cancel := context.WithTimeout(ctx, pictureTime)
	defer cancel()
	picture, _ := e.device.Screenshot(ctx) // with no picture, sight finds nothing
	return picture
}

// bySight gives the screen with the words on its drawings as text, or nil when it has no
// drawing, or when the target asks for a state, which words alone cannot show.
func (a *attempt) bySight(s *screen.Snapshot, target flow.Target) *screen.Snapshot {
	parts, names := blindParts(s), locate.Names(target)
	if len(parts) == 0 || len(names) == 0 || target.HasStates() {
		return nil
	}
	picture, language := a.picture(a.ctx), sight.LanguageOf(strings.Join(names, " "))
	if picture == nil {
		return nil
	}
	if !bytes.Equal(picture, a.ocr.picture) || language != a.ocr.language {
		a.ocr = reading{picture: picture, language: language, lines: map[screen.Rect][]sight.Line{}}
		a.calls.add("read the drawing by sight")
	}
	drawn := map[*screen.Node][]*screen.Node{}
	for _, part := range parts {
		lines, known := a.ocr.lines[part.Shown]
		if !known && a.ocr.err == nil {
			lines, a.ocr.err = sight.Read(a.ctx, picture, part.Shown, s.Size, language)
			a.ocr.lines[part.Shown] = lines
		}
		for _, line := range lines {
			// Words that the tree has in the same place lie over the drawing, not in it.
			inTree := slices.ContainsFunc(s.Sayers(), func(e *screen.Element) bool { return e.Text != "" && e.Visible() && e.Shown.Overlaps(line.Bounds) })
			if !inTree {
				drawn[part.Node] = append(drawn[part.Node], &screen.Node{Class: "sight", Text: line.Text, Bounds: line.Bounds, Layer: part.Layer})
			}
		}
	}
	if a.ocr.err != nil {
		return nil
	}
	tree := *s.Tree
	tree.Roots = graft(tree.Roots, drawn)
	sighted := screen.New(&tree)
	a.camera.concealPlaces(a.camera.secretPlaces(sighted))
	return sighted
}

func graft(nodes []*screen.Node, extra map[*screen.Node][]*screen.Node) []*screen.Node {
	copies := make([]*screen.Node, len(nodes))
	for i, node := range nodes {
		copies[i] = new(*node)
		if copies[i].Children = append(graft(node.Children, extra), extra[node]...); extra[node] != nil {
			copies[i].Traits &^= screen.Clickable // it is its words that a person touches
		}
	}
	return copies
}

func (f *search) findBySight(s *screen.Snapshot, target flow.Target, purpose locate.Purpose) (locate.Match, bool) {
	if purpose != locate.Touch && purpose != locate.Read {
		return locate.Match{}, false
	}
	sighted := f.bySight(s, target)
	if sighted == nil {
		return locate.Match{}, false
	}
	m, found := f.finder.Find(sighted, target, purpose).One()
	if !found || m.Aim.Class != "sight" || m.Sight() != screen.Visible {
		return m, false
	}
	if conflict := f.finder.Hidden(s, target); conflict != nil {
		f.calls.add("sight shows " + locate.Name(target) + ", but the tree has it as " + conflict.Sight.String() + ", and the tree wins")
		return m, false
	}
	f.seen = seen{sighted, f.ocr.picture}
	return locate.Match{Element: m.Aim, Aim: m.Aim}, true
}

// guardSeen is guard for words on a drawing, which are still if a new picture has them the same.
func (f *search) guardSeen(m locate.Match, name string) (screen.Point, error) {
	s := f.seen.snapshot
	points, blocker := s.Reach(m.Aim)
	if len(points) == 0 {
		return screen.Point{}, waiting(name+" to be in reach", func() *failure { return failed("%s is covered by %s.", name, locate.Blocker(s, blocker)) })
	}
	if moved, err := sight.Differs(f.seen.picture, f.picture(f.ctx), m.Aim.Bounds, s.Size); moved || err != nil {
		return screen.Point{}, waitingf(name+" to be still", "%s does not stop moving.", name)
	}
	at, err := f.confirmHit(s, m, points, name)
	if err == nil {
		f.note("Found %s by sight.", name)
	}
	return at, err
}

// seesNoneDrawn extends an absence to the drawings, where the tree proves nothing.
func (a *attempt) seesNoneDrawn(s *screen.Snapshot, target flow.Target) error {
	name := locate.Name(target)
	sighted := a.bySight(s, target)
	if sighted == nil {
		if parts := blindParts(s); len(parts) > 0 && len(locate.Names(target)) > 0 && screen.Area(parts[0].Shown)*2 > screen.Area(s.Bounds()) {
			return a.withSightAdvice(waiting("a look at the drawing", func() *failure {
				return unjudged("Most of the screen is drawn and could not be read, so the absence of %s is not proven.", name)
			}))
		}
		return nil
	}
	sighted.Passing = nil
	if sighting, there := a.finder.Trace(sighted, target); there {
		return a.unlessOptional(s, waitingf(name+" to go", "%s is drawn on the screen, in the %s.", name, sighting))
	}
	return nil
}

// withSightAdvice says what kept sight from helping, such as a missing program.
func (a *attempt) withSightAdvice(err error) error {
	if a.ocr.err == nil || errors.Is(a.ocr.err, context.Canceled) {
		return err
	}
	return withDetail(err, "Part of the screen is drawn, and could not be read. "+words.Sentence(a.ocr.err.Error()))
}

// pictureChanged reports whether a drawing looks other than before the last action.
func (e *Engine) pictureChanged() bool {
	if len(e.past) == 0 || e.last.before == nil || e.past[len(e.past)-1].shot == nil {
		return false
	}
	parts := blindParts(e.last.before)
	if len(parts) == 0 {
		return false
	}
	before, now := e.past[len(e.past)-1].shot.bytes(), e.picture(e.camera.ctx)
	return slices.ContainsFunc(parts, func(part *screen.Element) bool {
		differs, err := sight.Differs(before, now, part.Shown, e.last.before.Size)
		return differs && err == nil
	})
}

// looksOther compares the pictures of an element that is in the same place as it was.
func (a *attempt) looksOther(then moment, was, is *screen.Element) bool {
	if then.shot == nil || was.Shown != is.Shown {
		return false
	}
	differs, err := sight.Differs(then.shot.bytes(), a.picture(a.ctx), is.Shown, then.snapshot.Size)
	return differs && err == nil
}

func (a *attempt) looksBlank() bool {
	blank, err := sight.IsBlank(a.picture(a.ctx))
	return blank || err != nil
}

// pictureOf gives the hash of how a bare icon looks, by which it can be known under another id.
func (a *attempt) pictureOf(e *screen.Element) string {
	if e.Label() != "" || !e.IsControl() || e.Role.IsField() || !e.Visible() {
		return ""
	}
	hash, _ := sight.Hash(a.picture(a.ctx), e.Shown, a.now.Size) // with no hash, it heals by the tree alone
	return hash
}

// matchPicture picks, among the elements that alignment left unclaimed, the bare icon that looks as the recorded one did.
func (a *attempt) matchPicture(s *screen.Snapshot, recorded *lock.Entry, refused align.Match, eligible func(*screen.Element) bool) align.Match {
	icons := slices.DeleteFunc(slices.Clone(refused.Near), func(e *screen.Element) bool {
		row, _ := a.veil.Within(e)
		return e.Label() != "" || !e.Visible() || !eligible(e) || row != recorded.Element.Row
	})
	if recorded.Picture == "" || recorded.Element.Risky || len(icons) == 0 || time.Until(a.deadline) < 0 {
		return refused
	}
	places := make([]screen.Rect, len(icons))
	for i, icon := range icons {
		places[i] = icon.Shown
	}
	i, found := sight.Locate(a.picture(a.ctx), s.Size, recorded.Picture, places)
	if !found {
		return refused
	}
	return align.Match{Element: icons[i], Band: align.Likely, Confidence: 0.7, Why: "It looks the same as the recorded icon."}
}
