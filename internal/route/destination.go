package route

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

var (
	goingForm = sync.OnceValue(func() *regexp.Regexp {
		const (
			english = `(?:(?:go|get|head|navigate|switch|return|move|browse)(?: back| over)? (?:to|into)|open(?: up)?|visit) `
			chinese = `(?:进入到?|打开|前往|跳转[到至]?|切换[到至]|导航[到至]|转到|来到|去到|回到|返回到?|访问|去) ?`
		)
		return regexp.MustCompile(`(?i)^(?:please,? |请 ?)?(?:(?:then|now|next),? |然后|再)?(?:` + english + `|` + chinese + `)(.+?)(?:, please)? ?[.。．!！]?$`)
	})
	ornaments   = words.Regexp(`(?i)^(?:the )?["'“‘「]?(.+?)["'”’」]? ?( screen| page| tab| section|页面|界面|标签页|页)?$`)
	variantMark = words.Regexp(` \(\d+\)$|: .*$`)
)

// namesIn gives what a sentence such as "Go to the Settings page" may call a screen, the most
// literal first. One with a variable has none, since its entry in a lock would serve every value.
func namesIn(sentence string) []string {
	form := goingForm().FindStringSubmatch(words.Tidy(sentence))
	if form == nil || strings.Contains(sentence, "${") {
		return nil
	}
	names := []string{form[1]}
	if parts := ornaments().FindStringSubmatch(form[1]); parts != nil {
		names = append(names, parts[1]+parts[2], parts[1])
	}
	return slices.Compact(names)
}

// titleOf gives a screen's name less what tells it from others with its title.
func titleOf(s *appmap.Screen) string {
	if s.NamedBy != appmap.ByTitle {
		return s.Name
	}
	return variantMark().ReplaceAllString(s.Name, "")
}

// destination is the screens that a name may mean.
type destination struct {
	name    string
	screens []*appmap.Screen
}

// destinationOf goes by the screens' names, then their aliases, then the controls that lead
// to them, and only then by synonyms.
func (a *Atlas) destinationOf(g *appmap.Graph, sentence string) destination {
	names := namesIn(sentence)
	for _, name := range slices.Clone(names) {
		names = append(names, a.Finder.SynonymsOf(name)...)
	}
	for _, name := range names {
		for _, find := range []func(*appmap.Graph, string) []*appmap.Screen{Called, ledToBy} {
			if screens := find(g, name); len(screens) > 0 {
				return destination{name, screens}
			}
		}
	}
	return destination{}
}

// Called gives the screens with a name or title, such as the empty cart and the full one, or
// when there is none, those with such an alias.
func Called(g *appmap.Graph, name string) []*appmap.Screen {
	titled := slices.DeleteFunc(slices.Clone(g.Screens), func(s *appmap.Screen) bool {
		return !words.Same(s.Name, name) && !words.Same(titleOf(s), name)
	})
	if len(titled) > 0 {
		return titled
	}
	return g.Named(name)
}

func ledToBy(g *appmap.Graph, label string) (screens []*appmap.Screen) {
	for _, r := range g.Routes {
		if to := g.Screen(r.To); words.Same(labelOf(g, r), label) && !slices.Contains(screens, to) {
			screens = append(screens, to)
		}
	}
	return screens
}

// labelOf gives the label of the control that a route ends with, or "".
func labelOf(g *appmap.Graph, r appmap.Route) string {
	for _, c := range g.Screen(r.From).Controls {
		if c.Key == r.Control {
			return c.Label
		}
	}
	return ""
}

// titles gives those of its screens, each once. More than one is a tie.
func (d destination) titles() (titles []string) {
	for _, s := range d.screens {
		if title := titleOf(s); !slices.ContainsFunc(titles, func(known string) bool { return words.Same(known, title) }) {
			titles = append(titles, title)
		}
	}
	return titles
}

var changesData = words.NewPhrases("add,save,apply,create,follow,unfollow,like,join,leave,subscribe,claim,redeem,accept,agree,decline,submit,confirm," +
	"reorder,mark,move,clear,reset,enable,disable,加入,添加,保存,应用,创建,关注,点赞,收藏,订阅,领取,兑换,接受,同意,拒绝,提交,确认,确定,清空,重置")

// onlyLeads reports whether a route does nothing but lead somewhere. "Add address" does,
// when it leads to a screen of that name, and "Add to cart" does not.
func onlyLeads(g *appmap.Graph, r appmap.Route) bool {
	acts := func(label string) bool {
		return changesData.Start(words.Spell(label)) && !words.Within(titleOf(g.Screen(r.To)), label)
	}
	return !acts(labelOf(g, r)) && !slices.ContainsFunc(r.Steps, func(step flow.Step) bool {
		switch step.Action {
		case flow.Tap:
			return acts(step.Target.Description) || acts(step.Target.Label) || step.Target.Point != ""
		case flow.Scroll, flow.ScrollTo, flow.Back:
			return false
		}
		return true
	})
}

// walkable gives a copy of a map with only the routes that may be taken unasked.
func walkable(g *appmap.Graph) *appmap.Graph {
	routes := slices.DeleteFunc(slices.Clone(g.Routes), func(r appmap.Route) bool { return !onlyLeads(g, r) })
	return &appmap.Graph{App: g.App, Screens: slices.Clone(g.Screens), Routes: routes, Hazards: g.Hazards}
}
