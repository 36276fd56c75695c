package maestro

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/flow"
)

// pasted is how a text refers to what was copied.
const pasted = "${maestro.copiedText}"

func textCommands() []command {
	return []command{
		{name: "inputText", main: "text", keys: "text!", translate: (*call).inputText, example: "inputText: Ada",
			meaning: "Adds to the end of the focused field, wherever the cursor is, and reads the field back."},
		{name: "eraseText", main: "charactersToErase", keys: "charactersToErase", translate: (*call).eraseText, example: "eraseText: 2",
			meaning: "From the end of the field. With no number it empties the field, however long."},
		{name: "copyTextFrom", main: aSelector, translate: (*call).copyText, example: "copyTextFrom: {id: total}"},
		{name: "pasteText", translate: just(flow.Append, pasted), example: "pasteText"},
		{name: "setClipboard", main: "text", keys: "text!", translate: (*call).setClipboard, example: "setClipboard: Ada",
			meaning: "As in Maestro, this is what `pasteText` types, not the device's clipboard."},
		{name: "hideKeyboard", translate: just(flow.HideKeyboard, ""), example: "hideKeyboard", meaning: "Sends nothing when no keyboard shows."},
		{name: "pressKey", main: "key", keys: "key!", translate: (*call).pressKey, example: "pressKey: Enter", meaning: keyMeaning()},
		{name: "inputRandomText", main: "length", keys: "length", translate: random("faker.text().text(%s)"), example: "inputRandomText"},
		{name: "inputRandomNumber", main: "length", keys: "length", translate: random("faker.number().digits(%s)"), example: "inputRandomNumber: {length: 4}"},
		{name: "inputRandomEmail", translate: just(flow.Append, "${faker.internet().emailAddress()}"), example: "inputRandomEmail",
			meaning: "An address at example.com, which reaches nobody."},
		{name: "inputRandomPersonName", translate: just(flow.Append, "${faker.name().fullName()}"), example: "inputRandomPersonName"},
		{name: "inputRandomCityName", translate: just(flow.Append, "${faker.address().cityName()}"), example: "inputRandomCityName"},
		{name: "inputRandomCountryName", translate: just(flow.Append, "${faker.address().country()}"), example: "inputRandomCountryName"},
		{name: "inputRandomColorName", translate: just(flow.Append, "${faker.color().name()}"), example: "inputRandomColorName"},
	}
}

// inputText says its text as it is, which is how the runner finds it to mask it.
func (c *call) inputText() []flow.Step {
	text := c.text(c.args["text"])
	return one(flow.Step{Action: flow.Append, Arg: text, Said: c.name + ": " + text})
}

const longestText = 10_000

func (c *call) eraseText() []flow.Step {
	return one(flow.Step{Action: flow.Erase, Arg: c.arg("charactersToErase", flow.WholeNumber(longestText))})
}

func (c *call) copyText() []flow.Step {
	return one(flow.Step{Action: flow.Read, Target: c.own(), Arg: flow.CopiedText})
}

func (c *call) setClipboard() []flow.Step {
	text := flow.Variable{Name: "text", Value: c.text(c.args["text"]), Line: c.line}
	return one(flow.Step{Action: flow.EvalScript, Arg: "${maestro.copiedText = text}", Env: []flow.Variable{text}, Said: c.name})
}

func random(expression string) func(*call) []flow.Step {
	return func(c *call) []flow.Step {
		length := cmp.Or(c.fixed("length", flow.WholeNumber(longestText)), "8")
		return one(flow.Step{Action: flow.Append, Arg: "${" + fmt.Sprintf(expression, length) + "}"})
	}
}

// key is one of Maestro's keys, with ours.
type key struct {
	name, ours string
	platforms  []string
}

func keys() []key {
	android := []string{"android"}
	return []key{
		{"Enter", "Enter", nil}, {"Backspace", "Backspace", nil}, {"Tab", "Tab", nil}, {"Back", "Back", nil},
		{"Home", "Home", phones}, {"Escape", "Escape", allButIOS},
		{"Remote Dpad Up", "Up", allButIOS}, {"Remote Dpad Down", "Down", allButIOS},
		{"Remote Dpad Left", "Left", allButIOS}, {"Remote Dpad Right", "Right", allButIOS},
		{"Remote Dpad Center", "Select", android}, {"Remote Menu", "Menu", android}, {"Lock", "Lock", android}, {"Power", "Power", android},
		{"Volume Up", "VolumeUp", android}, {"Volume Down", "VolumeDown", android},
	}
}

func keyMeaning() string {
	var names []string
	for _, k := range keys() {
		names = append(names, k.name)
	}
	return strings.Join(names, ", ") + ". One that the platform lacks is refused, as are the other remote and TV keys."
}

func (c *call) pressKey() []flow.Step {
	var names []string
	for _, k := range keys() {
		names = append(names, k.name)
	}
	name := c.arg("key", flow.OneOf("a supported key", names...))
	i := slices.Index(names, name)
	if i < 0 { // it is a fault, or a script will say
		return one(flow.Step{Action: flow.Press, Arg: name})
	}
	k := keys()[i]
	if k.platforms != nil {
		c.keepTo("pressKey: "+name, k.platforms...)
	}
	return one(flow.Step{Action: flow.Press, Arg: k.ours})
}
