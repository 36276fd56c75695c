package locate

import (
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
)

// In each layout, Apples has a Remove button. Pears has none, and must not borrow one.
func TestARowNeverBorrowsItsNeighboursControl(t *testing.T) {
	for name, c := range map[string]struct {
		read    func(testing.TB, string) *screen.Snapshot
		outline string
	}{
		"declared rows": {screentest.Android, basket},
		"rows that are not built alike": {screentest.Android, `
LinearLayout 0,100,400,200
  LinearLayout 0,100,400,100
    ImageView 0,100,40,40
    TextView 50,100,200,40 "Pears"
  LinearLayout 0,200,400,100
    TextView 50,200,200,40 "Apples"
    Button 50,250,90,40 clickable "Remove" tooltip-text=apples`},
		"cards side by side": {screentest.Android, `
RecyclerView 0,100,400,300
  LinearLayout 0,100,400,120
    LinearLayout 0,100,200,120
      TextView 10,110,180,40 "Pears"
    LinearLayout 200,100,200,120
      TextView 210,110,180,40 "Apples"
      Button 210,170,90,40 clickable "Remove" tooltip-text=apples`},
		"rows of two columns": {screentest.Android, `
RecyclerView 0,100,400,300
  LinearLayout 0,100,400,100
    LinearLayout 0,100,280,100
      TextView 10,100,200,40 "Apples"
      TextView 10,150,200,40 "Crisp"
    LinearLayout 280,100,120,100
      TextView 290,100,90,40 "$2"
      Button 290,150,90,40 clickable "Remove" tooltip-text=apples
  LinearLayout 0,200,400,100
    TextView 10,200,200,40 "Pears"`},
		"a card with a footer of buttons": {screentest.Android, `
LinearLayout 0,100,400,300
  LinearLayout 0,100,400,100
    LinearLayout 0,100,400,50
      TextView 10,100,200,40 "Apples"
    LinearLayout 0,150,400,50
      TextView 10,150,90,40 clickable "Edit"
      TextView 290,150,90,40 clickable "Remove" tooltip-text=apples
  LinearLayout 0,200,400,50
    LinearLayout 0,200,400,50
      TextView 10,200,200,40 "Pears"`},
		"flat lines": {screentest.Android, `
LinearLayout 0,100,400,200
  TextView 10,110,200,40 "Apples"
  Button 300,110,90,40 clickable "Remove" tooltip-text=apples
  TextView 10,170,200,40 "Pears"`},
		"flat, with the button beneath": {screentest.Android, `
LinearLayout 0,100,400,200
  TextView 10,100,200,40 #name "Pears"
  TextView 10,150,200,40 #name "Apples"
  Button 10,200,90,40 clickable "Remove" tooltip-text=apples`},
		"cells": {screentest.IOS, `
Table 0,100,400,600
  Cell 0,100,400,90
    StaticText 10,100,200,40 "Apples"
    StaticText 10,145,200,40 "$2"
    Button 300,145,90,40 #apples "Remove"
  Cell 0,190,400,90
    StaticText 10,190,200,40 "Pears"
Button 300,740,90,40 #all "Remove"`},
		"a table": {screentest.Whole, `
list 0,100,400,100
  row 0,100,400,50
    div 0,100,200,50 "Pears"
    div 200,100,200,50
  row 0,150,400,50
    div 0,150,200,50 "Apples"
    div 200,150,200,50
      button 210,155,90,40 clickable #apples "Remove"`},
		"sections under headings": {screentest.Whole, `
heading 10,100,200,40 "Pears"
span 10,150,200,40 "Sold out"
heading 10,200,200,40 "Apples"
button 10,250,90,40 clickable #apples "Remove"`},
		"rows named by links": {screentest.Whole, `
div 0,100,400,200
  div 0,100,400,50
    link 10,100,200,40 clickable "Pears"
  div 0,150,400,100
    link 10,150,200,40 clickable "Apples"
    button 10,200,90,40 clickable #apples "Remove"`},
		"a dialog": {screentest.IOS, `
StaticText 10,100,200,40 "Pears"
Alert 50,300,300,160
  Other 50,300,300,100
    StaticText 70,310,260,30 "Apples"
  Other 50,400,300,60
    Button 50,410,150,50 "Keep"
    Button 200,410,150,50 #apples "Remove"`},
	} {
		t.Run(name, func(t *testing.T) {
			s := c.read(t, c.outline)
			for row, want := range map[string]string{"Apples": "apples", "Pears": "", "Apple": ""} {
				wantFound(t, s, Touch, flow.Target{Label: "Remove", In: row}, want)
			}
		})
	}
}
