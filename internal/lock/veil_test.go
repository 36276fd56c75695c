package lock

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
)

func testVeil() *Veil {
	v := &Veil{Secret: func(text string) bool { return strings.Contains(text, "hunter") }}
	v.Hide("USER", "Greta Lund")
	v.Hide("", "Tromsø")
	return v
}

// recordedText gives the lock for a step that used the last element of a page.
func recordedText(t *testing.T, v *Veil, outline string) string {
	t.Helper()
	s := screentest.Whole(t, outline)
	contents := s.Contents()
	text, err := (&Lock{Steps: []*Slot{{Entries: map[screen.Platform]*Entry{screen.Web: v.Record(s, contents[len(contents)-1])}}}}).Text()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRecordKeepsNoUserData(t *testing.T) {
	const list = "row 0,300,400,40\n  span 0,300,100,40 \"Alice\"\n"
	for name, outline := range map[string]string{
		"a greeting":              `heading 0,0,400,40 "Welcome back Alice"`,
		"a Chinese greeting":      `heading 0,0,400,40 "Alice，欢迎回来"`,
		"a possessive":            `heading 0,0,400,40 "Alice’s orders"`,
		"a handle":                `link 0,0,400,40 "@alice"`,
		"an account button":       `button 0,0,400,40 "Continue as Alice"`,
		"a name, by its id":       `heading 0,0,400,40 "Alice" #profile_name`,
		"body text":               `span 0,0,400,40 "Sent to Alice"`,
		"a field's value":         `input 0,0,400,40 value=Alice hint=Name`,
		"a value as a label":      `input 0,0,400,40 value=Alice label=Alice`,
		"a value within a label":  `picker 0,0,400,40 value=Alice label="Assignee Alice"`,
		"a value in a heading":    "input 0,50,400,40 value=Alice\nheading 0,0,400,40 \"Results for Alice\"",
		"list data in a button":   list + `button 0,0,400,40 "Message Alice"`,
		"list data on a field":    list + `  input 200,300,100,40 label="Share for Alice" #share-alice`,
		"an id that is the label": `span 0,0,400,40 "Alice" #Alice`,
		"an id that is an email":  `button 0,0,400,40 "Open" #alice@example.test`,
		"a variable":              `button 0,0,400,40 "Ask GRETA LUND" #ask_greta_lund`,
		"typed text":              `heading 0,0,400,40 "Weather in Tromsø"`,
		"a secret":                `button 0,0,400,40 "Copy hunter" #hunter`,
		"digits":                  `button 0,0,400,40 "Track 4711" #order-4711`,
	} {
		for _, outline := range []string{outline, outline + "\nbutton 0,700,400,40 \"Done\""} {
			text := recordedText(t, testVeil(), outline)
			for _, private := range []string{"alice", "greta", "tromsø", "hunter", "4711"} {
				if strings.Contains(strings.ToLower(text), private) {
					t.Errorf("%s: the lock has %q:\n%s", name, private, text)
				}
			}
		}
	}
}

func TestRecordShowsTheFrameAndWhatTheFlowWrote(t *testing.T) {
	v := testVeil()
	v.Written("Pears")
	text := recordedText(t, v, `
		heading 0,0,400,40 "Welcome back"
		input 0,50,400,40 hint="User name" #username
		link 0,100,400,40 "Continue as guest"
		row 0,200,400,40 clickable
		  span 0,200,100,40 "Pears"
		  span 100,200,100,40 "From Kent"`)
	for _, shown := range []string{`"Welcome back"`, `"User name"`, `"username"`, `"Continue as guest"`, `"called": "Pears"`} {
		if !strings.Contains(text, shown) || strings.Contains(text, "Kent") {
			t.Errorf("the lock lacks %s, or has the row's data:\n%s", shown, text)
		}
	}
}

func TestRecordIsTheSameOnEachRun(t *testing.T) {
	run := func(user, number, id string) string {
		v := &Veil{Secret: func(string) bool { return false }}
		v.Hide("USER", user)
		return recordedText(t, v, fmt.Sprintf("heading 0,0,400,40 \"Orders of %s\"\nlink 0,50,400,40 \"Order %s\"\nbutton 0,100,400,40 \"Track\" #track-%s", user, number, id))
	}
	first := run("Greta", "1042", "3f2b8c1e-9a4d-4e7b-b1c2-5d6e7f8a9b0c")
	for _, id := range []string{"c0ffee12-aaaa-4bbb-8ccc-000000000def", "a3f9c2e", "17"} {
		if other := run("Wilhelmina", "7", id); other != first {
			t.Errorf("two runs differ:\n%s\n%s", first, other)
		}
	}
}

func TestRecordOfALongPageIsShortAndKnowsTheRest(t *testing.T) {
	var outline strings.Builder
	for i := range 120 {
		fmt.Fprintf(&outline, "link 0,%d,400,40 \"Story %c%c\"\n", 50*i, 'a'+i/26, 'a'+i%26)
	}
	s, v := screentest.Whole(t, outline.String()), testVeil()
	contents := s.Contents()
	entry := v.Record(s, contents[0])
	if len(entry.Around) != mostNeighbours {
		t.Errorf("%d marks are kept around the target", len(entry.Around))
	}
	for i, e := range contents {
		if had := entry.Element.Others.Has(v.Mark(e).Name()); had != (i > mostNeighbours) {
			t.Errorf("%v is among the others: %v", e, had)
		}
	}
}

func TestHashedAgreesWithMark(t *testing.T) {
	for path, s := range screentest.Captures(t) {
		v := testVeil()
		v.Notice(s)
		for _, e := range s.Contents() {
			if m, hashed := v.Mark(e), v.Hashed(e); m.Name() != hashed.Hash || m.IDName() != hashed.ID {
				t.Fatalf("%s: %v is marked %+v but hashed %+v", path, e, m, hashed)
			}
		}
	}
}

func TestStem(t *testing.T) {
	for _, id := range []string{"btn_sign_in", "signInButton", "sign-in", "SignIn", "SIGN_IN_BTN"} {
		if got := Stem(id); !slices.Equal(got, []string{"sign", "in"}) {
			t.Errorf("the stem of %q is %q", id, got)
		}
	}
}
