package explore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

var fillers = words.NewPhrases("a,an,the,to,from,get,go,open,reach,find,of,and,my,in,on,page,screen,的,到,从,去,页,面,打,开,进,入")

// keywords gives the words of a text that carry its meaning.
func keywords(text string) []string {
	return slices.DeleteFunc(words.Split(text), func(word string) bool { return !words.HasLetter(word) || fillers.Are(words.Spell(word)) })
}

// destination is the part of a goal that says where to end.
func destination(goal string) string {
	for _, to := range []string{" to ", "到"} {
		if at := strings.LastIndex(goal, to); at >= 0 {
			goal = goal[at+len(to):]
		}
	}
	return goal
}

// sharedWith gives how many of the words a text has, a plural or a past tense aside.
func sharedWith(text string, wanted []string) (shared int) {
	stem := func(word string) string { return strings.TrimRight(word, "eds") }
	has := keywords(text)
	for _, word := range wanted {
		if slices.ContainsFunc(has, func(other string) bool { return stem(other) == stem(word) }) {
			shared++
		}
	}
	return shared
}

// interest raises a control that shares words with the goal.
func (c *crawler) interest(name string) float64 {
	wanted := keywords(destination(c.options.Goal))
	if len(wanted) == 0 {
		return 1
	}
	return 1 + 8*float64(sharedWith(name, wanted))/float64(len(wanted))
}

// checkGoal takes a screen for the goal when its title has all the words of that.
func (c *crawler) checkGoal(where *place) {
	wanted := keywords(destination(c.options.Goal))
	if c.arrived == "" && !c.seeking && len(wanted) > 0 && slices.ContainsFunc(c.page.titles, func(title string) bool {
		return sharedWith(title, wanted) == len(wanted) && len(keywords(title)) <= len(wanted)+1
	}) {
		c.arrived = fmt.Sprintf("The screen %q is titled as the goal is.", where.Name)
	}
}
