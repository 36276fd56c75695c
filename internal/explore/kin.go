package explore

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/locate"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// builtWithin names what a control stands in: for one in a list, the list and its place in its row.
func builtWithin(e *screen.Element) (built []string) {
	for a := e; a.Parent != nil; a = a.Parent {
		if built = append(built, a.Parent.Class+words.WithoutDigits(a.Parent.ID)); !a.Repeated || a.IsRow() {
			break
		}
	}
	if e.Repeated && !locate.StableID(e.ID) || rowOf(e) != e && e.Repeated && !isData(e) && len(rowOf(e).Sayers()) > len(e.Sayers()) {
		built = append(built, words.WithoutDigits(e.ID))
	}
	return built
}

// twinOf gives what a control shares with the same one on other screens, as in a tab bar,
// and for a link also what it shares with those of its kind.
func twinOf(p *page, e *screen.Element) (twin, family string) {
	if link, err := url.Parse(e.Link); e.Link != "" && err == nil {
		route, _, _ := strings.Cut(link.Fragment, "?")
		return "link " + digest(link.Path, link.RawQuery, link.Fragment), "family " + digest(words.WithoutDigits(link.Path+"#"+route))
	}
	at := slices.Index(p.controls, e)
	for holder := range e.Ancestors() {
		first, end := at, at+1
		for first > 0 && holder.Holds(p.controls[first-1]) {
			first--
		}
		for end < len(p.controls) && holder.Holds(p.controls[end]) {
			end++
		}
		if end-first < 3 {
			continue
		}
		var keys []string
		for _, neighbour := range p.controls[first:min(end, first+neighboursInBlock)] {
			keys = append(keys, appmap.KeyOf(neighbour))
		}
		if e.Role == screen.Tab {
			return "tab " + digest(appmap.KeyOf(e), keys), ""
		}
		return digest(appmap.KeyOf(e), keys), ""
	}
	return "", ""
}

// echoOf gives what a link shares with its like under another project or user, or "".
func echoOf(e *screen.Element) string {
	link, err := url.Parse(e.Link)
	if e.Link == "" || err != nil {
		return ""
	}
	address := link.Path + link.Fragment
	return "echo " + digest(appmap.KeyOf(e), strings.Count(address, "/"), words.WithoutDigits(path.Base(address)))
}
