package screen_test

import (
	"fmt"
	"strings"
	"testing"
)

// stack writes an outline once for each name. In it, Y stands for a place down the
// screen, X for one across it, and NAME for the name.
func stack(outline string, names ...string) string {
	var out strings.Builder
	for i, name := range names {
		out.WriteString(strings.NewReplacer("Y", fmt.Sprint(100+60*i), "X", fmt.Sprint(130*i), "NAME", name).Replace(outline))
	}
	return out.String()
}

func TestWhatCountsAsListData(t *testing.T) {
	const row = "\nLinearLayout 0,Y,400,50\n  TextView 0,Y,100,50 \"NAME\""
	for name, c := range map[string]struct {
		outline string
		want    bool
	}{
		"like rows":               {row, true},
		"rows with a button":      {row + "\n  Button 300,Y,100,50 clickable \"Remove\"", true},
		"rows with a checkbox":    {row + "\n  CheckBox 300,Y,50,50 clickable", true},
		"a cart's quantities":     {row + "\n  EditText 300,Y,100,50 clickable #quantity", true},
		"rows with a price":       {row + "\n  TextView 150,Y,100,50 \"$2\"\n  EditText 300,Y,100,50 clickable", true},
		"cards on a line":         {"\nFrameLayout X,0,120,90 clickable\n  TextView X,0,120,40 \"NAME\"\n  TextView X,50,120,40 \"$2\"", true},
		"a toolbar":               {"\nButton X,0,120,50 clickable \"NAME\"", false},
		"a form":                  {row + "\n  EditText 120,Y,280,50 clickable", false},
		"settings with their ids": {row + "\n  Switch 300,Y,50,50 clickable #NAME", false},
		"layers":                  {"\nFrameLayout 0,0,400,800\n  TextView 0,Y,100,50 \"NAME\"", false},
	} {
		if got := named(t, android(t, stack(c.outline, "One", "Two", "Three")), "Two").Repeated; got != c.want {
			t.Errorf("%s: Repeated is %v", name, got)
		}
	}
}
