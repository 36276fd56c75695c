// Package screen turns the common tree, which is all that a driver supplies, into a
// Snapshot: what a person would see and what a touch would hit. Roles, labels and
// visibility are worked out here, once, for every platform. It does no I/O and reads no clock.
package screen

import "time"

// Platform is a kind of device.
type Platform string

// The platforms.
const (
	Android Platform = "android"
	IOS     Platform = "ios"
	Web     Platform = "web"
)

// Tree is one read of a device's screen.
type Tree struct {
	Platform Platform
	Size     Point  // of the screen at the time of this read
	App      string // the package, bundle id or origin in front, if known
	Title    string // the platform's name for the screen, if it has one
	// Roots are the windows, from back to front.
	Roots []*Node
	// Whole is set when the tree also holds what is scrolled out of view.
	Whole bool
	// CutOff is set when the read may lack nodes, and so cannot prove an absence.
	CutOff bool
	// Passing holds the messages that were shown since the last action and have no
	// node now, such as toasts.
	Passing []string
	// Missed says why such a message may have gone unread, if one may have.
	Missed string
	// Activity is nil where the platform cannot tell.
	Activity *Activity
}

// Activity is what an app is still doing about the last action.
type Activity struct {
	Opening  bool            // a new page is on its way
	Moving   bool            // an animation or a scroll that will end is under way
	Working  bool            // it is in the middle of working out what to show
	Requests int             // started since the last action and unanswered; streams aside
	Timers   []time.Duration // the delays that the last action set and that are still running
	RanOut   []time.Duration // those that have run out
	Earlier  []time.Duration // those that earlier actions set and that are still running
	Quiet    time.Duration   // since the screen's content last changed
	// Paced is set once a timer may be giving the server time: the last action has sent it
	// something to do, or has asked it again after a timer that was hurried.
	Paced bool
}

// Node is one view, as the platform reports it.
type Node struct {
	Class string // the platform's class or tag
	Role  Role   // what the platform says it is; "" leaves it to be inferred
	ID    string // resource id, accessibility identifier, test id or DOM id
	Alias string // a second id that it answers to
	Tags  string // other words that its makers gave it, such as the name of its icon or style
	// Handle lets the driver find the node again. It is 0 when the driver has no use for it.
	Handle int

	Text        string // what it shows itself; for a field, see Value
	Description string // its accessibility label
	Title       string // its tooltip
	Hint        string // its placeholder
	Caption     string // the label that the platform ties to it
	Value       string // of a field, picker, slider or gauge; never the placeholder
	MaxLength   int    // of a field; 0 when unknown, -1 when it is known to have none
	// Accepts is the kind of text that a field is for, such as "email", "number" or "date", if the platform says.
	Accepts string
	// Link is the whole address that it leads to, if the platform says. It may hold a token, and is never shown.
	Link string

	Bounds Rect
	// Clip is the part of the screen to which its ancestors confine it. When nil, it is
	// worked out from the ancestors that scroll.
	Clip *Rect
	// Layer is its place in the paint order, higher in front. Among equals, and so in a
	// tree that leaves it 0, later nodes are in front.
	Layer int

	Traits   Traits
	Children []*Node
}

// Traits are the facts about a node that are true or false.
type Traits uint32

// The traits.
const (
	Clickable Traits = 1 << iota
	LongClickable
	Checkable
	Checked
	Selected
	Focused
	Disabled
	Password
	ReadOnly

	// ScrollsX and ScrollsY mark a container that a person can scroll that way.
	ScrollsX
	ScrollsY
	// Confines marks a container that cuts off what lies outside it.
	Confines

	// Hidden marks a node that draws nothing. It says nothing of its children.
	Hidden
	// Opaque marks a node that hides what lies beneath it.
	Opaque
	// Tinted marks a node that dims what lies beneath it.
	Tinted
	// Solid marks a node that stops touches from reaching what lies beneath it.
	Solid
	// Modal marks a node that, while it shows, shuts off everything beneath it.
	Modal
	// Pinned marks a node that stays in place while the content scrolls.
	Pinned

	// Fragment marks text that is only part of a phrase, and so no label of its own.
	Fragment
	// Spinning marks a node that turns or shimmers without end.
	Spinning
	// Restless marks a node that the platform knows to change by itself, as a clock does.
	Restless
	// Busy marks a node whose content the platform says is loading.
	Busy
	// Drawn marks a surface whose content the tree cannot see: a canvas, game or blind web view.
	Drawn
)

// Has reports whether any of the given traits is set.
func (t Traits) Has(wanted Traits) bool { return t&wanted != 0 }

// Role is what an element is to a person.
type Role string

// The roles.
const (
	Button   Role = "button"
	Link     Role = "link"
	Input    Role = "input"
	Switch   Role = "switch"
	Checkbox Role = "checkbox"
	Radio    Role = "radio"
	Picker   Role = "picker"
	Slider   Role = "slider"
	Tab      Role = "tab"

	Text    Role = "text"
	Heading Role = "heading"
	Image   Role = "image"

	Row      Role = "row"
	List     Role = "list"
	Bar      Role = "bar" // a navigation bar, toolbar or tab bar
	Dialog   Role = "dialog"
	Toast    Role = "toast"
	Progress Role = "progress" // a gauge, with a value
	Spinner  Role = "spinner"  // a sign of loading, with none
	Keyboard Role = "keyboard"
	Group    Role = "group"
)

// IsControl reports whether a person acts on elements of this role.
func (r Role) IsControl() bool { return r == Button || r == Link || r == Tab || r.IsField() }

// IsField reports whether elements of this role hold a value or a state.
func (r Role) IsField() bool { return r == Input || r == Picker || r == Slider || r.IsToggle() }

// IsToggle reports whether elements of this role are on or off.
func (r Role) IsToggle() bool { return r == Switch || r == Checkbox || r == Radio }
