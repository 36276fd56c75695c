package screen_test

import (
	"testing"

	"github.com/artemis/artemis/internal/screen/screentest"
)

func TestADialogIsNotTitledByItsControls(t *testing.T) {
	const closer = "dialog 20,200,360,300 opaque\n  button 330,210,40,40 clickable label=\"Close\"\n"
	for outline, want := range map[string]string{
		closer + `  span 40,260,300,30 "Sign in to go on"`: "Sign in to go on",
		closer: "Close",
		`dialog 20,200,360,300 opaque
		  heading 20,200,360,50
		    button 330,210,40,40 clickable label="Close"
		  heading 40,260,300,30 "Login"`: "Login",
	} {
		if got := screentest.Whole(t, outline).Elements[1].Label(); got != want {
			t.Errorf("the title is %q, not %q", got, want)
		}
	}
}
