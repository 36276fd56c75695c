package importer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

var inlineExpected = words.Regexp(`(?i)(?:^|[\s;；,，。]+)(?:(?:[-=]>|→)\s*)?(?:expected(?: results?)?|[预預]期(?:[结結]果)?|期望(?:结果)?)\s*[:：]\s*`)

// stepsOf reads a list of steps, any of which may end in "Expected: …".
func stepsOf(text string) []Step {
	var steps []Step
	for _, it := range itemsOf(text) {
		step := Step{Do: unquoted(it.text), Caption: it.caption, number: it.number}
		if strings.ContainsAny(it.text, ":：") {
			parts := inlineExpected().Split(it.text, -1)
			step.Do, step.Expect = parts[0], slices.DeleteFunc(parts[1:], isNothing)
		}
		switch {
		case step.Do != "":
			steps = append(steps, step)
		case len(steps) > 0:
			steps[len(steps)-1].Expect = append(steps[len(steps)-1].Expect, step.Expect...)
		case len(step.Expect) > 0:
			steps = append(steps, step)
		}
	}
	return steps
}

// unquoted drops the quotes that some tools put around each whole step.
func unquoted(step string) string {
	inner := strings.TrimSuffix(strings.TrimPrefix(step, `"`), `"`)
	if len(inner) == len(step)-2 && strings.Contains(inner, " ") && !strings.Contains(inner, `"`) {
		return inner
	}
	return step
}

var ditto = words.Regexp(`(?i)^(?:同上|ditto|(?:same )?as above)[.。]?$`)

// tapsButton matches a last step that its author put at the head of the results.
var tapsButton = words.Regexp(`^(?:点击[^，,；]+按钮|(?i:tap|click)(?: on)? [^,;]+ button)[.。]?$`)

// addSteps adds steps with the lists of results that were written for them. With no steps,
// the results are further ones of the step before.
func (c *Case) addSteps(steps []Step, expected []string) {
	from := len(c.Steps)
	if len(steps) == 0 {
		from = max(0, from-1)
	}
	c.Steps = append(c.Steps, steps...)
	for _, text := range expected {
		c.expect(from, text)
	}
}

// expect gives a list of results to the steps from that one on: each to the step with its
// number where the numbers are those of the steps, and otherwise all to the last.
func (c *Case) expect(from int, text string) {
	results := itemsOf(text)
	if len(results) == 0 {
		return
	}
	if from == len(c.Steps) {
		c.Steps = append(c.Steps, Step{})
	}
	steps := c.Steps[from:]
	numbers := numbersOf(steps)
	byNumber, doubt := numbersAreSteps(results, numbers)
	if doubt {
		c.Doubts = append(c.Doubts, "The results are numbered otherwise than the steps, so some are checked after a later step. Move any that belong earlier.")
	}
	if !byNumber && len(results) > 1 && tapsButton().MatchString(results[0].text) {
		c.Steps, results = append(c.Steps, Step{Do: results[0].text}), results[1:]
		steps = c.Steps[from:]
	}
	for _, result := range results {
		owner := len(steps) - 1
		if at := slices.Index(numbers, result.number); byNumber && at >= 0 {
			owner = at
		}
		if ditto().MatchString(result.text) {
			c.Doubts = append(c.Doubts, "A result only says that it is the same as another. Write it out.")
		}
		if result.caption != "" {
			steps[owner].Expect = append(steps[owner].Expect, result.caption)
		}
		if !isNothing(result.text) {
			steps[owner].Expect = append(steps[owner].Expect, result.text)
		}
	}
}

func numbersOf(steps []Step) []string {
	numbers := make([]string, len(steps))
	for i, step := range steps {
		if numbers[i] = step.number; step.number == "" {
			numbers[i] = strconv.Itoa(i + 1)
		}
	}
	return numbers
}

// numbersAreSteps tells results that name their steps ("2. … 4. …", or one for each) from a
// mere list of the results at the end ("1. … 2. …" after five steps).
func numbersAreSteps(results []item, steps []string) (byNumber, doubt bool) {
	numbered := slices.DeleteFunc(slices.Clone(results), func(it item) bool { return it.number == "" })
	counts, known := true, true
	for i, it := range numbered {
		counts = counts && it.number == strconv.Itoa(i+1)
		known = known && slices.Contains(steps, it.number)
	}
	switch {
	case len(steps) == 1 || len(numbered) == 0:
		return false, false
	case counts && len(numbered) != len(steps):
		return false, len(numbered) > 1
	}
	return true, !known
}
