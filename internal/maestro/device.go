package maestro

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"github.com/artemis/artemis/internal/flow"
)

func appCommands() []command {
	return []command{
		{name: "launchApp", main: "appId", keys: "appId url clearState clearKeychain stopApp permissions arguments", translate: (*call).launchApp,
			example: "launchApp: {clearState: true}",
			meaning: "Grants all permissions unless told otherwise. `arguments` and other `permissions` are for phones."},
		{name: "stopApp", main: "appId", keys: "appId url", translate: onApp(flow.Stop), example: "stopApp"},
		{name: "killApp", main: "appId", keys: "appId url", translate: onApp(flow.Stop), example: "killApp",
			meaning: "As `stopApp`, so Android does not restore the app's saved state."},
		{name: "clearState", main: "appId", keys: "appId url", translate: onApp(flow.ClearData), example: "clearState"},
		{name: "clearKeychain", translate: just(flow.ClearKeychain, ""), example: "clearKeychain", meaning: "Only iOS has one; elsewhere the report says so."},
		{name: "setPermissions", keys: "permissions! appId url", platforms: phones, translate: (*call).setPermissions,
			example: "setPermissions: {permissions: {camera: deny}}", meaning: "Then brings the app to the front, since the system may have ended it."},
		{name: "openLink", main: "link", keys: "link! browser autoVerify", translate: (*call).openLink, example: "openLink: shop://cart",
			meaning: "On Android the app gets the link first, with no chooser, and `browser: true` is refused."},
		{name: "openBrowser", main: "link", keys: "link!", platforms: []string{"ios", "web"}, translate: (*call).openLink, example: "openBrowser: https://example.com"},
	}
}

func deviceCommands() []command {
	const undone = "Undone when the flow ends."
	return []command{
		{name: "setLocation", keys: "latitude! longitude!", translate: (*call).setLocation, example: "setLocation: {latitude: 48.86, longitude: 2.35}",
			meaning: undone + " Android needs version 12."},
		{name: "travel", keys: "points! speed", translate: (*call).travel, example: `travel: {points: ["0,0", "0,0.001"], speed: 50}`,
			meaning: "`speed` is in metres a second."},
		{name: "setOrientation", main: "orientation", keys: "orientation!", platforms: phones, translate: (*call).setOrientation, example: "setOrientation: LANDSCAPE_LEFT",
			meaning: undone + " Left and right are one landscape, and `UPSIDE_DOWN` is refused."},
		{name: "setAirplaneMode", main: "value", keys: "value!", platforms: allButIOS, translate: switchTo(flow.Network, "offline", "normal"), example: "setAirplaneMode: enabled",
			meaning: "Cuts the network, as `network: offline` does. " + undone},
		{name: "toggleAirplaneMode", platforms: allButIOS, translate: just(flow.Network, flow.Toggle), example: "toggleAirplaneMode"},
		{name: "setDarkMode", main: "value", keys: "value!", translate: switchTo(flow.Theme, flow.Dark, flow.Light), example: "setDarkMode: enabled", meaning: undone},
		{name: "toggleDarkMode", translate: just(flow.Theme, flow.Toggle), example: "toggleDarkMode"},
		{name: "addMedia", main: "files", keys: "files!", platforms: phones, translate: (*call).addMedia, example: "addMedia: [receipt.png]"},
	}
}

func (c *call) app() string { return cmp.Or(c.arg("appId", nil), c.arg("url", nil)) }

func onApp(action flow.Action) func(*call) []flow.Step {
	return func(c *call) []flow.Step { return one(flow.Step{Action: action, Details: flow.Details{App: c.app()}}) }
}

func (c *call) launchApp() (steps []flow.Step) {
	launch := flow.Step{Action: flow.Launch, Arg: string(flow.ResetRestart), Details: flow.Details{App: c.app()}}
	if !c.flag("stopApp", true) {
		launch.Arg = flow.Resume
	}
	if c.flag("clearState", false) {
		launch.Arg = string(flow.ResetClear)
	}
	launch.Permissions = []flow.Variable{{Name: flow.AllPermissions, Value: flow.Allow}}
	if n := c.args["permissions"]; n != nil {
		launch.Permissions = c.Permissions(n)
	}
	if n := c.args["arguments"]; n != nil {
		launch.Arguments = c.Arguments(n)
	}
	if len(launch.Arguments)+len(flow.Demanded(launch.Permissions)) > 0 {
		c.keepTo("launchApp with arguments or permissions", phones...)
	}
	if c.flag("clearKeychain", false) {
		steps = one(flow.Step{Action: flow.ClearKeychain, Said: "clearKeychain"})
	}
	return append(steps, launch)
}

func (c *call) setPermissions() []flow.Step {
	return one(flow.Step{Action: flow.Launch, Arg: flow.Resume, Details: flow.Details{App: c.app(), Permissions: c.Permissions(c.args["permissions"])}})
}

func (c *call) openLink() []flow.Step {
	if c.flag("browser", false) {
		c.keepTo("openLink with browser", "ios", "web")
	}
	return one(flow.Step{Action: flow.Open, Arg: c.arg("link", nil)})
}

// checkAs gives the check that an action has for its Arg.
func checkAs(action flow.Action) flow.Tidier {
	spec, _ := flow.Spec(action)
	return spec.TidyArg
}

func (c *call) setOrientation() []flow.Step {
	return one(flow.Step{Action: flow.Rotate, Arg: c.arg("orientation", checkAs(flow.Rotate))})
}

func switchTo(action flow.Action, enabled, disabled string) func(*call) []flow.Step {
	return func(c *call) []flow.Step {
		if c.fixed("value", flow.OneOf("a state", "enabled", "disabled")) == "enabled" {
			return one(flow.Step{Action: action, Arg: enabled})
		}
		return one(flow.Step{Action: action, Arg: disabled})
	}
}

func (c *call) setLocation() []flow.Step {
	place := c.arg("latitude", nil) + "," + c.arg("longitude", nil)
	if _, _, err := flow.ParsePlace(place); err != nil && len(expressions(place)) == 0 {
		c.Faultf(c.line, "The latitude must be a number from -90 to 90, and the longitude from -180 to 180.")
	}
	return one(flow.Step{Action: flow.Location, Arg: place})
}

const (
	walkingSpeed    = "4"
	metresPerDegree = 111_195
)

func (c *call) travel() (steps []flow.Step) {
	speed, err := strconv.ParseFloat(cmp.Or(c.fixed("speed", nil), walkingSpeed), 64)
	if err != nil || !(speed > 0) {
		c.Faultf(c.line, "The speed must be a number of metres a second, above 0.")
		return nil
	}
	var lastNorth, lastEast float64
	for i, n := range c.args["points"].Items() {
		step := flow.Step{Action: flow.Location, Arg: c.constant(n, "points", c.Tidied(n, checkAs(flow.Location)))}
		north, east, _ := flow.ParsePlace(step.Arg)
		seconds := metresPerDegree * math.Hypot(north-lastNorth, (east-lastEast)*math.Cos(north*math.Pi/180)) / speed
		if i > 0 && seconds > time.Hour.Seconds() {
			c.Faultf(n.Line, "At this speed, the way to this point takes more than an hour.")
		} else if i > 0 {
			step.Duration = time.Duration(seconds * float64(time.Second)).Round(time.Millisecond)
		}
		step.Said, lastNorth, lastEast = "travel: "+step.Arg, north, east
		steps = append(steps, step)
	}
	if len(steps) == 0 {
		c.Faultf(c.line, "travel needs at least one point.")
	}
	return steps
}

func (c *call) addMedia() (steps []flow.Step) {
	for _, n := range c.args["files"].Items() {
		file := c.constant(n, "files", c.Tidied(n, checkAs(flow.AddMedia)))
		steps = append(steps, flow.Step{Action: flow.AddMedia, Arg: file, Said: "addMedia: " + file})
	}
	if len(steps) == 0 {
		c.Faultf(c.line, "addMedia needs at least one file.")
	}
	return steps
}
