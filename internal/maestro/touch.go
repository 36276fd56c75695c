package maestro

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/artemis/artemis/internal/flow"
)

func touchCommands() []command {
	return []command{
		{name: "tapOn", main: aSelector, translate: tap(flow.Tap), example: "tapOn: Sign in",
			meaning: "Scrolls to the element if it must, unless the step is optional."},
		{name: "doubleTapOn", main: aSelector, translate: tap(flow.DoubleTap), example: "doubleTapOn: Photo"},
		{name: "longPressOn", main: aSelector, translate: tap(flow.LongPress), example: "longPressOn: Message"},
		{name: "back", translate: just(flow.Press, "Back"), example: "back",
			meaning: "The Back key, which first closes a keyboard. On iOS, where Maestro does nothing, it goes back."},
		{name: "scroll", translate: just(flow.Scroll, flow.Down), example: "scroll"},
		{name: "swipe", keys: "direction start end from duration waitToSettleTimeoutMs", translate: (*call).swipe, example: "swipe: {direction: LEFT}",
			meaning: "As in Maestro, `from` counts only with `direction`."},
		{name: "scrollUntilVisible", keys: "element! direction timeout speed visibilityPercentage centerElement waitToSettleTimeoutMs",
			translate: (*call).scrollUntilVisible, example: "scrollUntilVisible: {element: Help}",
			meaning: "Drags without flinging, whatever `speed` says, and brings in the whole element, whatever `visibilityPercentage` says."},
	}
}

func tap(action flow.Action) func(*call) []flow.Step {
	return func(c *call) []flow.Step {
		step := flow.Step{Action: action, Target: &flow.Target{Point: c.arg("point", flow.ValidPoint)}}
		if !c.selector.IsEmpty() {
			step.Target.Maestro = new(c.selector)
		}
		// Nothing is asked of a tap that the flow could do without.
		step.AnyEffect = c.optional
		times, _ := strconv.Atoi(c.fixed("repeat", flow.WholeNumber(flow.MaxTaps)))
		switch delay := c.duration("delay"); {
		case times > 1 && action == flow.Tap:
			step.Times, step.Duration = times, delay
		case times > 1:
			c.Faultf(c.line, "repeat is supported only in tapOn. Put %s within a repeat command.", c.name)
		case action == flow.DoubleTap && delay > 0:
			step.Action, step.Times, step.Duration = flow.Tap, 2, delay
		}
		return one(step)
	}
}

// duration reads a number of milliseconds that must be known before the run.
func (c *call) duration(key string) time.Duration {
	duration, _ := flow.ParseMillis(c.fixed(key, flow.ValidMillis))
	return duration
}

// timed gives a step the command's timeout.
func (c *call) timed(step flow.Step, otherwise time.Duration) []flow.Step {
	millis := c.arg("timeout", flow.ValidMillis)
	if strings.Contains(millis, "${") {
		step.Millis = millis
	} else {
		timeout, _ := flow.ParseMillis(millis)
		step.Timeout = cmp.Or(timeout, otherwise)
	}
	return one(step)
}

func (c *call) direction() string {
	return c.arg("direction", flow.OneOf("a direction", flow.Up, flow.Down, flow.Left, flow.Right))
}

const swipeTime = 400 * time.Millisecond

func (c *call) swipe() []flow.Step {
	direction, start, end := c.direction(), c.arg("start", flow.ValidPoint), c.arg("end", flow.ValidPoint)
	step := flow.Step{Action: flow.Swipe, Arg: direction, Details: flow.Details{Duration: cmp.Or(c.duration("duration"), swipeTime)}}
	hasPoints := c.args["start"] != nil || c.args["end"] != nil
	if hasPoints == (c.args["direction"] != nil) || (c.args["start"] == nil) != (c.args["end"] == nil) {
		c.Faultf(c.line, "swipe takes either direction, or both start and end.")
	}
	if from := c.target("from"); from != nil && !hasPoints {
		step.Target = from
		return one(step)
	}
	if points, known := map[string][2]string{
		flow.Up: {"50%,50%", "50%,10%"}, flow.Down: {"50%,20%", "50%,90%"}, flow.Left: {"90%,50%", "10%,50%"}, flow.Right: {"10%,50%", "90%,50%"},
	}[direction]; known {
		start, end = points[0], points[1]
	}
	if start != "" {
		step.Action, step.Target, step.Arg = flow.SwipeTo, &flow.Target{Point: start}, end
	}
	return one(step)
}

const scrollTime = 20 * time.Second

func (c *call) scrollUntilVisible() []flow.Step {
	step := flow.Step{Action: flow.ScrollTo, Target: c.target("element"), Arg: cmp.Or(c.direction(), flow.Down)}
	step.Centre = c.flag("centerElement", false)
	return c.timed(step, scrollTime)
}
