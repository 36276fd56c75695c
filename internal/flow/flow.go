// Package flow defines the one step format that every part of Artemis shares,
// and reads it from the shorthand, the long form and plain sentences.
// It does no I/O and reads no clock.
package flow

import "time"

// Flow is one test case as a person wrote it.
type Flow struct {
	File string // as shown in messages; opens from the working directory
	Name string
	// Comment is written above the flow by Text. Parse does not read comments.
	Comment string
	// Task is the case in prose. A file with a task and no steps gets it as its only step.
	Task  string
	App   App
	Tags  []string
	Reset Reset
	Env   []Variable
	// Secrets names the variables that are secret besides those named like one.
	Secrets []string
	// Allow lists the error texts that the implicit checks let through.
	Allow []string
	// Data holds one row of variables for each run of the flow.
	Data [][]Variable
	// DataFile is the CSV file, named on DataLine, from which whoever loads files fills Data.
	DataFile string
	DataLine int

	// Maestro is set for a flow that was read from Maestro's format. In its texts ${…} is JavaScript.
	Maestro bool
	// Follows is the case that must have run before it, on the same device. With NeedsPass,
	// this one is not run unless that one was green.
	Follows   *Flow
	NeedsPass bool

	Before []Step
	Steps  []Step
	Assert []Step // the final checks
	After  []Step // runs whatever became of the rest

	// Folded is set while Steps holds only the steps that name files, and the other sections none.
	Folded *Folded
}

// Folded is a flow's text, kept in place of its steps to save memory.
type Folded struct {
	Text  []byte
	Steps int // how many were left out
}

// App names the app under test for each platform. The key "" stands for any.
type App map[string]string

// Reset says what a launch does to the app's data. The zero value is the platform's default.
type Reset string

// The ways to start an app.
const (
	ResetClear   Reset = "clear"
	ResetRestart Reset = "restart"
)

// Variable is a name with a value, which may itself use earlier variables.
type Variable struct {
	Name, Value string
	Line        int
}

// Action names one row of the action table.
type Action string

// The actions, with the fields of Step that each one uses.
const (
	Tap           Action = "tap"           // Target
	DoubleTap     Action = "doubleTap"     // Target
	LongPress     Action = "longPress"     // Target
	Input         Action = "input"         // Target (nil: the focused field), Arg: the text
	Set           Action = "set"           // Target, Arg: "on", "off" or an option
	Append        Action = "append"        // Arg: the text
	Erase         Action = "erase"         // Arg (optional): how many characters
	SwipeTo       Action = "swipeTo"       // Target: where from, Arg: the point
	Swipe         Action = "swipe"         // Arg: the way the finger moves; Target (optional): where
	Scroll        Action = "scroll"        // Arg: the way to more content; Target (optional): where
	ScrollTo      Action = "scrollTo"      // Target, Arg (optional): the direction
	Back          Action = "back"          //
	Press         Action = "press"         // Arg: the key, as spelt in Keys
	HideKeyboard  Action = "hideKeyboard"  //
	Open          Action = "open"          // Arg: a URL, deep link or path
	Launch        Action = "launch"        // Arg (optional): a Reset, or Resume
	Stop          Action = "stop"          //
	ClearData     Action = "clearData"     //
	ClearKeychain Action = "clearKeychain" //
	Rotate        Action = "rotate"        // Arg: Portrait or Landscape
	Theme         Action = "theme"         // Arg: Dark, Light or Toggle
	Location      Action = "location"      // Arg: latitude,longitude
	AddMedia      Action = "addMedia"      // Arg: the file
	Screenshot    Action = "screenshot"    // Arg: the name
	Network       Action = "network"       // Arg: offline, slow or normal
	LooksLike     Action = "looksLike"     // Arg: the baseline's name, Masks
	See           Action = "see"           // Target
	NotSee        Action = "notSee"        // Target
	Read          Action = "read"          // Target, Arg: the variable
	Assert        Action = "assert"        // Condition
	Wait          Action = "wait"          // Condition
	Use           Action = "use"           // Arg: the file, Env, Sub
	Repeat        Action = "repeat"        // Arg: how often, and/or Condition: while; Body
	Retry         Action = "retry"         // Arg: how many more tries, Body
	When          Action = "when"          // Condition, Body, Else
	ModelCheck    Action = "modelCheck"    // Arg: what a model is to find true of the screen
	Script        Action = "script"        // Arg: the command, never expanded; Env: the names it sets, if declared
	Sentence      Action = "sentence"      // Arg: the sentence; Body: its direct reading, if it has a tentative one
)

// Directions for Swipe, Scroll and ScrollTo.
const (
	Up    = "up"
	Down  = "down"
	Left  = "left"
	Right = "right"
)

// Keys are the keys that Press takes.
var Keys = []string{"Enter", "Backspace", "Tab", "Escape", "Space", "Up", "Down", "Left", "Right", "Home", "Back",
	"VolumeUp", "VolumeDown", "Power", "Lock", "Menu", "Select"}

// Step is one action. Strings may hold ${NAME} until Expand replaces them.
type Step struct {
	Action    Action
	Line      int
	Target    *Target
	Arg       string
	Condition *Condition
	Masks     []Target

	Body, Else []Step
	Env        []Variable
	Sub        *Flow // the flow that Use names, linked by whoever loads files
	Details

	// These are for the steps of a Maestro flow, and no part of the long form.
	Source string // the JavaScript that RunScript names, read by whoever loads files
	Limit  *Limit

	// Said is the direct sentence that the step was read from, if any. Like Line it
	// is for display, and no part of the long form.
	Said string
	// Comment is written beside the step by Flow.Text, and is no part of the long form either.
	Comment string

	Options
}

// Options are what any step may carry.
type Options struct {
	Expect    *Condition
	Timeout   time.Duration // zero: the run's default
	Reason    string
	Optional  bool
	AnyEffect bool // effect: any
	Exact     bool // semantic: false
}

// Target picks an element. Every field that is set must hold on that one element.
type Target struct {
	// Description is a person's words for the element, such as "the login button"
	// or "登录页->提交按钮". Package locate gives them meaning.
	Description string

	Label    string
	Contains string
	Matches  string // a regular expression for a whole label
	ID       string
	Type     string // one of Types
	In       string

	Below, Above, LeftOf, RightOf *Target

	Index *int   // from 0, top to bottom; "pick: first" is index 0
	Point string // "x,y" or "50%,90%": of the element, or of the screen when alone

	Value                               *string
	Enabled, Checked, Selected, Focused *bool

	Maestro *Selector // in place of all the rest but Point
}

// Types are the values that Target.Type takes.
var Types = []string{
	"button", "link", "input", "switch", "checkbox", "radio", "picker", "slider", "tab",
	"text", "heading", "image", "row", "list", "dialog", "toast", "progress", "spinner",
}

// Test names a kind of condition.
type Test string

// The kinds of condition, with the fields of Condition that each one uses.
const (
	Visible     Test = "see"         // Target
	Absent      Test = "notSee"      // Target
	OnScreen    Test = "screen"      // Args[0]: the screen's title
	NetworkIdle Test = "networkIdle" //
	NotBlank    Test = "notBlank"    // Target (nil: the screen)
	Changed     Test = "changed"     // Target (nil: the screen)
	OnPlatform  Test = "platform"    // Args: any of android, ios, web
	Still       Test = "still"       //
	HasTheme    Test = "theme"       // Args[0]: Dark or Light
	Truthy      Test = "isTrue"      // Args[0]: see IsTrue
	All         Test = "all"         // Parts
	Stated      Test = "sentence"    // Args[0]: a sentence that a model must turn into checks

	// Comparisons of Args[0] with Args[1]. See Compare.
	Equal       Test = "equal"
	NotEqual    Test = "notEqual"
	Includes    Test = "includes"
	GreaterThan Test = "greaterThan"
	LessThan    Test = "lessThan"
	AtLeast     Test = "atLeast"
	AtMost      Test = "atMost"
)

// Condition is something that holds or does not.
type Condition struct {
	Test   Test
	Target *Target
	Args   []string
	Parts  []Condition
}
