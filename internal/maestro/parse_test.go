package maestro

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/testenv"
)

const header = "appId: com.example\n---\n"

// outline gives steps on one line, with their bodies and the options that a translation sets.
func outline(steps []flow.Step) string {
	var parts []string
	for _, s := range steps {
		text := s.String()
		if len(s.Body) > 0 {
			text += " [" + outline(s.Body) + "]"
		}
		if s.Timeout > 0 {
			text += " within " + s.Timeout.String()
		}
		if s.Optional {
			text += " optional"
		}
		if s.Limit != nil {
			text += " on " + strings.Join(s.Limit.Platforms, "+")
		}
		parts = append(parts, text+s.Threshold+s.Millis+s.Reason)
	}
	return strings.Join(parts, "; ")
}

// translations has at least one line for each supported command and each option of a selector.
const translations = `
tapOn: 0123 → tap: {maestro: {text: 0123}}
tapOn: {id: a, index: -1, point: "5%,5%", repeat: 3, delay: 50} → tap: {target: {point: "5%,5%", maestro: {id: a, index: "-1"}}, times: 3, interval: 50ms}
tapOn: {point: "10,20", optional: true, label: Why} → tap: {point: "10,20"} optionalWhy
tapOn: {text: A, retryTapIfNoChange: true, waitUntilVisible: true, waitToSettleTimeoutMs: 5} → tap: {maestro: {text: A}}
doubleTapOn: A → doubleTap: {maestro: {text: A}}
doubleTapOn: {text: A, delay: 200} → tap: {target: {maestro: {text: A}}, times: 2, interval: 200ms}
longPressOn: {text: A, below: {id: b, optional: true}} → longPress: {maestro: {text: A, below: {id: b}}}
back → press: Back
scroll → scroll: down
swipe: {direction: LEFT} → swipeTo: {from: {point: "90%,50%"}, to: "10%,50%", duration: 400ms}
swipe: {direction: up, from: A, duration: 1000} → swipe: {target: {maestro: {text: A}}, direction: up, duration: 1s}
swipe: {start: "1,2", end: "3,4", from: A} → swipeTo: {from: {point: "1,2"}, to: "3,4", duration: 400ms}
scrollUntilVisible: {element: A, timeout: 800} → scrollTo: {target: {maestro: {text: A}}, direction: down} within 800ms
scrollUntilVisible: {element: {id: a, optional: true}, direction: UP, centerElement: true} → scrollTo: {target: {maestro: {id: a}}, direction: up, centre: true} within 20s optional
assertVisible: {traits: square long-text, width: 5} → see: {maestro: {width: 5, traits: square long-text}}
assertNotVisible: A → notSee: {maestro: {text: A}}
assertTrue: ${a > 1} → assert: {isTrue: "${a > 1}"}
extendedWaitUntil: {visible: A, timeout: 60_000} → see: {maestro: {text: A}} within 1m0s
extendedWaitUntil: {notVisible: A, timeout: "${T}"} → wait: {notSee: {maestro: {text: A}}}${T}
extendedWaitUntil: {visible: A, notVisible: B} → wait: [{see: {maestro: {text: A}}}, {notSee: {maestro: {text: B}}}]
waitForAnimationToEnd → wait: {still: true} within 15s optional
assertScreenshot: a.png → assertScreenshot: a.png95
assertDarkMode → assert: {theme: dark}
assertLightMode → assert: {theme: light}
assertWithAI: It is red → modelCheck: It is red
assertNoDefectsWithAI: {optional: true} → modelCheck: No text or control is cut off, and none overlaps another optional
takeScreenshot: {path: a, cropOn: B} → see: {maestro: {text: B}}; screenshot: a
startRecording: videos/a → screenshot: a
stopRecording → screenshot: end of recording
inputText: 1.10 → append: 1.10
inputText: “a” #b → append: "“a”"
eraseText → erase
eraseText: 2 → erase: 2
copyTextFrom: A → read: {from: {maestro: {text: A}}, as: copiedText}
pasteText → append: "${maestro.copiedText}"
setClipboard: a → evalScript: {source: "${maestro.copiedText = text}", env: {text: a}}
hideKeyboard → hideKeyboard
pressKey: volume up → press: VolumeUp on android
inputRandomText: {length: 3} → append: "${faker.text().text(3)}"
inputRandomNumber → append: "${faker.number().digits(8)}"
inputRandomEmail → append: "${faker.internet().emailAddress()}"
inputRandomPersonName → append: "${faker.name().fullName()}"
inputRandomCityName → append: "${faker.address().cityName()}"
inputRandomCountryName → append: "${faker.address().country()}"
inputRandomColorName → append: "${faker.color().name()}"
launchApp → launch: {reset: restart, permissions: {all: allow}}
launchApp: {appId: b, stopApp: false, permissions: {all: unset}, arguments: {a: true, b: "1"}} → launch: {reset: resume, app: b, arguments: {a: true, b: "1"}, permissions: {all: unset}} on android+ios
launchApp: {clearState: true, clearKeychain: true} → clearKeychain; launch: {reset: clear, permissions: {all: allow}}
stopApp: b → stop: {app: b}
killApp → stop
clearState → clearData
clearKeychain → clearKeychain
setPermissions: {permissions: {camera: deny}} → launch: {reset: resume, permissions: {camera: deny}} on android+ios
openLink: {link: /a, browser: true} → open: /a on ios+web
openBrowser: /a → open: /a on ios+web
setLocation: {latitude: 1.5, longitude: -2} → location: 1.5,-2
travel: {points: ["0,0", "0,0.001"], speed: 111.195} → location: 0,0; location: {place: "0,0.001", duration: 1s}
setOrientation: landscapeRight → rotate: landscape on android+ios
setAirplaneMode: enabled → network: offline on android+web
toggleAirplaneMode → network: toggle on android+web
setDarkMode: {value: disabled} → theme: light
toggleDarkMode → theme: toggle
addMedia: [a.png, b.mp4] → addMedia: a.png on android+ios; addMedia: b.mp4 on android+ios
runFlow: {file: a.yaml, env: {A: b}, when: {platform: iOS, true: "${X}"}} → when: [{platform: ios}, {isTrue: "${X}"}] [use: {file: a.yaml, env: {A: b}}]
runFlow: {commands: [back, scroll]} → press: Back; scroll: down
runFlow: {commands: [back], optional: true} → runFlow [press: Back] optional
repeat: {times: 2, while: {notVisible: A}, commands: [back]} → repeat: {times: 2, while: {notSee: {maestro: {text: A}}}} [press: Back]
retry: {maxRetries: 9, file: a.yaml} → retry: 3 [use: a.yaml]
runScript: a.js → runScript: a.js
evalScript: ${output.a = 1} → evalScript: "${output.a = 1}"
action: back → press: Back
`

func TestEachCommandTranslates(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(translations)) {
		command, want, _ := strings.Cut(strings.TrimSpace(line), " → ")
		f, faults := Parse("f.yaml", []byte(header+"- "+command))
		if got := outline(f.Steps); got != want || faults != nil {
			t.Errorf("%s\n got %s\nwant %s\n%v", command, got, want, faults)
		}
	}
}

// The flows that really run are in these files.
func TestEachSupportedRowIsTested(t *testing.T) {
	var run string
	for _, path := range []string{"e2e/testdata/maestro.txtar", "e2e/testdata/maestro_verdicts.txtar", "internal/maestro/phones_test.go"} {
		run += readFile(t, filepath.Join(testenv.Root(), path))
	}
	for _, c := range commandTable() {
		_, faults := Parse("f.yaml", []byte(header+"- "+cmp.Or(c.example, c.name)))
		switch {
		case c.refusal != "" && !strings.Contains(fmt.Sprint(faults), c.name+" is not supported"):
			t.Errorf("%s is not refused by name: %v", c.name, faults)
		case c.refusal == "" && (faults != nil || !strings.Contains(translations, "\n"+c.name) || !strings.Contains(run, "- "+c.name)):
			t.Errorf("%s lacks a sound example, a translation or a run: %v", c.name, faults)
		}
	}
	selected := readFile(t, filepath.Join(testenv.Root(), "internal/locate/maestro_test.go"))
	for _, key := range flow.SelectorKeys() {
		if !strings.Contains(selected, key.Name+": ") {
			t.Errorf("no test selects by %s", key.Name)
		}
	}
	if commands, fields := len(commandTable()), len(flow.SelectorKeys())+len(options); commands != 57 || fields != 29 {
		t.Errorf("there are %d commands and %d fields; Maestro has 57 and 29", commands, fields)
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for src, want := range map[string]string{
		"- tapon: A":                                       `:3: "tapon" is not a Maestro command. Did you mean "tapOn"?`,
		"- waitForAnimationToEnd: {timout: 5}":             `Did you mean "timeout"?`,
		"- tapOn: A\n  optional: true":                     `:4: "optional" stands beside tapOn`,
		"- tapOn:\n    optional: true":                     "tapOn needs a selector",
		"- tapOn: {css: a}":                                "css is not supported",
		"- tapOn: {text: a, below: {start: b}}":            "start is not supported",
		"- tapOn: {text: a, childOf: {}}":                  "The selector is empty",
		"- assertVisible: {point: '1,1'}":                  "a point alone is no element",
		"- assertVisible: {text: ''}":                      "proves nothing",
		"- assertNotVisible: '[a-z&&[^b]]'":                "&& within [ ] is not supported",
		"- assertTrue: ${A} == 1":                          "always true",
		"- runFlow: {when: {true: a == 1}, file: b}":       "always true",
		"- evalScript: output.a = 1":                       "would do nothing",
		"- inputText: ${a +}":                              "is not JavaScript",
		"- inputText":                                      `inputText needs "text"`,
		"- swipe: {start: '1,1'}":                          "both start and end",
		"- repeat: {commands: [back]}":                     "would never end",
		"- runFlow: ${A}.yaml":                             "read before the run",
		"- runFlow: {file: a, commands: [back]}":           "either file or commands",
		"- pressKey: TV Input":                             "not a supported key",
		"- setOrientation: UPSIDE_DOWN":                    "not an orientation",
		"- setLocation: {latitude: 91, longitude: 0}":      "from -90 to 90",
		"- addMedia: [notes.txt]":                          "not a picture's or a video's ending",
		"- launchApp: {permissions: {camra: deny}}":        `Did you mean "camera"?`,
		"- extendedWaitUntil: {visible: A, timeout: soon}": "number of milliseconds",
		"- back\n---\n- back":                              "A second document",
		"# nothing":                                        "There are no commands",
	} {
		if _, faults := Parse("f.yaml", []byte(header+src)); len(faults) != 1 || !strings.Contains(faults.Error(), want) {
			t.Errorf("%s\n got %v\nwant %s", src, faults, want)
		}
	}
	for src, want := range map[string]string{
		"- launchApp": "starts with", "name: a\n---\n- launchApp": `needs "appId"`, "appId: a\nonFlowStrat: []\n---\n- back": `Did you mean "onFlowStart"?`,
	} {
		if _, faults := Parse("f.yaml", []byte(src)); !Is([]byte(src)) || !strings.Contains(fmt.Sprint(faults), want) {
			t.Errorf("%s\n got %v\nwant %s", src, faults, want)
		}
	}
}

func TestOtherFilesAreNotTakenForFlows(t *testing.T) {
	for _, src := range []string{"app: a\nsteps:\n- tapOn: A", "url: http://a\n---\nkind: Pod", "appId: a\nproductName: b", "---\n- a\n- b"} {
		if Is([]byte(src)) {
			t.Errorf("%q is taken for a Maestro flow", src)
		}
	}
}

func TestRefusalsFollowPlatformConditions(t *testing.T) {
	f, _ := Parse("f.yaml", []byte(header+`- runFlow: {when: {platform: Android}, commands: [toggleAirplaneMode, {pressKey: Power}]}
- runFlow: {when: {visible: A}, commands: [{setOrientation: PORTRAIT}]}`))
	got := fmt.Sprint(f.Refusals("android"), f.Refusals("ios"), f.Refusals("web"))
	if want := "  f.yaml:4: setOrientation cannot be done on web, only on android or ios."; !strings.HasPrefix(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNeedsAreTheLoneNames(t *testing.T) {
	f, _ := Parse("f.yaml", []byte(`appId: ${APP}
env: {A: '${A || "x"}'}
onFlowStart: [{inputText: "${HOOK}"}]
---
- inputText: ${A} ${B} ${C.length} \${D} ${MAESTRO_FILENAME}
- runFlow: {when: {visible: "${E}"}, env: {F: f}, commands: [{assertNotVisible: {below: "${F}${G}"}}]}
- runFlow: {when: {true: "${typeof H == 'string'}"}, commands: [{inputText: "${H}"}]}`))
	if got, want := fmt.Sprint(f.Needs()), "[{APP f.yaml 0} {HOOK f.yaml 3} {B f.yaml 5} {E f.yaml 6} {G f.yaml 6}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestConvert(t *testing.T) {
	f, faults := Convert("f.yaml", []byte(`appId: com.example
env: {WHO: '${WHO || "Ada"}'}
---
- launchApp: {clearState: true}
- tapOn: Sign in
- tapOn: {id: "com.example:id/name"}
- inputText: ${ WHO } \${x}
- runFlow: {when: {visible: "Hi .*"}, file: sub.yaml, env: {A: "${WHO}"}}
- copyTextFrom: {text: Code, index: 1}
- pasteText`))
	want := `app: com.example
reset: clear
env: {WHO: Ada}
steps:
  - tap: {label: Sign in}
  - tap: {id: name}
  - append: "${WHO} $${x}"
  - when: {see: {maestro: {text: Hi .*}}}
    steps:
      - use: {file: sub.yaml, env: {A: "${WHO}"}}
  - read: {from: {maestro: {text: Code, index: 1}}, as: copiedText}
  - append: "${copiedText}"
`
	if got := string(f.Text()); got != want || faults != nil {
		t.Errorf("got\n%s%v", got, faults)
	}
	_, faults = Convert("f.yaml", []byte(header+"- runScript: a.js\n- inputText: ${a.b}\n- assertScreenshot: a"))
	for i, what := range []string{":3: runScript cannot", ":4: JavaScript in", ":5: assertScreenshot cannot"} {
		if len(faults) != 3 || !strings.Contains(faults[i].Error(), what) {
			t.Fatalf("got %v, want %s", faults, what)
		}
	}
}

var update = flag.Bool("update", false, "rewrite the generated tables")

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestManualIsCurrent(t *testing.T) {
	const marker = "<!-- Generated from here on: go test ./internal/maestro -update -->\n"
	path := filepath.Join(testenv.Root(), "docs", "maestro.md")
	written, _, _ := strings.Cut(readFile(t, path), marker)
	want := written + marker + "\n" + Reference()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readFile(t, path) != want {
		t.Error("docs/maestro.md is stale: run go test ./internal/maestro -update")
	}
}
