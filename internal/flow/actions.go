package flow

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/artemis/artemis/internal/words"
)

// Kind says what an action is for.
type Kind int

// The kinds of action.
const (
	Acts     Kind = iota // changes the app
	Checks               // only looks at it
	Controls             // runs other steps, or a program
)

// Presence says whether an action takes a part.
type Presence int

// How far an action takes a part.
const (
	Unused Presence = iota
	Allowed
	Required
)

// ActionSpec is one row of the action table, which the parser, the JSON Schema,
// the reference page and a model's whitelist all come from.
type ActionSpec struct {
	Name     Action
	Doc      string
	Example  string // a step in shorthand
	Kind     Kind
	ForModel bool // a model may choose it

	Target, Arg, Condition, Body Presence
	// ArgKey is the key of Step.Arg. The keys "target" and "condition" work wherever
	// those parts do; TargetKey and ConditionKey are the shorthand's other names for them.
	ArgKey, TargetKey, ConditionKey string
	// ArgValues lists what Step.Arg may be, when that is a fixed set.
	ArgValues []string

	literal    bool   // a string as its target is a label, not a description
	tidyArg    Tidier // for an Arg that is not any text, nor one of ArgValues
	defaultArg string
	emptyArg   bool // "" is an Arg like any other
	fixedArg   bool // Arg holds no variables
}

// The most rounds of a repeat, and the most further tries of a retry.
const (
	MaxRounds  = 10_000
	MaxRetries = 100
)

var actionTable = sync.OnceValue(func() []ActionSpec {
	directions := []string{Up, Down, Left, Right}
	return []ActionSpec{
		{Name: Tap, ForModel: true, Target: Required,
			Doc: "Taps the target, scrolling to it if need be. With times, taps that spot so often.", Example: "tap: Sign in"},
		{Name: DoubleTap, ForModel: true, Target: Required,
			Doc: "Taps the target twice in quick succession.", Example: "doubleTap: Photo"},
		{Name: LongPress, ForModel: true, Target: Required,
			Doc: "Touches the target and holds.", Example: "longPress: Message"},
		{Name: Input, ForModel: true, Target: Allowed, TargetKey: "into", Arg: Required, ArgKey: "text", emptyArg: true,
			Doc: "Makes a field hold exactly this text. With no target, the focused field.", Example: "input: {into: Email, text: qa@example.test}"},
		{Name: Append, Arg: Required, ArgKey: "text", emptyArg: true,
			Doc: "Adds text to what the focused field holds.", Example: "append: .test"},
		{Name: Erase, Arg: Allowed, ArgKey: "count", tidyArg: WholeNumber(maxIndex),
			Doc: "Takes so many characters off the end of the focused field, or all of them.", Example: "erase: 4"},
		{Name: Set, ForModel: true, Target: Required, Arg: Required, ArgKey: "to", tidyArg: switchState,
			Doc: "Brings a switch, checkbox or picker to on, off or an option, unless it is there already.", Example: "set: {target: Push notifications, to: off}"},
		{Name: Swipe, ForModel: true, Target: Allowed, Arg: Required, ArgKey: "direction", ArgValues: directions,
			Doc: "Moves a finger that way, across the screen or the target.", Example: "swipe: left"},
		{Name: SwipeTo, Target: Required, TargetKey: "from", Arg: Required, ArgKey: "to", tidyArg: ValidPoint,
			Doc: "Moves a finger from a target or a point to a point of the screen.", Example: `swipeTo: {from: Volume, to: "90%,50%", duration: 1s}`},
		{Name: Scroll, ForModel: true, Target: Allowed, Arg: Allowed, ArgKey: "direction", ArgValues: directions, defaultArg: Down,
			Doc: "Shows the content that lies that way (down by default), on the screen or in the target.", Example: "scroll: down"},
		{Name: ScrollTo, ForModel: true, Target: Required, Arg: Allowed, ArgKey: "direction", ArgValues: directions,
			Doc: "Scrolls until the target is visible, and with centre, in the middle.", Example: "scrollTo: Help"},
		{Name: Back, ForModel: true,
			Doc: "Goes back one screen.", Example: "back"},
		{Name: Press, ForModel: true, Arg: Required, ArgKey: "key", ArgValues: Keys, tidyArg: keyName,
			Doc: "Presses a key.", Example: "press: Enter"},
		{Name: HideKeyboard, ForModel: true,
			Doc: "Hides the keyboard if it is shown.", Example: "hideKeyboard"},
		{Name: Open, Arg: Required, ArgKey: "url",
			Doc: "Opens a URL, a deep link or a path.", Example: "open: /orders"},
		{Name: Launch, Arg: Allowed, ArgKey: "reset", ArgValues: append(resets(), Resume),
			Doc: "Starts the app again, or another app. clear wipes its data first, restart does not, and resume only brings a running app to the front.", Example: "launch: {reset: clear, permissions: {camera: deny}, arguments: {demo: true}}"},
		{Name: Stop,
			Doc: "Stops the app, which is then no crash.", Example: "stop"},
		{Name: ClearData,
			Doc: "Stops the app and wipes its data.", Example: "clearData"},
		{Name: ClearKeychain,
			Doc: "Empties the keychain of an iOS simulator. Other platforms have none.", Example: "clearKeychain"},
		{Name: Rotate, Arg: Required, ArgKey: "orientation", ArgValues: []string{Portrait, Landscape}, tidyArg: orientation,
			Doc: "Turns the device, until the flow ends.", Example: "rotate: landscape"},
		{Name: Theme, Arg: Required, ArgKey: "look", ArgValues: []string{Dark, Light, Toggle},
			Doc: "Sets the device's dark mode, until the flow ends.", Example: "theme: dark"},
		{Name: Location, Arg: Required, ArgKey: "place", tidyArg: validLocation,
			Doc: "Puts the device at a latitude and longitude, until the flow ends. With duration, it travels there.", Example: `location: "48.86,2.35"`},
		{Name: AddMedia, Arg: Required, ArgKey: "file", tidyArg: mediaFile, fixedArg: true,
			Doc: "Adds a picture or a video to a phone's gallery.", Example: "addMedia: receipt.jpg"},
		{Name: Network, Arg: Required, ArgKey: "state", ArgValues: []string{"offline", "slow", "normal", Toggle},
			Doc: "Cuts, slows or restores the device's connection, until the flow ends.", Example: "network: offline"},
		{Name: Screenshot, Kind: Checks, Arg: Allowed, ArgKey: "name",
			Doc: "Keeps a picture of the screen.", Example: "screenshot: basket"},
		{Name: See, Kind: Checks, ForModel: true, Target: Required, literal: true,
			Doc: "Waits until the target is visible. Never scrolls.", Example: "see: Welcome back"},
		{Name: NotSee, Kind: Checks, ForModel: true, Target: Required, literal: true,
			Doc: "Waits until the target is not visible.", Example: "notSee: Error"},
		{Name: Read, Kind: Checks, ForModel: true, Target: Required, TargetKey: "from", Arg: Required, ArgKey: "as", tidyArg: variableName, fixedArg: true,
			Doc: "Keeps the target's text or value as a variable.", Example: "read: {from: {id: total}, as: TOTAL}"},
		{Name: Assert, Kind: Checks, ForModel: true, Condition: Required,
			Doc: "Fails unless the condition holds.", Example: `assert: {atLeast: ["${TOTAL}", 10]}`},
		{Name: Wait, Kind: Checks, ForModel: true, Condition: Required,
			Doc: "Waits until the condition holds.", Example: "wait: network idle"},
		{Name: LooksLike, Kind: Checks, Arg: Required, ArgKey: "name",
			Doc: "Compares the screen with a baseline picture, but for the targets in mask.", Example: "looksLike: {name: home, mask: [{id: avatar}]}"},
		{Name: ModelCheck, Kind: Checks, Arg: Required, ArgKey: "that",
			Doc: "Asks a model whether this is true of the screen, on every run. The report says that no code judged it.", Example: "modelCheck: The photo shows a red mug"},
		{Name: Use, Kind: Controls, Arg: Required, ArgKey: "file", tidyArg: fileName, fixedArg: true,
			Doc: "Runs another flow file, with env as further variables.", Example: "use: {file: login.yaml, env: {USER: ada}}"},
		{Name: Repeat, Kind: Controls, Arg: Allowed, ArgKey: "times", tidyArg: WholeNumber(MaxRounds), Condition: Allowed, ConditionKey: "while", Body: Required,
			Doc: "Runs steps so many times, or while a condition holds.", Example: "repeat: {times: 3, steps: [tap: Add]}"},
		{Name: Retry, Kind: Controls, Arg: Allowed, ArgKey: "times", tidyArg: WholeNumber(MaxRetries), defaultArg: "1", Body: Required,
			Doc: "Runs steps, and again if they fail, up to so many more times (1 by default).", Example: "retry: {times: 2, steps: [tap: Refresh, see: Ready]}"},
		{Name: When, Kind: Controls, Condition: Required, Body: Required,
			Doc: "Runs steps if the condition holds, and else if it does not.", Example: "when: {see: Skip, steps: [tap: Skip]}"},
		{Name: Script, Kind: Controls, Arg: Required, ArgKey: "run", fixedArg: true,
			Doc: "Runs your own program. Its output becomes variables, which as may declare.", Example: "script: {run: ./one-time-code.sh, as: [CODE]}"},
		{Name: Sentence, Kind: Controls, Arg: Required, ArgKey: "text",
			Doc: "A sentence, written so that it can carry options.", Example: "sentence: Add the cheapest lamp to the basket"},
	}
})

// Actions gives the action table.
func Actions() []ActionSpec { return slices.Clone(actionTable()) }

// Spec gives the row of one action.
func Spec(action Action) (ActionSpec, bool) {
	table := actionTable()
	for i := range table {
		if table[i].Name == action {
			return table[i], true
		}
	}
	return ActionSpec{}, false
}

func actionNames() []string {
	var names []string
	for _, spec := range actionTable() {
		names = append(names, string(spec.Name))
	}
	return names
}

func (spec ActionSpec) targetKey() string    { return cmp.Or(spec.TargetKey, "target") }
func (spec ActionSpec) conditionKey() string { return cmp.Or(spec.ConditionKey, "condition") }

// mainKey is the key of the part that the shorthand puts straight after the action, or "".
func (spec ActionSpec) mainKey() string {
	switch {
	case spec.Target == Required:
		return spec.targetKey()
	case spec.Condition == Required:
		return spec.conditionKey()
	}
	return spec.ArgKey
}

// TidyArg checks a value for Step.Arg and gives its usual spelling.
func (spec ActionSpec) TidyArg(arg string) (string, error) {
	switch {
	case spec.tidyArg != nil:
		return spec.tidyArg(arg)
	case spec.ArgValues != nil:
		return OneOf("a "+spec.ArgKey, spec.ArgValues...)(arg)
	}
	return arg, nil
}

func resets() []string { return []string{string(ResetClear), string(ResetRestart)} }

// The states of a switch, as Step.Arg of Set.
const (
	On  = "on"
	Off = "off"
)

func switchState(text string) (string, error) {
	switch words.Fold(text) {
	case On, "true", "开":
		return On, nil
	case Off, "false", "关":
		return Off, nil
	}
	return text, nil
}

func keyName(text string) (string, error) {
	switch words.Fold(text) {
	case "return", "回车":
		text = "Enter"
	case "esc":
		text = "Escape"
	case "退格":
		text = "Backspace"
	case "空格":
		text = "Space"
	}
	return OneOf("a key", Keys...)(text)
}

func fileName(text string) (string, error) {
	if hasVariables(text) {
		return "", errors.New("a file's name cannot hold a variable, since files are checked before the run")
	}
	return text, nil
}
