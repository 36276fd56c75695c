package flow

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func TestExpand(t *testing.T) {
	lookup := func(name string) (string, bool) {
		value, set := map[string]string{"A": "1+${B}", "EMPTY": "", "WAY": "UP"}[name]
		return value, set
	}
	for src, want := range map[string]string{
		`see: {matches: "${A}.*", below: "$${A}"}`: `see: {matches: "1\\+\\$\\{B\\}.*", below: "${A}"}`,
		`input: ${A}${EMPTY}`:                      `input: "1+${B}"`,
		`swipe: ${WAY}`:                            "swipe: up",
		`script: echo ${A}`:                        `script: "echo ${A}"`,
		`use: {file: f, env: {X: a, Y: "${X}"}}`:   "use: {file: f, env: {X: a, Y: a}}",
		`notSee: ${B}`:                             "the variable B is not set",
		`notSee: ${EMPTY}`:                         "${EMPTY} is empty, and the step needs a text there",
	} {
		step := mustParse(t, "steps:\n- "+src).Steps[0]
		before := step.String()
		expanded, err := step.Expand(lookup)
		got := expanded.String()
		if err != nil {
			got = err.Error()
		}
		if got != want || step.String() != before {
			t.Errorf("%s\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestNeeds(t *testing.T) {
	f := mustParse(t, `env: {A: "${HOST}${unique}"}
data: [{ROW: 1, SOME: 2}, {ROW: 3}]
steps:
- see: ${A}${ROW}${SOME}${LATE}
- {read: {from: x, as: LATE}, expect: "${LATE}"}
- use: {file: sub, env: {GIVEN: 1}}
- script: {run: "x ${SHELL}", as: CODE}
- see: ${CODE}${FROM_SUB}${GIVEN}
- script: y
- see: ${ANY}`)
	f.Steps[2].Sub = mustParse(t, `steps: [see: "${A}${GIVEN}${DEEP}", read: {from: x, as: FROM_SUB}]`)
	want := "[{HOST f.yaml 1} {SOME f.yaml 4} {LATE f.yaml 4} {DEEP f.yaml 1} {GIVEN f.yaml 8}]"
	if got := fmt.Sprint(f.Needs()); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		a     string
		test  Test
		b     string
		holds bool
	}{
		{"5.0", Equal, "5", true}, {"0123", Equal, "123", false}, {" a\u00a0b", Equal, "a b", true}, {"a", NotEqual, "A", true},
		{"Order 12", Includes, "12", true}, {"$1,234.50", GreaterThan, "1234.49", true}, {"￥３０", AtMost, "30", true},
		{"Total -5.00", LessThan, "0", true}, {"-$5", AtLeast, "0", false}, {"Cart (2)", GreaterThan, "2", false},
		{"010", AtLeast, "10", true}, {"9007199254740993", GreaterThan, "9007199254740992", true},
	} {
		if holds, err := (Condition{Test: c.test, Args: []string{c.a, c.b}}).Compare(); err != nil || holds != c.holds {
			t.Errorf("%v: got %v, %v", c, holds, err)
		}
	}
	for _, text := range []string{"", "free", "2 of 3", "12,50", "1.234 €", "1,234", "1.2.3", "1.2k", "3万", "99+", "A-5", "Total - 5", "($5.00)", "$.50"} {
		if _, err := (Condition{Test: AtLeast, Args: []string{text, "0"}}).Compare(); err == nil {
			t.Errorf("guessed the number in %q", text)
		}
	}
}

func TestPatternAndPoint(t *testing.T) {
	pattern, err := Target{Matches: "paid|done"}.Pattern()
	if err != nil || !pattern.MatchString("Paid") || pattern.MatchString("Not done") {
		t.Errorf("got %v, %v", pattern, err)
	}
	for point, want := range map[string]string{"50%,90%": "100 90 true", "100%，0": "199 0 true", "200,5": "0 0 false", "5": "0 0 false"} {
		if x, y, err := ParsePoint(point, 200, 100); fmt.Sprint(x, y, err == nil) != want {
			t.Errorf("%s gave %d, %d, %v", point, x, y, err)
		}
	}
}

func drawText(t *rapid.T) string {
	awkward := rapid.SampledFrom([]string{"0123", "null", ": ", " #", `"`, "'", `\`, "\n", "\t", "<&>", "“x”", "：", "${A}", "- ", "{", ",", "|", "🙂", " ", "\u2028"})
	return strings.Join(rapid.SliceOfN(rapid.OneOf(awkward, rapid.StringN(0, 3, -1)), 0, 4).Draw(t, "text"), "") + "a"
}

func drawTarget(t *rapid.T) *Target {
	return rapid.SampledFrom([]*Target{
		{Description: drawText(t)}, {Label: drawText(t)},
		{Point: "5,5", Maestro: &Selector{Text: "a.*", Index: "-1", Checked: new(true), ChildOf: &Selector{ID: "0123"}, ContainsDescendants: []*Selector{{Text: "(1), [2]"}}}},
		{ID: drawText(t), Type: "tab", Below: &Target{Description: drawText(t)}, Above: &Target{Label: "b"}, Index: new(0), Value: new(""), Checked: new(false)},
	}).Draw(t, "target")
}

func drawCondition(t *rapid.T) *Condition {
	return &rapid.SampledFrom([][]Condition{
		{{Test: Visible, Target: drawTarget(t)}}, {{Test: NotBlank, Target: drawTarget(t)}}, {{Test: Equal, Args: []string{drawText(t), ""}}},
		{{Test: All, Parts: []Condition{{Test: NetworkIdle}, {Test: Absent, Target: drawTarget(t)}, {Test: OnPlatform, Args: Platforms}}}},
	}).Draw(t, "condition")[0]
}

func drawStep(t *rapid.T) Step {
	spec := rapid.SampledFrom(Actions()).Draw(t, "action")
	s := Step{Action: spec.Name}
	if spec.Target != Unused {
		s.Target = drawTarget(t)
	}
	if spec.Condition != Unused {
		s.Condition = drawCondition(t)
	}
	switch {
	case spec.ArgValues != nil:
		s.Arg = rapid.SampledFrom(spec.ArgValues).Draw(t, "arg")
	case spec.Body != Unused:
		s.Body = []Step{drawStep(t)}
		if spec.Arg != Unused {
			s.Arg = "2"
		}
	case spec.Name == AddMedia:
		s.Arg = "a.png"
	case spec.Name == Erase:
		s.Arg = "4"
	case spec.Name == SwipeTo || spec.Name == Location:
		s.Arg = "12,34"
	case spec.fixedArg || spec.Name == Sentence:
		s.Arg = "x"
	case spec.Arg != Unused:
		s.Arg = drawText(t)
	}
	if spec.Name == Launch {
		s.Details = Details{App: drawText(t), Arguments: []Argument{{"a", "true", true}, {"b", "true", false}}, Permissions: []Variable{{Name: "all", Value: Deny}}}
	}
	if rapid.Bool().Draw(t, "options") {
		s.Options = Options{drawCondition(t), 90500 * time.Millisecond, drawText(t), true, true, true}
	}
	return s
}

func TestStepsRoundTrip(t *testing.T) {
	steps := rapid.Custom(drawStep)
	for seed := range 1000 {
		want := steps.Example(seed)
		data := must(t)(want.MarshalJSON())
		var got Step
		if err := json.Unmarshal(data, &got); err != nil || !cmp.Equal(want, got) || strings.Contains(string(data), `\u003c`) {
			t.Fatalf("%s\n%v\n%s", data, err, cmp.Diff(want, got))
		}
		if line := want.String(); want.Body == nil && mustParse(t, "steps:\n- "+line).Steps[0].String() != line {
			t.Fatalf("the shorthand does not read back: %s", line)
		}
	}
}
