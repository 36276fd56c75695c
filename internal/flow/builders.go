package flow

import (
	"regexp"

	"github.com/artemis/artemis/internal/words"
)

// The builders that both languages share.

func does(action Action) func(*reading) Step {
	return func(m *reading) Step { return Step{Action: action, Target: m.target(), Arg: m.way()} }
}

// maybe marks a form that is as likely a request for several steps.
func maybe(build func(*reading) Step) func(*reading) Step {
	return func(m *reading) Step {
		m.doubtIf(true)
		return build(m)
	}
}

// surelyIf marks a form that is direct only when its target ends in such a word.
func surelyIf(word func() *regexp.Regexp, build func(*reading) Step) func(*reading) Step {
	return func(m *reading) Step {
		m.doubtIf(!m.targetIs(word))
		return build(m)
	}
}

// onlyIf marks a form that means something else unless its target ends in such a word.
func onlyIf(word func() *regexp.Regexp, build func(*reading) Step) func(*reading) Step {
	return func(m *reading) Step {
		m.refuseIf(!m.targetIs(word))
		return build(m)
	}
}

// unless marks a form that may mean something else when its target has such words.
func unless(word func() *regexp.Regexp, build func(*reading) Step) func(*reading) Step {
	return func(m *reading) Step {
		m.doubtIf(m.targetIs(word))
		return build(m)
	}
}

func types(m *reading) Step { return Step{Action: Input, Target: m.target(), Arg: m.value()} }

// switches reads the group "off".
func switches(m *reading) Step {
	m.loose = m.targetIs(inProse) && !m.targetIs(switchWord)
	if m.has("off") {
		return Step{Action: Set, Target: m.target(), Arg: Off}
	}
	return Step{Action: Set, Target: m.target(), Arg: On}
}

// inProse is how a sentence speaks of a setting, where a label would have a capital or quotes.
var inProse = words.Regexp(`^\p{Ll}[^\p{Lu}\x01]*$`)

var lowerCaseStart = words.Regexp(`^\p{Ll}`)

func selects(m *reading) Step {
	_, masked := m.part("value")
	m.refuseIf(lowerCaseStart().MatchString(masked))
	m.doubtIf(m.targetIs(placeWord))
	option, _ := switchState(m.name())
	return Step{Action: Set, Target: m.target(), Arg: option}
}

func presses(m *reading) Step {
	text, _ := m.part("key")
	key, err := keyName(text)
	m.refuseIf(err != nil)
	return Step{Action: Press, Arg: key}
}

var address = words.Regexp(`(?i)^(?:[a-z][a-z\d+.-]*://|/|\$\{\w*(?:url|link)\w*\})\S*$`)

func opens(m *reading) Step {
	text, _ := m.part("value")
	url, _ := unquote(text)
	m.refuseIf(!address().MatchString(url))
	return Step{Action: Open, Arg: url}
}

func restarts(*reading) Step { return Step{Action: Launch, Arg: string(ResetRestart)} }

func takesScreenshot(m *reading) Step {
	if m.has("value") {
		return Step{Action: Screenshot, Arg: m.name()}
	}
	return Step{Action: Screenshot}
}

var edgeWord = words.Regexp(`(?i)^(?:the )?(?:very )?(?:top|bottom|end|start)\b|^(?:页面|列表)?最?(?:[顶底][部端]?|[上下][面方]|末尾)$`)

func scrollsTo(m *reading) Step {
	m.doubtIf(m.targetIs(edgeWord))
	return does(ScrollTo)(m)
}

// sees reads the group "not".
func sees(m *reading) Step {
	if m.has("not") {
		return Step{Action: NotSee, Target: m.absent()}
	}
	return Step{Action: See, Target: m.checked()}
}

var timeOrEvent = words.Regexp(`(?i)^\d|\b(?:to [a-z]+|seconds?|minutes?|moment|loading)$|秒|分钟|加载|完成|片刻|一[会下]`)

// waits reads the group "not".
func waits(m *reading) Step {
	if m.has("not") {
		return Step{Action: Wait, Condition: &Condition{Test: Absent, Target: m.absent()}}
	}
	m.doubtIf(m.targetIs(timeOrEvent))
	return Step{Action: Wait, Condition: &Condition{Test: Visible, Target: m.checked()}}
}

func waitsForNetwork(*reading) Step {
	return Step{Action: Wait, Condition: &Condition{Test: NetworkIdle}}
}

func seesScreen(m *reading) Step {
	return Step{Action: Assert, Condition: &Condition{Test: OnScreen, Args: []string{m.name()}}}
}

func seesValue(m *reading) Step {
	target := m.checked()
	target.Value = new(m.value())
	return Step{Action: See, Target: target}
}

// seesState reads the groups "state" and "not".
func seesState(m *reading) Step {
	target, holds := m.checked(), !m.has("not")
	state, _ := m.part("state")
	switch words.Fold(state) {
	case "on", "checked", "ticked", "开启", "打开", "勾选":
		target.Checked = new(holds)
	case "off", "unchecked", "unticked", "关闭":
		target.Checked = new(!holds)
	case "selected", "选中":
		if m.targetIs(switchWord) {
			target.Checked = new(holds)
		} else {
			target.Selected = new(holds)
		}
	case "focused":
		target.Focused = new(holds)
	case "disabled", "禁用":
		holds = !holds
		fallthrough
	default:
		// Of a setting, "enabled" means on, and a switch that is off is enabled too.
		m.refuseIf(m.targetIs(switchWord))
		if target.Enabled = new(holds); !m.targetIs(controlWord) {
			target.Type = "button"
		}
	}
	return Step{Action: See, Target: target}
}
