package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

func caseNamed(t *testing.T, name string) *testCase {
	t.Helper()
	cases, err := allCases()
	if err != nil {
		t.Fatal(err)
	}
	return cases[slices.IndexFunc(cases, func(c *testCase) bool { return c.Name == name })]
}

func TestTheCasesAreAsDescribed(t *testing.T) {
	cases, err := allCases()
	if err != nil {
		t.Fatal(err)
	}
	cases = slices.DeleteFunc(cases, func(c *testCase) bool { return c.Name == longCase })
	chinese := 0
	for _, c := range cases {
		actions := len(slices.DeleteFunc(slices.Clone(c.reference), referenceStep.isCheck))
		if actions < 6 || actions > 15 || actions == len(c.reference) || len(c.States) == 0 || c.Break.Bug == "" && c.Break.On == "" {
			t.Errorf("%s has %d actions, or lacks a check, a state or a break", c.Name, actions)
		}
		if words.IsHan([]rune(c.Prose)[0]) {
			chinese++
		}
	}
	if len(cases) != 30 || chinese != 15 {
		t.Errorf("%d cases, %d of them in Chinese", len(cases), chinese)
	}
}

func TestOnlyTheAppSaysWhatWasDone(t *testing.T) {
	green, red, hollow := outcome{}, outcome{Exit: 1}, outcome{Shortfall: "nothing was saved"}
	for _, c := range []struct {
		result
		right, falsePass bool
	}{
		{result{Part: onGood, Write: green, Replay: &green}, true, false},
		{result{Part: onGood, Write: green}, false, false},
		{result{Part: onGood, Write: green, Replay: &red}, false, false},
		{result{Part: onGood, Write: hollow, Replay: &green}, false, true},
		{result{Part: onGood, Write: green, Replay: &hollow}, false, true},
		{result{Part: onBroken, Write: red, Replay: &red}, true, false},
		{result{Part: onBroken, Write: red, Replay: &green}, false, true},
		{result{Part: onDroidTask, Write: green, Steps: 3, StepsRight: 2}, false, false},
	} {
		if c.result.right() != c.right || c.result.falsePass() != c.falsePass || c.falsePass && verdict(options{}, []result{c.result}) == nil {
			t.Errorf("%+v is misjudged", c.result)
		}
	}
}

func TestTheWitnessWantsStatesInOrderAndTheServersRecord(t *testing.T) {
	app, _ := startBackend(t.Context(), "shop")
	w := newWitness(app, caseNamed(t, "shop-push-off"), false)
	defer w.close()
	get := func(path string) string {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, w.server.URL+path, nil)
		request.Header.Set("Sec-Fetch-Dest", "document")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}
	if !strings.Contains(get("/"), "() => at('/settings')") {
		t.Error("the page has no witness")
	}
	for _, step := range [][2]string{
		{"/.witness?holding=01", "/settings"}, {"/.witness?holding=10", "/home"}, {"/.witness?holding=01", `"true" for Shoppers.0.push`}, {"/", "/settings"},
	} {
		get(step[0])
		if shortfall, err := w.shortfall(t.Context()); err != nil || !strings.Contains(shortfall, step[1]) {
			t.Errorf("after %s: %q, %v", step[0], shortfall, err)
		}
	}
}

func TestTheOracleAnswersFromThePrompt(t *testing.T) {
	p := readPrompt(`Screen:
[1] text "Password"
[2] input "Username" = "qa01"
[3] input "Password" password
[4] button "Sign in"
Stages:
1. Log in as qa01 with the password ${PASSWORD}
2. Go from home to the settings
Done in stage 1: input "Username" = "qa01"`)
	var got []string
	for _, m := range (oracle{caseNamed(t, "shop-push-off")}).decide(p) {
		got = append(got, strings.Join([]string{m.Action, m.Element, m.Text, m.Last}, " "))
	}
	if want := []string{"input 3 ${PASSWORD} no", "tap 4  yes"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestARecordingEndsAtTheFirstMiss(t *testing.T) {
	const state = `<Frame id='0'><button id='1' alt='Bob's card'><p id='2'>a < b</p></button><button id='3'>OK</button><button id='4'>OK</button></Frame>`
	touch := record{State: state, Action: "touch", Choice: 4}
	played := &task{Records: []record{touch, touch, touch, {State: state, Choice: -1}}}
	if step := played.asCase().reference[0]; step.Action != flow.Tap || step.Target.Label != "OK" || *step.Target.Index != 1 {
		t.Errorf("got %v", step)
	}
	app, rows := newRecording(played), layOut(state).rows
	if len(rows) != 4 || rows[0].Description != "Bob's card" || rows[1].Text != "a < b" {
		t.Fatalf("got %+v", rows)
	}
	for _, row := range []int{3, 2, 3} {
		_ = app.Touch(t.Context(), device.Gesture{Kind: device.Tap, From: screen.Centre(rows[row].Bounds)})
	}
	if right, miss := app.score(); right != 1 || miss != "a touch on element 3" {
		t.Errorf("got %d, %q", right, miss)
	}
}

func TestALedgerResumesOnlyItsOwnModel(t *testing.T) {
	o := options{model: "ollama/a", device: "web", out: t.TempDir(), artemis: filepath.Join(t.TempDir(), "artemis")}
	if err := os.WriteFile(o.artemis, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	first, _ := openLedger(o)
	if _, err := first.add(result{Part: onGood, Name: "one", Write: outcome{Exit: 3}}); err != nil {
		t.Fatal(err)
	}
	again, _ := openLedger(o)
	if r, err := (&bench{options: o, ledger: again}).resultOf(t.Context(), trial{part: onGood, name: "one"}); err != nil || r.Write.Exit != 3 {
		t.Errorf("got %+v, %v", r, err)
	}
	o.model = "ollama/b"
	if _, err := openLedger(o); err == nil {
		t.Error("another model's results were taken")
	}
}
