package export

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
)

// reach takes the first heading among marks as the name of the present screen, unless its own is among them.
func (c *compiler) reach(marks []lock.Mark) {
	var headings []string
	for _, m := range marks {
		if m.Type == screen.Heading && c.isPlain(m.Label) {
			headings = append(headings, m.Label)
		}
	}
	if len(headings) > 0 && !slices.Contains(headings, c.page) {
		c.page = headings[0]
	}
}

// currentPage is named by its heading or, where that gives no name for a file, by its flow.
func (c *compiler) currentPage() *Page {
	name := fileName(c.page)
	if len(name) == 0 {
		name = orElse(fileName(stem(c.flow)), "main")
	}
	key := name.Snake()
	if c.pages[key] == nil {
		page := &Page{Name: c.taken.take(name, "page")}
		c.pages[key], c.members[page], c.suite.Pages = page, names{}, append(c.suite.Pages, page)
	}
	return c.pages[key]
}

// wording is shared by the few elements that may be the same one.
type wording struct {
	page  *Page
	words string
}

// element gives the element of the present page that a step's target stands for.
func (c *compiler) element(target flow.Target, known record, op string) (*Element, error) {
	locators, err := c.locators(target, known, op)
	if err != nil {
		return nil, err
	}
	page := c.currentPage()
	key := wording{page, wordsOf(locators[len(locators)-1])}
	if i := slices.IndexFunc(c.elements[key], func(e *Element) bool { return reflect.DeepEqual(e.Locators, locators) }); i >= 0 {
		return c.elements[key][i], nil
	}
	noun := "text"
	if known.Element != nil && slices.Contains(flow.Types, string(known.Element.Type)) {
		noun = string(known.Element.Type)
	} else if spec, _ := flow.Spec(flow.Action(op)); spec.Kind == flow.Acts {
		noun = "control"
	}
	title := cmp.Or(target.Description, target.String())
	if target == (flow.Target{Label: target.Label}) {
		title = target.Label
	}
	e := &Element{Page: page, Title: c.vault.mask(title), Locators: locators}
	e.Name = c.members[page].take(orElse(memberName(key.words), "the"), noun)
	page.Elements, c.elements[key] = append(page.Elements, e), append(c.elements[key], e)
	return e, nil
}

// wordsOf gives what a locator says of its element and of the place where that is.
func wordsOf(locator Locator) string {
	var parts []string
	for _, criterion := range locator {
		switch key := criterion.Key[0]; {
		case key == "kind" || key == "value":
		case criterion.Type == "anchor":
			parts = append([]string{wordsOf(criterion.Anchor[0])}, parts...)
		default:
			parts = append(parts, criterion.Text.String())
		}
	}
	return strings.Join(parts, " ")
}
