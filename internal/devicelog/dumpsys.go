package devicelog

import (
	"regexp"
	"strings"
)

// Component is an activity and its package. The activity's name is written in full.
type Component struct{ Package, Activity string }

var (
	focusedApp = []func() *regexp.Regexp{
		pattern(`(?m)^\s*mFocusedApp=.*?Record\{` + component),
		pattern(`(?m)^\s*(?:topResumedActivity|m?ResumedActivity|mFocusedActivity)[=:].*?Record\{` + component),
		pattern(`(?m)^\s*mCurrentFocus=Window\{` + component),
	}
	windowHeading  = pattern(`(?m)^\s*Window #\d+ Window\{\S+ (?:u\d+ )?(.*)\}:`)
	windowActivity = pattern(`^([\w.]+)/([\w.$]+)`)
	windowOwner    = pattern(`m(?:ActivityRecord|AppToken)=.*?Record\{` + component)
	systemWindow   = pattern(`\bty=2\d{3}\b`)
	focusedWindow  = pattern(`(?m)^\s*(?:mCurrentFocus|mFocusedWindow)=Window\{\S+ (?:u\d+ )?(.*)\}`)
	faultTitle     = pattern(`^Application (Not Responding|Error): ([\w.:]+)`)

	imeWindowVis = pattern(`\bmImeWindowVis=(?:0x)?([0-9a-f]+)`)
	imeShown     = pattern(`\b(?:mInputShown|mImeShowing)=(true|false)`)
)

const component = `\S+ (?:u\d+ )?([\w.]+)/([\w.$]+)`

// Foreground finds the activity in front, in the output of `dumpsys window` (or its parts
// `windows` and `displays`) or `dumpsys activity activities`. A system window, such as
// the notification shade or a dialog, may lie over it.
func Foreground(dump string) (Component, bool) {
	for _, re := range focusedApp {
		if m := re().FindStringSubmatch(dump); m != nil {
			return newComponent(m), true
		}
	}
	if strings.Contains(dump, "mFocusedApp=null") {
		return Component{}, false
	}
	// Since API 29 `dumpsys window windows` names no focus, but lists windows from the top.
	for _, w := range windows(dump) {
		if !w.shown() || systemWindow().MatchString(w.body) {
			continue
		}
		if m := windowOwner().FindStringSubmatch(w.body); m != nil {
			return newComponent(m), true
		}
		if m := windowActivity().FindStringSubmatch(w.title); m != nil {
			return newComponent(m), true
		}
	}
	return Component{}, false
}

func newComponent(match []string) Component {
	c := Component{match[1], match[2]}
	if strings.HasPrefix(c.Activity, ".") {
		c.Activity = c.Package + c.Activity
	}
	return c
}

// FaultDialog finds the system's "isn't responding" or "has stopped" dialog when it has
// the focus or, in a dump that names no focus, is shown. It may be about any app: ask Of.
func FaultDialog(dump string) (Crash, bool) {
	var titles []string
	for _, m := range focusedWindow().FindAllStringSubmatch(dump, -1) {
		titles = append(titles, m[1])
	}
	if titles == nil {
		for _, w := range windows(dump) {
			if w.shown() {
				titles = append(titles, w.title)
			}
		}
	}
	for _, title := range titles {
		switch m := faultTitle().FindStringSubmatch(title); {
		case m == nil:
		case m[1] == "Error":
			return Crash{Kind: Fatal, Process: m[2], Message: "Application has stopped"}, true
		default:
			return Crash{Kind: ANR, Process: m[2], Message: notResponding}, true
		}
	}
	return Crash{}, false
}

// KeyboardShown reads `dumpsys input_method` or `dumpsys window`. known is false when the
// dump says nothing of a keyboard.
func KeyboardShown(dump string) (shown, known bool) {
	// The keyboard's own word on its window comes first: mInputShown is only the last
	// request, and can outlast a keyboard that the user has closed.
	if m := imeWindowVis().FindStringSubmatch(dump); m != nil {
		const visible = 2
		return number(m[1])&visible != 0, true
	}
	if m := imeShown().FindStringSubmatch(dump); m != nil {
		// With a hardware keyboard, as on many emulators, the request stands and nothing is drawn.
		return m[1] == "true" && !strings.Contains(dump, "mIsInputViewShown=false"), true
	}
	all := windows(dump)
	for _, w := range all {
		if w.title == "InputMethod" && w.shown() {
			return true, true
		}
	}
	return false, len(all) > 0
}

type window struct{ title, body string }

// windows lists the windows of a dump, from the top.
func windows(dump string) []window {
	headings := windowHeading().FindAllStringSubmatchIndex(dump, -1)
	all := make([]window, len(headings))
	for i, at := range headings {
		end := len(dump)
		if i+1 < len(headings) {
			end = headings[i+1][0]
		}
		all[i] = window{dump[at[2]:at[3]], dump[at[1]:end]}
	}
	return all
}

func (w window) shown() bool {
	if _, after, ok := strings.Cut(w.body, " isVisible="); ok {
		return strings.HasPrefix(after, "true")
	}
	return strings.Contains(w.body, "mHasSurface=true") && !strings.Contains(w.body, "Surface: shown=false")
}
