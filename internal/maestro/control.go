package maestro

import (
	"strconv"

	"github.com/artemis/artemis/internal/flow"
)

const mostRetries = 3

func controlCommands() []command {
	return []command{
		{name: "runFlow", main: "file", keys: "file commands when env", translate: (*call).runFlow, example: "runFlow: sign-in.yaml",
			meaning: "The file may also be an Artemis flow."},
		{name: "repeat", keys: "commands! times while", translate: (*call).repeat, example: "repeat: {times: 3, commands: [back]}",
			meaning: "With `while` alone it fails after 100 rounds."},
		{name: "retry", keys: "maxRetries file commands env", translate: (*call).retry, example: "retry: {maxRetries: 2, commands: [back]}",
			meaning: "A pass on a later try makes the case `flaky`. A crash is not retried."},
		{name: "runScript", main: "file", keys: "file! env when", translate: (*call).runScript, example: "runScript: seed.js"},
		{name: "evalScript", main: "script", keys: "script!", translate: (*call).evalScript, example: "evalScript: ${output.total = 3}"},
		{name: "action", main: "action", keys: "action!", translate: (*call).alias, example: "action: back",
			meaning: "Another way to write `back`, `hideKeyboard`, `scroll`, `clearKeychain` or `pasteText`."},
	}
}

func (c *call) body() []flow.Step {
	n, before := c.args["commands"], len(c.Faults)
	steps := c.commands(n)
	if len(steps) == 0 && len(c.Faults) == before {
		c.Faultf(n.Line, "The list of commands is empty.")
	}
	return steps
}

// block gives the steps of a command that has a file or commands of its own.
func (c *call) block() []flow.Step {
	env := c.env()
	switch {
	case (c.args["file"] == nil) == (c.args["commands"] == nil):
		c.Faultf(c.line, "%s takes either file or commands.", c.name)
		return nil
	case c.args["file"] != nil:
		return one(flow.Step{Action: flow.Use, Arg: c.fixed("file", nil), Env: env})
	case len(env) > 0:
		return one(flow.Step{Action: flow.Block, Env: env, Body: c.body(), Said: c.name})
	}
	return c.body()
}

// holding gives a step with others as its body, of which those made for this call get its line.
func (c *call) holding(outer flow.Step, body []flow.Step) []flow.Step {
	for i := range body {
		if body[i].Line == 0 {
			body[i].Line = c.line
		}
	}
	outer.Body = body
	return one(outer)
}

func (c *call) guarded(steps []flow.Step) []flow.Step {
	if condition := c.condition("when"); condition != nil {
		return c.holding(flow.Step{Action: flow.When, Condition: condition}, steps)
	}
	return steps
}

func (c *call) runFlow() []flow.Step {
	steps := c.guarded(c.block())
	if c.optional && len(steps) > 0 && steps[0].Line != 0 {
		return one(flow.Step{Action: flow.Block, Body: steps})
	}
	return steps
}

func (c *call) repeat() []flow.Step {
	if c.args["times"] == nil && c.args["while"] == nil {
		c.Faultf(c.line, "repeat needs times or while, or it would never end.")
	}
	return one(flow.Step{Action: flow.Repeat, Arg: c.arg("times", checkAs(flow.Repeat)), Condition: c.condition("while"), Body: c.body()})
}

func (c *call) retry() []flow.Step {
	retries := c.arg("maxRetries", flow.WholeNumber(flow.MaxRounds))
	if count, err := strconv.Atoi(retries); err == nil {
		retries = strconv.Itoa(min(count, mostRetries))
	} else if retries == "" {
		retries = "1"
	}
	return c.holding(flow.Step{Action: flow.Retry, Arg: retries}, c.block())
}

func (c *call) runScript() []flow.Step {
	file := c.fixed("file", nil)
	return c.guarded(one(flow.Step{Action: flow.RunScript, Arg: file, Env: c.env(), Said: "runScript: " + file}))
}

func (c *call) evalScript() []flow.Step {
	text := c.arg("script", nil)
	if text != "" && len(expressions(text)) == 0 {
		c.Faultf(c.line, "This would do nothing, since only what stands in ${…} is evaluated. Write it as in: %s", c.example)
	}
	step := flow.Step{Action: flow.EvalScript, Arg: text, Said: "evalScript: " + text}
	if flow.IsSecretName(text) { // it may spell one out
		step.Said = c.name
	}
	return one(step)
}

func (c *call) alias() []flow.Step {
	meant := commandNamed(c.fixed("action", flow.OneOf("an action", "back", "hideKeyboard", "scroll", "clearKeychain", "pasteText")))
	if meant == nil {
		return nil
	}
	return meant.translate(c)
}
