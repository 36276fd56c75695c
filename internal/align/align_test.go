package align

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
)

// page builds a screen from views with "|" between them, one to a line. A view is
// "[role:]label[#id[#alias]]", a button unless it says otherwise; "Pears>Edit" is a button in a row.
// The view with a "*" in front is returned as the one that is meant.
func page(views string) (s *screen.Snapshot, meant *screen.Element) {
	body := &screen.Node{Class: "body", Bounds: screen.Box(0, 0, 400, 800), Traits: screen.ScrollsY}
	var marked *screen.Node
	for i, view := range strings.Split(views, "|") {
		view, starred := strings.CutPrefix(strings.TrimSpace(view), "*")
		top := 20 + 50*i
		row, inner, inRow := strings.Cut(view, ">")
		n := node(cmp.Or(inner, view), screen.Box(200, top, 380, top+40))
		if starred {
			marked = n
		}
		if inRow {
			name := &screen.Node{Class: "span", Text: row, Bounds: screen.Box(10, top, 150, top+40)}
			n = &screen.Node{Class: "li", Role: screen.Row, Bounds: screen.Box(0, top, 400, top+40), Children: []*screen.Node{name, n}}
		}
		body.Children = append(body.Children, n)
	}
	s = screen.New(&screen.Tree{Platform: screen.Web, Size: body.Bounds.Max, Whole: true, Roots: []*screen.Node{body}})
	if i := slices.IndexFunc(s.Elements, func(e *screen.Element) bool { return e.Node == marked }); i >= 0 {
		meant = s.Elements[i]
	}
	return s, meant
}

func node(view string, bounds screen.Rect) *screen.Node {
	role, rest, found := strings.Cut(view, ":")
	if !found {
		role, rest = "button", view
	}
	label, id, _ := strings.Cut(rest, "#")
	id, alias, _ := strings.Cut(id, "#")
	n := &screen.Node{Class: role, Role: screen.Role(role), Text: label, ID: id, Alias: alias, Bounds: bounds}
	if n.Role.IsField() {
		n.Text, n.Caption = "", label
	}
	return n
}

// request records a target as a flow that names it by its label would, and passes it through a lock's text.
func request(t testing.TB, old *screen.Snapshot, target *screen.Element, now *screen.Snapshot) Request {
	t.Helper()
	veil := &lock.Veil{Secret: func(string) bool { return false }}
	veil.Written(target.Label())
	l := &lock.Lock{Steps: []*lock.Slot{{Entries: map[screen.Platform]*lock.Entry{screen.Web: veil.Record(old, target)}}}}
	text, err := l.Text()
	if err == nil {
		l, err = lock.Parse(text)
	}
	if err != nil {
		t.Fatal(err)
	}
	return Request{Recorded: l.Steps[0].Entries[screen.Web], Screen: now, Veil: veil}
}

func TestFind(t *testing.T) {
	for _, c := range []struct {
		name, old, now string
		band           Band
	}{
		{"a synonym, moved", "heading:Shop|*Sign in#login|Create account", "heading:Shop|Create account|*Log in#login", Sure},
		{"a synonym with no id", "heading:Basket|*Next", "heading:Basket|*Continue", Sure},
		{"label, id and role", "heading:Account|Orders#b1|*Help#b2|About#b3", "heading:Account|link:Orders#x7|*link:Help centre#x8|link:About#x9", Sure},
		{"a tab moves under positional ids", "首页#tab1|*我的#tab2|分类#tab3", "首页#tab1|分类#tab2|*个人中心#tab3", Sure},
		{"an unchanged label beats a similar id", "*Delete#del", "Delete all#delAll|*Delete#x1", Sure},
		{"an unchanged label beats the same id", "*Filters#more|Sort#sort", "Stories#more|*Filters#f|Sort#sort", Sure},
		{"an id in another style", "heading:Notes|*#btn_new_note|#btn_search", "heading:Notes|#searchButton|*#newNoteButton", Sure},
		{"a second id kept", "heading:Notes|#find|*#avatar#me|#info", "heading:Notes|*#person#me|#zoom", Sure},
		{"an icon gains a label", "heading:Notes|*#ic_search|#ic_share", "heading:Notes|*Search#find|#ic_share", Likely},
		{"the same id, an unrelated label", "heading:Shoes|*Filters#more", "heading:Shoes|*Stories#more", Likely},
		{"other words to the same end", "heading:Note|Cancel|*Done", "heading:Note|Cancel|*Save", Likely},
		{"words added", "heading:Bag|*Checkout|Help", "heading:Bag|*Checkout securely|Help", Likely},
		{"a qualifier dropped, the id kept", "*Classic editor#edit|Beta editor#beta|Help", "*Editor#edit|Help", Likely},
		{"the same, under numbered ids", "*Classic oak#c1|Classic ash#c2|Beta oak#b1", "*Oak#c1|Ash#c2", Likely},
		{"a count added", "*Inbox|Sent", "*Inbox (3)|Sent", Likely},
		{"a field renamed and moved", "input:Street#street|*input:City#city|Save", "*input:Town or city#town|input:Street#street|Save", Sure},
		{"a caption becomes a prompt", "*input:Email|input:Password", "*input:Enter your email address|input:Password", Sure},
		{"a checkbox becomes a switch", "*checkbox:Dark mode#dark|Save", "*switch:Dark theme#dark|Save", Likely},
		{"a form in Chinese", "heading:Address|input:Street#street|*input:City#city|Save#save", "heading:地址|input:街道#street|*input:城市#city|保存#save", Sure},
		{"unlisted Chinese, ids kept", "heading:Pet|input:Breed#breed|*input:Microchip#chip", "heading:宠物|*input:芯片#chip|input:品种#breed", Sure},
		{"unlisted Chinese, structure kept", "heading:Pet|Feed|*Groom|Walk", "heading:宠物|喂食|*梳毛|遛狗", Likely},
		{"a form in German", "input:Street#street|*input:City#city|Save#save", "input:Straße#street|*input:Ort#city|Speichern#save", Sure},
		{"relabelled in every row", "Apples>Edit#e0|*Pears>Edit#e1|Plums>Edit#e2", "Figs>Modify#e0|Plums>Modify#e1|*Pears>Modify#e2", Sure},
		{"a key among numbers", "1|*2|3|4", "4|3|*2|1", Sure},
		{"a text whose id changed", "heading:Cart|*text:Total 30.00#total|text:Tax 2.00#tax", "heading:Cart|*text:Total 30.00#sum|text:Tax 2.00#tax", Sure},

		{"removed", "heading:Draft|*Discard draft|Save draft", "heading:Draft|Save draft", Unsure},
		{"removed, with a synonym beside it", "*Next|Continue", "Continue", Unsure},
		{"removed, and its neighbour relabelled", "*Next#next|Skip#skip", "Continue#skip", Unsure},
		{"removed, under its own heading", "heading:Sign in|*Sign in", "heading:Sign in", Unsure},
		{"removed, under a title of plain text", "text:Sign in|*Sign in", "text:Sign in", Unsure},
		{"removed, and its positional id passed on", "Orders#b1|*Help#b2|About#b3", "Orders#b1|About#b2", Unsure},
		{"one of two alike removed", "*Edit|Edit", "Modify", Unsure},
		{"a qualifier dropped from its neighbour", "Classic editor#edit|*Beta editor#beta|Help", "Editor#edit|Help", Unsure},
		{"a scope dropped, the id kept", "*Mute all#mute|Help", "Mute#mute|Help", Unsure},
		{"two fit", "*Next", "Continue|Proceed", Unsure},
		{"the only one left", "*Orders|Menu", "Lookbook|Menu", Unsure},
		{"the only field left", "input:Street#street|*input:City#city|Save", "input:Street#street|input:Coupon code#coupon|Save", Unsure},
		{"a field with another purpose", "*input:Email#user|Save", "input:Phone#user|Save", Unsure},
		{"a narrower field", "*input:Name#name|Save", "input:Company name#name|Save", Unsure},
		{"a field becomes a heading", "*input:City#city", "heading:City#city", Unsure},
		{"a wider scope", "*Delete#del", "Delete all#del", Unsure},
		{"a narrower scope", "heading:Checkout|*Continue", "heading:Checkout|Continue as guest", Unsure},
		{"the opposite", "*Subscribe#action", "Unsubscribe#action", Unsure},
		{"the opposite, in Chinese", "heading:News|*Follow#action|Share#share", "heading:新闻|取消关注#action|分享#share", Unsure},
		{"harm, reworded", "*Delete#del|Cancel", "Remove#del|Cancel", Unsure},
		{"harm, by its new label", "*Continue#go|Cancel", "Pay now#go|Cancel", Unsure},
		{"harm, translated", "heading:Me|*Sign out#out|Help#help", "heading:我的|退出登录#out|帮助#help", Unsure},
		{"harm, by an icon's id", "heading:Note|*#ic_delete", "heading:Note|#ic_delete_note", Unsure},
		{"another row", "Apples>Edit#e0|*Pears>Edit#e1|Plums>Edit#e2", "Apples>Edit#e0|Peas>Edit#e1|Plums>Edit#e2", Unsure},
		{"another only row", "*Pears>Edit#edit", "Figs>Edit#edit", Unsure},
		{"another number", "*Plan 1#plan", "Plan 2#plan", Unsure},
		{"another icon", "heading:Notes|*#ic_search|Help#help", "heading:Notes|#ic_share|Help#help", Unsure},
		{"place alone", "heading:Notes|#|*#|#", "heading:Notes|#|#|#", Unsure},
		{"one label in another script", "heading:Pet|Feed|*Groom|Walk", "heading:Pet|Feed|领养|Walk", Unsure},
		{"translated, and one removed", "heading:Pet|Feed|*Groom|Walk", "heading:宠物|喂食|遛狗", Unsure},
		{"translated, and the last removed", "heading:Pet|Feed|Walk|*Groom", "heading:宠物|喂食|遛狗", Unsure},
	} {
		t.Run(c.name, func(t *testing.T) {
			old, target := page(c.old)
			now, want := page(c.now)
			m := Find(request(t, old, target, now))
			if m.Element != want || m.Band != c.band {
				t.Errorf("got %v, %s; want %v, %s: %s", m.Element, m.Band, want, c.band, m.Why)
			}
			if (m.Confidence >= 0.5) != (m.Band > Unsure) || (m.Confidence >= 0.8) != (m.Band == Sure) || !strings.HasSuffix(m.Why, ".") {
				t.Errorf("band %s has confidence %v and reason %q", m.Band, m.Confidence, m.Why)
			}
		})
	}
}

func TestEligible(t *testing.T) {
	inRow := func(name string) func(*screen.Element) bool {
		return func(e *screen.Element) bool { return e.RowName() == name }
	}
	old, target := page("Order 1041>Edit|*Order 1042>Edit|Order 1043>Edit")
	now, want := page("*Order 1042>Modify|Order 1043>Modify|Order 1041>Modify")
	r := request(t, old, target, now)
	if m := Find(r); m.Element != nil {
		t.Errorf("rows that differ only in digits were told apart by place: %s", m.Why)
	}
	r.Eligible = inRow("Order 1042")
	if m := Find(r); m.Element != want {
		t.Errorf("got %v, want the button in the named row: %s", m.Element, m.Why)
	}
	r.Eligible = inRow("Order 7")
	if m := Find(r); m.Element != nil || len(m.Near) > 0 {
		t.Errorf("got %v and %v, which are not eligible", m.Element, m.Near)
	}

	old, target = page("*Next|Help")
	now, want = page("Next|*Continue|Help")
	r = request(t, old, target, now)
	r.Eligible = func(e *screen.Element) bool { return e == want }
	if m := Find(r); m.Element != nil {
		t.Errorf("took %v while the target is still there", m.Element)
	}
}

func TestFarElementsAreClaimed(t *testing.T) {
	between := strings.Repeat("|link:Story", 40)
	old, target := page("*Next" + between + "|Continue")
	now, _ := page("Continue" + between)
	if m := Find(request(t, old, target, now)); m.Element != nil || len(m.Near) > 0 && m.Near[0].Label() == "Continue" {
		t.Errorf("got %v and %v, which the recorded screen already had", m.Element, m.Near)
	}
}

func TestHashedLabels(t *testing.T) {
	for _, c := range []struct {
		old, now string
		heals    bool
	}{
		{"*Pears>Follow#follow", "Pears>Follow#watch", true},
		{"*Pears>Follow#act", "Pears>Unfollow#act", false},
		{"*Pears>Erase pears#act", "Pears>Hide pears#act", false},
	} {
		old, target := page(c.old)
		now, _ := page(c.now)
		veil := &lock.Veil{Secret: func(string) bool { return false }}
		entry := veil.Record(old, target)
		if m := Find(Request{Recorded: entry, Screen: now, Veil: veil}); entry.Element.Label != "" || (m.Element != nil) != c.heals {
			t.Errorf("%s, kept as %v, to %s: got %v: %s", c.old, entry.Element, c.now, m.Element, m.Why)
		}
	}
}

func TestReasons(t *testing.T) {
	old, target := page("heading:Shop|*Sign in#login|Help")
	for views, want := range map[string]string{
		"heading:Shop|Log in#login|Help":  `Its meaning, id, type and place stayed; its label ("Sign in" to "Log in") changed.`,
		"heading:Shop|Sign up#login|Help": `The button "Sign up" was not taken: it has another meaning.`,
		"heading:Shop|Help":               `The button "Sign in" is gone, and nothing new on the screen could be it.`,
	} {
		if now, _ := page(views); Find(request(t, old, target, now)).Why != want {
			t.Errorf("got %q, want %q", Find(request(t, old, target, now)).Why, want)
		}
	}
	now, want := page("heading:Shop|Lookbook|*Sign in with Apple|Help")
	if near := Find(request(t, old, target, now)).Near; len(near) != 2 || near[0] != want {
		t.Errorf("near misses are %v, want the two new buttons with %v first", near, want)
	}
	if m := Find(Request{Recorded: &lock.Entry{}, Screen: now}); m.Element != nil || m.Why == "" {
		t.Errorf("with nothing recorded, got %+v", m)
	}
}

func TestLikeAcrossPlatforms(t *testing.T) {
	android := screentest.Android(t, `
		LinearLayout 0,100,400,60 clickable #row
		  TextView 10,105,200,25 "Language Settings" #title
		  TextView 10,130,200,25 "English" #summary
		LinearLayout 0,160,400,60 clickable #row
		  TextView 10,165,200,25 "Storage" #title
		  TextView 10,190,200,25 "Half full" #summary`)
	ios := screentest.IOS(t, `
		Cell 0,200,400,44
		  StaticText 16,210,200,24 "Storage"
		Cell 0,244,400,44
		  StaticText 16,254,200,24 "Language"`)
	m, err := Like(android, screen.Box(10, 105, 210, 130), ios)
	if err != nil || m.Element == nil || m.Element.Bounds != screen.Box(16, 254, 216, 278) {
		t.Errorf("got %v, %v: %s", m.Element, err, m.Why)
	}
	if _, err := Like(android, screen.Box(1, 2, 3, 4), ios); err == nil || !strings.Contains(err.Error(), "[1,2][3,4]") {
		t.Errorf("bounds that nothing has gave %v", err)
	}
}

// word makes a distinct word of a number.
func word(n int) string {
	return "w" + strings.Map(func(r rune) rune { return r - '0' + 'j' }, fmt.Sprint(n))
}

func BenchmarkFind500Nodes(b *testing.B) {
	build := func(view func(i int) string) (*screen.Snapshot, *screen.Element) {
		views := make([]string, 499)
		for i := range views {
			views[i] = view(i)
		}
		views[250] = "*" + views[250]
		return page(strings.Join(views, "|"))
	}
	old, target := build(func(i int) string { return "Open the " + word(i) + "#item_" + word(i) })
	for name, view := range map[string]func(int) string{
		"new ids":    func(i int) string { return "Open the " + word(i) + "#view_" + word(i+1000) },
		"translated": func(i int) string { return "打开" + string('一'+rune(i)) + "#item_" + word(i) },
	} {
		b.Run(name, func(b *testing.B) {
			now, want := build(view)
			r := request(b, old, target, now)
			for b.Loop() {
				if m := Find(r); m.Element != want {
					b.Fatal(m.Why)
				}
			}
		})
	}
}
