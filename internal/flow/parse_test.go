package flow

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustParse(t testing.TB, src string) *Flow {
	t.Helper()
	f, faults := Parse("f.yaml", []byte(src))
	if faults != nil {
		t.Fatalf("%v\n%s", faults, src)
	}
	return f
}

func TestStepsMeanWhatTheySay(t *testing.T) {
	for src, want := range map[string]string{
		"input: {into: Code, text: 0123}":         "input: {into: Code, text: 0123}",
		"input: 1.10":                             "input: 1.10",
		"set: {target: A, to: TRUE}":              "set: {target: A, to: on}",
		"set: A\n  to: 关":                         "set: {target: A, to: off}",
		"tap: {label: A, pick: first}":            "tap: {label: A, index: 0}",
		"scrollTo: {label: A, direction: Up}":     "scrollTo: {target: {label: A}, direction: up}",
		"press: return":                           "press: Enter",
		"launch":                                  "launch",
		"retry: {steps: [back]}":                  "retry: 1",
		"tap: A\n  when: B":                       "when: {see: B}",
		"tap：登录\n  expect：首页":                     "tap: 登录",
		"tap:\u00a0A\n  expect:\u00a0B":           "tap: A",
		"tap:Save":                                "tap: Save",
		"notSee: “错误”":                            "notSee: 错误",
		"tap: Save # a comment":                   "tap: Save",
		`Check that "Total: 5" is shown`:          `see: "Total: 5"`,
		`Check that "Order #1042" is shown # why`: `see: "Order #1042"`,
		`Type "a: b" into "c: d"`:                 `input: {into: "\"c: d\"", text: "a: b"}`,
		`"Saved" is shown`:                        "see: Saved",
		"Fill the form: name Ada":                 "Fill the form: name Ada",
		"script: |\n    - a \"b: c\" #d\n    x：y": `script: "- a \"b: c\" #d\nx：y"`,
		"assert: Check your email":                "assert: {see: Check your email}",
		"assert: Verify account":                  "assert: {see: Verify account}",
		"assert: 确认订单":                            "assert: {see: 确认订单}",
		"wait: 等待付款":                              "wait: {see: 等待付款}",
		"assert: Bluetooth is on":                 "assert: {see: Bluetooth is on}",
		"assert: 不应该看到“x”":                        "assert: {notSee: x}",
		"assert: Make sure it doubled":            "assert: {sentence: Make sure it doubled}",
		"assert: 不应该看到错误提示":                       "assert: {sentence: 不应该看到错误提示}",
		"wait: Network idle":                      "wait: {networkIdle: true}",
		"assert: {see: A, notSee: B}":             "assert: [{see: A}, {notSee: B}]",
	} {
		f, faults := Parse("f", []byte("steps:\n- "+src))
		if faults != nil || f.Steps[0].String() != want {
			t.Errorf("%s\n got %v %v\nwant %s", src, f.Steps, faults, want)
		}
	}
}

func TestFaults(t *testing.T) {
	bomb := "x-0: &a0 [a, a, a, a]\n"
	for i := range 20 {
		bomb += fmt.Sprintf("x-%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	for src, want := range map[string]string{
		"":                                         "f:1: The flow is empty",
		"steps: []":                                "no steps",
		"- tap: A":                                 `Put "steps:"`,
		"Steps: [back]":                            `Did you mean "steps"?`,
		"appId: a\n---\n- launchApp":               "Maestro",
		"steps: [back]\n---\nsteps: [back]":        "f:2: A second document",
		"steps:\n- tapOn: A":                       `f:2: "tapOn" is not an action. Did you mean "tap"?`,
		"steps:\n- launchApp":                      `Did you mean "launch"?`,
		"steps:\n- tapp: A\n  when: B":             `Did you mean "tap"?`,
		"steps:\n- tap: {text: A}":                 `Did you mean "label"?`,
		"steps:\n- see: A\n  timout: 5":            `f:3: "timout" is not a key of see. Did you mean "timeout"?`,
		"steps:\n- see: A\n  timeout: 5000":        "longer than an hour",
		"steps:\n- see: Order #1042":               "f:2: YAML drops",
		"steps:\n- see: a\tb":                      "holds a tab",
		"steps:\n- see: !x y":                      "as a tag",
		"steps:\n- notSee: ' '":                    "must not be empty",
		"steps:\n- notSee: ${ A }":                 "must start a variable",
		"steps:\n- notSee: {matches: '(?!A)'}":     "not a regular expression",
		"steps:\n- notSee: {matches: 'a)|(b'}":     "not a regular expression",
		"steps:\n- tap: A\n  tap: B":               "f:3: \"tap\" is already given on line 2",
		"steps:\n- tap: A\n  see: B":               "one action",
		"steps:\n- tap: A\n  expect:":              "A value is missing",
		"steps:\n- tap: A\n- expect: B":            "no action",
		"steps:\n- tap: {point: '120%,5%'}":        "outside",
		"steps:\n- wait: 3":                        "not a length of time",
		"steps:\n- input: {into: A, text: ${B}}":   "put a variable in quotes",
		"steps:\n- input: {into: A, text: x, y}":   "comma needs quotes",
		"steps:\n- repeat: {steps: [back]}":        `"times" or "while"`,
		"steps:\n- assert: {see: A, checked: yes}": "belongs to a target",
		`{"steps": [{"tap": null}]}`:               "no value",
		"steps: " + strings.Repeat("[", 9999):      "nest at most",
		"steps:\n" + strings.Repeat("- ", 9999):    "nest at most",
		bomb + "steps: *a20":                       "aliases written out",
	} {
		if _, faults := Parse("f", []byte(src)); !strings.Contains(faults.Error(), want) {
			t.Errorf("%.80s\n got %v\nwant %s", src, faults, want)
		}
	}
}

func TestEveryFaultComesWithItsLine(t *testing.T) {
	for _, src := range []string{
		"nam: x # a\r\nsteps: # b\r\n- tapp: A\r\n- back\r\n- swipe: dwn\r\n",
		"{\"nam\": 1,\n\t\"steps\": [\n\t\t{\"tapp\": \"A\"},\n\t\t\"back\",\n\t\t{\"swipe\": \"dwn\"}]}",
	} {
		_, faults := Parse("f", []byte(src))
		var lines []int
		for _, fault := range faults {
			lines = append(lines, fault.Line)
		}
		if !cmp.Equal(lines, []int{1, 3, 5}) {
			t.Errorf("%q gave\n%v", src, faults)
		}
	}
}

func TestWholeFlow(t *testing.T) {
	got := mustParse(t, `x-slow: &slow {timeout: 1.5, semantic: false}
task: Do it all
app: {iOS: a.b}
data: rows.csv
before: [{tap: A, <<: *slow}]
assert: [B, {notSee: C, optional: true}]`)
	want := &Flow{
		File: "f.yaml", Task: "Do it all", App: App{"ios": "a.b"}, DataFile: "rows.csv", DataLine: 4,
		Before: []Step{{Action: Tap, Line: 5, Target: &Target{Description: "A"}, Options: Options{Timeout: 1500e6, Exact: true}}},
		Steps:  []Step{{Action: Sentence, Line: 2, Arg: "Do it all"}},
		Assert: []Step{
			{Action: Assert, Line: 6, Condition: &Condition{Test: Visible, Target: &Target{Label: "B"}}},
			{Action: Assert, Line: 6, Condition: &Condition{Test: Absent, Target: &Target{Label: "C"}}, Options: Options{Optional: true}},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func FuzzParse(f *testing.F) {
	for _, spec := range Actions() {
		f.Add("x-a: &a !!str b\nsteps:\n  - " + spec.Example + "\n  - see: *a # c\n  - script: |\n      d\n")
	}
	f.Fuzz(func(t *testing.T, src string) {
		Resembles([]byte(src))
		flow, faults := Parse("f", []byte(src))
		if faults != nil {
			return
		}
		flow.Needs()
		flow.Walk(func(s *Step) {
			if _, err := s.MarshalJSON(); err != nil || s.String() == "" {
				t.Errorf("accepted a broken step: %#v", s)
			}
		})
	})
}
