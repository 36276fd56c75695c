package flow

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/words"
)

// Details are the parts of a step that only a few actions have.
type Details struct {
	App         string     // for Launch, Stop and ClearData: another app than the case's
	Arguments   []Argument // for Launch
	Permissions []Variable // for Launch: each is Allow, Deny or Unset

	Times     int           // for Tap: how often, if more than once
	Duration  time.Duration // of a swipe or a journey, or between repeated taps
	Centre    bool          // for ScrollTo
	Millis    string        // for a Maestro flow: a timeout in ${…}
	Threshold string        // for AssertScreenshot: the percentage that must be the same
}

// Argument is a value that an app is launched with.
type Argument struct {
	Name, Value string
	// Typed is set for a truth value or a number that was written without quotes.
	Typed bool
}

// The states of a permission, and the name that stands for every one.
const (
	Allow = "allow"
	Deny  = "deny"
	Unset = "unset"

	AllPermissions = "all"
)

// Resume is the Arg of a Launch that brings the app to the front, and starts it only if it must.
const Resume = "resume"

// The values of Theme, Rotate and Network besides their states.
const (
	Dark      = "dark"
	Light     = "light"
	Toggle    = "toggle"
	Portrait  = "portrait"
	Landscape = "landscape"
)

// MaxTaps is the most times that one step taps.
const MaxTaps = 100

func detailKeys(action Action) []Key[draft] {
	app := Key[draft]{Name: "app", Shape: "text", Read: func(r *Reader, d *draft, n *Node) { d.App = r.template(n.Line, r.Words(n)) }}
	duration := Key[draft]{Name: "duration", Shape: "duration", Read: func(r *Reader, d *draft, n *Node) { d.Duration = r.Duration(n) }}
	switch action {
	case Launch:
		return []Key[draft]{app,
			{Name: "arguments", Shape: "variables", Read: func(r *Reader, d *draft, n *Node) { d.Arguments = r.Arguments(n) }},
			{Name: "permissions", Shape: "variables", Read: func(r *Reader, d *draft, n *Node) { d.Permissions = r.Permissions(n) }},
		}
	case Stop, ClearData:
		return []Key[draft]{app}
	case Tap:
		return []Key[draft]{
			{Name: "times", Shape: "index", Read: func(r *Reader, d *draft, n *Node) { d.Times, _ = strconv.Atoi(r.tidied(n, WholeNumber(MaxTaps))) }},
			{Name: "interval", Shape: "duration", Read: duration.Read},
		}
	case Swipe, SwipeTo, Location:
		return []Key[draft]{duration}
	case ScrollTo:
		return []Key[draft]{{Name: "centre", Shape: "boolean", Read: func(r *Reader, d *draft, n *Node) { d.Centre = r.Bool(n) }}}
	}
	return nil
}

// Arguments reads the values that an app is launched with.
func (r *Reader) Arguments(n *Node) (arguments []Argument) {
	for _, e := range r.pairs(n, "arguments") {
		value := r.template(e.line, r.Text(e.value))
		arguments = append(arguments, Argument{e.key, value, e.value.plain && typedValue().MatchString(value)})
	}
	return arguments
}

var typedValue = words.Regexp(`^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$`)

// Permissions reads a map of permissions and their states.
func (r *Reader) Permissions(n *Node) (permissions []Variable) {
	for _, e := range r.pairs(n, "permissions") {
		name := r.tidied(&Node{Line: e.line, form: scalar, text: e.key}, permissionName)
		permissions = append(permissions, Variable{Name: name, Value: r.Tidied(e.value, permissionState)})
	}
	return permissions
}

// permissionName takes a common name, or a platform's own, which has a dot.
func permissionName(text string) (string, error) {
	if strings.Contains(text, ".") {
		return text, nil
	}
	return OneOf("a permission", AllPermissions, "bluetooth", "calendar", "camera", "contacts", "faceid", "health", "homekit", "location",
		"medialibrary", "microphone", "motion", "notifications", "phone", "photos", "reminders", "siri", "sms", "speech", "storage", "usertracking")(text)
}

// permissionState also takes the states that iOS has for a location and for photos.
func permissionState(text string) (string, error) {
	return OneOf("a permission's state", Allow, Deny, Unset, "always", "inuse", "never", "limited")(text)
}

func (s Step) putDetails(n *Node) {
	if s.App != "" {
		n.put("app", textNode(s.App))
	}
	if len(s.Arguments) > 0 {
		arguments := mapNode()
		for _, a := range s.Arguments {
			arguments.put(a.Name, &Node{form: scalar, text: a.Value, plain: a.Typed, quoted: !a.Typed && typedValue().MatchString(a.Value)})
		}
		n.put("arguments", arguments)
	}
	if len(s.Permissions) > 0 {
		n.put("permissions", variablesNode(s.Permissions))
	}
	if s.Times > 0 {
		n.put("times", bareNode(s.Times))
	}
	if s.Duration > 0 && s.Action == Tap {
		n.put("interval", textNode(s.Duration.String()))
	} else if s.Duration > 0 {
		n.put("duration", textNode(s.Duration.String()))
	}
	if s.Centre {
		n.put("centre", bareNode(true))
	}
}

func (e *expander) details(d Details) Details {
	d.App, d.Threshold = e.filled(d.App, nil), e.filled(d.Threshold, ValidPercentage)
	d.Arguments, d.Permissions = slices.Clone(d.Arguments), slices.Clone(d.Permissions)
	for i := range d.Arguments {
		d.Arguments[i].Value = e.text(d.Arguments[i].Value)
	}
	for i := range d.Permissions {
		d.Permissions[i].Value = e.filled(d.Permissions[i].Value, permissionState)
	}
	return d
}

// ValidPercentage is a Tidier that takes a number from 0 to 100.
func ValidPercentage(text string) (string, error) {
	if number, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err != nil || !(0 <= number && number <= 100) {
		return "", fmt.Errorf("expected a number from 0 to 100, not %s", show(text))
	}
	return strings.TrimSpace(text), nil
}

// ParseMillis reads a length of time in milliseconds. 0 is the shortest one, not none.
func ParseMillis(text string) (time.Duration, error) {
	millis, err := strconv.ParseFloat(strings.ReplaceAll(words.Key(text), "_", ""), 64)
	if err == nil && millis >= 0 {
		return max(time.Duration(min(millis, float64(maxDuration.Milliseconds())))*time.Millisecond, time.Millisecond), nil
	}
	return 0, fmt.Errorf("expected a number of milliseconds, not %s", show(text))
}

// ValidMillis is a Tidier that takes what ParseMillis does.
func ValidMillis(text string) (string, error) {
	_, err := ParseMillis(text)
	return text, err
}

// Demanded gives the permissions that answering a dialog cannot stand in for: any but "all: allow".
func Demanded(permissions []Variable) []Variable {
	return slices.DeleteFunc(slices.Clone(permissions), func(p Variable) bool { return p.Name == AllPermissions && p.Value == Allow })
}

// ParsePlace reads "latitude,longitude", in degrees.
func ParsePlace(text string) (latitude, longitude float64, err error) {
	north, east, _ := strings.Cut(words.Key(text), ",")
	latitude, northErr := strconv.ParseFloat(north, 64)
	longitude, eastErr := strconv.ParseFloat(east, 64)
	if northErr == nil && eastErr == nil && math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180 {
		return latitude, longitude, nil
	}
	return 0, 0, fmt.Errorf(`%s is not a place. Write its latitude and longitude in quotes, as "48.86,2.35"`, show(text))
}

func validLocation(text string) (string, error) {
	_, _, err := ParsePlace(text)
	return words.Key(text), err
}

func mediaFile(text string) (string, error) {
	if _, err := OneOf("a picture's or a video's ending", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".mp4", ".mov")(path.Ext(text)); err != nil {
		return "", err
	}
	return fileName(text)
}

func orientation(text string) (string, error) {
	if slices.Contains([]string{"landscapeleft", "landscaperight"}, squash(text)) {
		return Landscape, nil
	}
	return OneOf("an orientation", Portrait, Landscape)(text)
}

// Types reports whether the step's Arg is text for a field, and so may be a password.
func (s Step) Types() bool { return s.Action == Input || s.Action == Append }
