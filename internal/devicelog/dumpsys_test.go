package devicelog

import (
	"strings"
	"testing"
)

type screenState struct {
	Front    Component
	Keyboard bool
	Dialog   string
}

func stateOf(dump string) (s screenState) {
	s.Front, _ = Foreground(dump)
	s.Keyboard, _ = KeyboardShown(dump)
	if c, ok := FaultDialog(dump); ok {
		s.Dialog = string(c.Kind) + " " + c.Process
	}
	return s
}

func checkState(t *testing.T, dump string, want screenState) {
	for _, text := range []string{dump, strings.ReplaceAll(dump, "\n", "\r\n")} {
		if got := stateOf(text); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestDumpsys(t *testing.T) {
	shop := Component{"com.a.shop", "com.a.shop.Main"}
	const app = "  mFocusedApp=ActivityRecord{1a u0 com.a.shop/.Main t4}\n"
	for name, c := range map[string]struct {
		dump string
		want screenState
	}{
		"an empty display first": {"  mCurrentFocus=null\n  mFocusedApp=null\n" + app, screenState{Front: shop}},
		"resumed":                {"  topResumedActivity=ActivityRecord{1a u10 com.a.shop/.Main t4}\n", screenState{Front: shop}},
		"nothing in front":       {"  Window #1 Window{2b u0 com.a.shop/.Main}:\n mHasSurface=true\n  mFocusedApp=null\n", screenState{}},
		"hang dialog":            {"  mCurrentFocus=Window{2b u0 Application Not Responding: com.b.home}\n" + app, screenState{Front: shop, Dialog: "anr com.b.home"}},
		"crash dialog":           {"  mCurrentFocus=Window{2b u0 Application Error: com.a.shop:pay}\n", screenState{Dialog: "crash com.a.shop:pay"}},
		"dialog, no focus named": {"  Window #1 Window{2b u0 Application Error: com.a.shop}:\n    isVisible=true\n", screenState{Dialog: "crash com.a.shop"}},
		"dialog that has gone":   {"  Window #1 Window{2b u0 Application Error: com.a.shop}:\n    isVisible=false\n", screenState{}},
		"keyboard asked for":     {"  mShowRequested=true mInputShown=true\n", screenState{Keyboard: true}},
		"keyboard visible":       {"  mInputShown=false\n  mImeWindowVis=3\n", screenState{Keyboard: true}},
		"keyboard closed":        {"  mInputShown=true\n  mImeWindowVis=0\n", screenState{}},
		"keyboard's window":      {"  Window #1 Window{2b u0 InputMethod}:\n    isVisible=true\n", screenState{Keyboard: true}},
		"hardware keyboard":      {"  mInputShown=true\n  mShowInputRequested=true mIsInputViewShown=false\n", screenState{}},
	} {
		t.Run(name, func(t *testing.T) { checkState(t, c.dump, c.want) })
	}
}

func TestDumpsysThatSaysNothing(t *testing.T) {
	const dump = "Can't find service: window\n"
	_, front := Foreground(dump)
	_, keyboard := KeyboardShown(dump)
	if front || keyboard {
		t.Errorf("known: foreground %v, keyboard %v", front, keyboard)
	}
}
