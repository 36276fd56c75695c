package explore

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/appmap"
	"github.com/artemis/artemis/internal/screen/screentest"
)

func TestWhatStaysOnAScreen(t *testing.T) {
	const frame = `heading 0,0,400,30 "New list"
tab 0,770,100,30 clickable "All" selected
tab 100,770,100,30 clickable "Mine"
span 0,40,100,20 "Owner"
button 100,40,100,20 clickable "Choose"
span 0,70,100,20 "Name"
input 100,70,100,20 hint="Name"
span 0,100,100,20 "Colour"
input 100,100,100,20 hint="Colour"
checkbox 0,130,100,20 clickable "Private"
span 0,160,300,20 "Only you can see it"
button 0,190,100,20 clickable "Create"
`
	const rows = "list 0,300,400,200\n  row 0,300,400,50 clickable \"One\"\n  row 0,350,400,50 clickable \"Two\"\n"
	before := readPage(screentest.Whole(t, frame+rows))
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(frame + rows) }
	for name, c := range map[string]struct {
		after string
		stays bool
	}{
		"a menu opens":              {frame + rows + `button 200,60,100,20 clickable "Team"`, true},
		"a menu's button is marked": {with(`"Choose"`, `"Choose" selected`) + `button 200,60,100,20 clickable "Team"`, true},
		"a menu covers the title":   {frame + rows + "div 0,0,400,200 opaque\n  button 200,60,100,20 clickable \"Team\"", true},
		"a page covers it all":      {frame + rows + "div 0,0,400,800 opaque\n  button 200,60,100,20 clickable \"Team\"", false},
		"a choice is made":          {with("Choose", "Team", "Only you", "Your team"), true},
		"another tab":               {with(`"All" selected`, `"All"`, `"Mine"`, `"Mine" selected`), false},
		"the list is empty":         {frame + `span 0,300,200,20 "Nothing here"`, false},
		"another title":             {with("New list", "Preview"), false},
		"a dialog":                  {frame + rows + "dialog 50,300,300,100 opaque\n  button 60,340,100,40 clickable \"OK\"", false},
	} {
		by := &move{Kind: tapping, Control: appmap.KeyOf(before.controls[2])}
		if stays := staysOn(before, readPage(screentest.Whole(t, c.after)), by); stays != c.stays {
			t.Errorf("%s: it stays is %v", name, stays)
		}
	}
}
