package screen_test

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen"
)

func TestCompare(t *testing.T) {
	const page = `
heading 20,20,200,40 "Settings"
switch 20,100,200,40 "Sync"
input 20,160,200,40 hint="Name" value="Ada"
button 20,900,200,40 clickable "Save"`
	for name, c := range map[string]struct{ from, to, came, went string }{
		"nothing":   {"", "", "", ""},
		"scrolling": {"20,900", "20,700", "", ""},
		"a state":   {`"Sync"`, `checked "Sync"`, `switch "Sync" on`, `switch "Sync" off`},
		"a value":   {"Ada", "Bo", `input "Name" = "Bo"`, `input "Name" = "Ada"`},
		"disabling": {"clickable", "disabled", `button "Save" disabled`, `button "Save"`},
		"hiding":    {"clickable", "hidden", "", `button "Save"`},
	} {
		change := screen.Compare(whole(t, page), whole(t, strings.Replace(page, c.from, c.to, 1)))
		if came, went := lines(change.Came), lines(change.Went); came != c.came || went != c.went {
			t.Errorf("%s: came %s, went %s", name, came, went)
		}
	}
}

func TestCompareKnowsWhichNamesakeWent(t *testing.T) {
	const row = "\nrow 0,Y,400,50\n  span 0,Y,100,50 \"NAME\"\n  button 300,Y,100,50 clickable \"Remove\""
	went := screen.Compare(whole(t, stack(row, "Apples", "Pears")), whole(t, stack(row, "Pears"))).Went
	if lines(went) != `text "Apples"; button "Remove"` || went[1].RowName() != "Apples" {
		t.Errorf("went: %s", lines(went))
	}
}

func TestTwin(t *testing.T) {
	input := func(id string, handle int) *screen.Node {
		return &screen.Node{Role: screen.Input, ID: id, Handle: handle}
	}
	of := func(nodes ...*screen.Node) *screen.Snapshot { return screen.New(&screen.Tree{Roots: nodes}) }
	if s := of(input("", 2), input("", 1)); s.Twin(of(input("", 1)).Elements[0]) != s.Elements[1] {
		t.Error("a node that moved is not found by its handle")
	}
	if s := of(input("a", 0), input("a", 0)); s.Twin(of(input("a", 0)).Elements[0]) != s.Elements[0] {
		t.Error("a node with no handle is not found by its place")
	}
	if of(input("b", 0)).Twin(of(input("a", 0)).Elements[0]) != nil {
		t.Error("another node in the same place is taken for it")
	}
}
