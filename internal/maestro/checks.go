package maestro

import (
	"cmp"
	"path"
	"time"

	"github.com/artemis/artemis/internal/flow"
)

func checkCommands() []command {
	const noVideo = "No video is made. The step keeps a picture, and the report says so and has a picture of every step."
	return []command{
		{name: "assertVisible", main: aSelector, translate: visibility(flow.See), example: "assertVisible: Welcome"},
		{name: "assertNotVisible", main: aSelector, translate: visibility(flow.NotSee), example: "assertNotVisible: Error"},
		{name: "assertTrue", main: "condition", keys: "condition!", translate: (*call).assertTrue, example: "assertTrue: ${output.total == 3}"},
		{name: "extendedWaitUntil", keys: "visible notVisible timeout", translate: (*call).waitUntil, example: "extendedWaitUntil: {visible: Done, timeout: 60000}"},
		{name: "waitForAnimationToEnd", keys: "timeout", translate: (*call).waitForStillness, example: "waitForAnimationToEnd",
			meaning: "Until neither tree nor picture changes. At its timeout it is reported as skipped, and the flow goes on."},
		{name: "assertScreenshot", main: "path", keys: "path! thresholdPercentage cropOn", translate: (*call).assertScreenshot, example: "assertScreenshot: home.png",
			meaning: "The picture is looked for beside the flow, then in the working directory. The share that differs is measured by `looksLike`'s rules."},
		{name: "assertDarkMode", translate: assertTheme(flow.Dark), example: "assertDarkMode"},
		{name: "assertLightMode", translate: assertTheme(flow.Light), example: "assertLightMode"},
		{name: "assertWithAI", main: "assertion", keys: "assertion!", translate: (*call).askModel, example: "assertWithAI: The photo shows a mug",
			meaning: "A `modelCheck`, so it needs a [named model](models.md). Unlike Maestro's, it is not optional unless it says so."},
		{name: "assertNoDefectsWithAI", translate: just(flow.ModelCheck, noDefects), example: "assertNoDefectsWithAI", meaning: "The same, about cut-off or overlapping content."},
		{name: "extractTextWithAI", refusal: "No expected value comes from a model. Use copyTextFrom."},
		{name: "takeScreenshot", main: "path", keys: "path! cropOn", translate: (*call).takeScreenshot, example: "takeScreenshot: basket",
			meaning: "The picture goes in the run's folder. With `cropOn` the element must be visible, and the whole screen is kept."},
		{name: "startRecording", main: "path", keys: "path!", translate: (*call).recording, example: "startRecording: checkout", meaning: noVideo},
		{name: "stopRecording", translate: (*call).recording, example: "stopRecording", meaning: noVideo},
	}
}

const noDefects = "No text or control is cut off, and none overlaps another"

func (c *call) askModel() []flow.Step {
	return one(flow.Step{Action: flow.ModelCheck, Arg: c.arg("assertion", nil)})
}

func visibility(action flow.Action) func(*call) []flow.Step {
	return func(c *call) []flow.Step { return one(flow.Step{Action: action, Target: c.own()}) }
}

func (c *call) assertTrue() []flow.Step {
	return one(flow.Step{Action: flow.Assert, Condition: new(c.truth(c.args["condition"]))})
}

func assertTheme(theme string) func(*call) []flow.Step {
	return func(*call) []flow.Step {
		return one(flow.Step{Action: flow.Assert, Condition: &flow.Condition{Test: flow.HasTheme, Args: []string{theme}}})
	}
}

func (c *call) waitUntil() []flow.Step {
	visible, absent := c.target("visible"), c.target("notVisible")
	step := flow.Step{Action: flow.Wait, Condition: &flow.Condition{Test: flow.Absent, Target: absent}}
	switch {
	case visible == nil && absent == nil:
		c.Faultf(c.line, "extendedWaitUntil needs visible or notVisible, as in: %s", c.example)
	case absent == nil:
		step = flow.Step{Action: flow.See, Target: visible}
	case visible != nil:
		step.Condition = &flow.Condition{Test: flow.All, Parts: []flow.Condition{{Test: flow.Visible, Target: visible}, *step.Condition}}
	}
	return c.timed(step, 0)
}

const animationTime = 15 * time.Second

func (c *call) waitForStillness() []flow.Step {
	c.optional = true
	return c.timed(flow.Step{Action: flow.Wait, Condition: &flow.Condition{Test: flow.Still}}, animationTime)
}

func (c *call) assertScreenshot() []flow.Step {
	step := flow.Step{Action: flow.AssertScreenshot, Arg: c.arg("path", nil), Target: c.target("cropOn")}
	step.Threshold = cmp.Or(c.arg("thresholdPercentage", flow.ValidPercentage), "95")
	return one(step)
}

func (c *call) takeScreenshot() (steps []flow.Step) {
	if part := c.target("cropOn"); part != nil {
		steps = one(flow.Step{Action: flow.See, Target: part})
	}
	return append(steps, flow.Step{Action: flow.Screenshot, Arg: c.arg("path", nil)})
}

func (c *call) recording() []flow.Step {
	step := flow.Step{Action: flow.Screenshot, Arg: path.Base(cmp.Or(c.arg("path", nil), "end of recording"))}
	step.Said = c.name + " (a picture, since no video is made)"
	return one(step)
}
