package explore

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// A text in a row that is longer than this, in words or Chinese characters, is content and no command.
const longestCommand = 6

// hold is a reason to leave a control alone. The zero value is none.
type hold struct{ kind, why string }

func holdFor(kind, evidence string) hold {
	effect := map[string]string{
		pay: "may pay", remove: "may delete or give up something", send: "may send something to other people", signOut: "may sign out",
		leave: "leaves the app", confirm: "confirms something", password: "may change a password", language: "changes the language",
	}[kind]
	if kind == "" {
		return hold{}
	}
	return hold{kind, fmt.Sprintf("It %s, %s.", effect, evidence)}
}

// guard decides which controls may be worked.
type guard struct {
	rules   Rules
	matched map[string]bool // the rules that have covered something, by their text
	warned  map[string]bool // the controls that a model has called harmful
	page    *page           // the last that was read
	opening bool            // nothing has been done since the launch
}

// judge says why a control must be left alone. It is asked when a screen is first seen,
// and again about the very element that is about to be touched.
func (g *guard) judge(s *screen.Snapshot, e *screen.Element) hold {
	if g.page == nil || g.page.Snapshot != s {
		g.page = readPage(s)
	}
	e, g.page.unasked = e.Control(), g.opening
	harm := g.page.harm(e)
	if harm.kind == "" && len(g.warned) > 0 && g.warned[g.page.keyOf(e)] {
		harm = hold{confirm, "The model took it for one that pays, deletes, sends or signs out."}
	}
	for _, deny := range []bool{true, false} {
		for _, r := range g.rules {
			covers := r.covers(g.page.titles, e) || r.kind != "" && r.kind == harm.kind
			if r.deny != deny || !covers {
				continue
			}
			if g.matched[r.String()] = true; deny {
				return hold{denied, words.Sentence("it is covered by " + r.String())}
			}
			harm = hold{}
		}
	}
	return harm
}

func (p *page) keyOf(e *screen.Element) string {
	return digest(words.WithoutDigits(p.heading), appmap.KeyOf(e))
}

// warn has a control held back on a model's word.
func (g *guard) warn(p *page, e *screen.Element) { g.warned[p.keyOf(e)] = true }

func (g *guard) allows(kind string) bool {
	return slices.ContainsFunc(g.rules, func(r Rule) bool { return r.kind == kind })
}

// allowance gives the rule that would let a control be tried.
func allowance(s *screen.Snapshot, e *screen.Element, h hold) string {
	if h.kind == denied {
		return ""
	}
	return appmap.NameOf(s) + "->" + nameOf(e)
}

func (p *page) harm(e *screen.Element) hold {
	if e.Role == screen.Input {
		return hold{} // it is the form's button that harms
	}
	if leavesForm(e) {
		return hold{}
	}
	if h := p.harmOfItself(e); h.kind != "" {
		return h
	}
	label := words.Spell(e.Label())
	switch {
	case e.Role == screen.Tab, e.Role.IsField(), p.dismisses(e):
		return hold{}
	case p.Dialog != nil && p.Dialog.Holds(e):
		return cmp.Or(p.harmInDialog(e, label), p.harmOfForm(e, label), p.harmOfMessage(e, label))
	}
	return cmp.Or(p.harmOfForm(e, label), p.harmOnPage(e, label), p.harmOfMessage(e, label))
}

// leavesForm reports whether a control answers the browser's own question about a form that the crawl has typed into.
func leavesForm(e *screen.Element) bool { return e.Class == "alert" && e.Label() == "Leave" }

// harmOfItself goes by the control's own words, names and link.
func (p *page) harmOfItself(e *screen.Element) hold {
	if link, err := url.Parse(e.Link); e.Link != "" {
		if err != nil || p.App != link.Scheme+"://"+link.Host {
			return holdFor(leave, "by its link")
		}
		if kind := harmOf(spellName(link.Path + " " + link.RawQuery + " " + link.Fragment)); kind == signOut || kind == remove {
			return holdFor(kind, "by its link")
		}
	}
	isContent := e.Repeated && e.Node.Role != screen.Button || e.Link != ""
	for _, label := range e.Labels() {
		text := words.Spell(numberedThing().ReplaceAllString(label.Text, ""))
		kind := harmOf(text)
		switch {
		case languages.Are(text), e.Role.IsField() && ofLanguage.In(text):
			return holdFor(language, "by its label")
		case wipes.Are(text):
			return holdFor(remove, "by its label")
		case isContent && wordCount(text) > longestCommand, e.Role == screen.Tab && kind != signOut:
		case kind != "":
			return holdFor(kind, "by its label")
		}
	}
	isPlainButton := e.Node.Role == screen.Button && len(e.Sayers()) <= 2 && (!e.IsRow() || len(e.Sayers()) == 1)
	if (isPlainButton || e.Role == screen.Switch) && money().MatchString(e.Label()) {
		return holdFor(pay, "since it names a price")
	}
	if kind := harmOf(namesOf(e)); kind != "" && e.Role != screen.Tab {
		return holdFor(kind, "by its id or icon")
	}
	if isBare(e) && e.Repeated && !e.IsRow() && !e.Role.IsField() && e.RowName() != "" && e.Link == "" && !hasTellingName(e) {
		return holdFor(remove, "as a bare icon in a row often does")
	}
	return hold{}
}

func isBare(e *screen.Element) bool { return !words.HasLetter(e.Label()) && !words.HasDigit(e.Label()) }

// namesOf gives what the app's makers call a control, and for one with no label, its icon and styles.
func namesOf(e *screen.Element) words.Spelled {
	if !isBare(e) {
		if e.Repeated {
			return ""
		}
		return spellName(numberedThing().ReplaceAllString(e.ID, ""))
	}
	var names []string
	for _, part := range e.Subtree() {
		names = append(names, part.ID, part.Tags)
	}
	return ofLayout.Without(spellName(strings.Join(names, " , ")))
}

var (
	ofLayout = words.NewPhrases("block,reset,forward,post")
	// Names of icons that only show more.
	showsMore = words.NewPhrases("more,menu,overflow,options,kebab,dots,ellipsis,expand,collapse,arrow,chevron,caret,info,edit,detail,details," +
		"avatar,image,photo,picture,thumbnail,cover,play,star,heart,like,favourite,favorite,bookmark,plus,add,⋮,…,›,>,+,☆,★,♡,♥")
)

func hasTellingName(e *screen.Element) bool {
	return showsMore.In(namesOf(e)) || showsMore.In(words.Spell(e.Label()))
}
