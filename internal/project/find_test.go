package project

import "testing"

func TestAPatternThatNoShellExpandedSelectsFlows(t *testing.T) {
	enter(t, files{"a1.yaml": anyFlow, "a2.yaml": anyFlow, "b.yaml": anyFlow})
	if flows, err := Load([]string{"a*.yaml"}); err != nil || len(flows) != 2 {
		t.Errorf("got %d flows, %v", len(flows), err)
	}
	if _, err := Load([]string{"b.yaml", "c*.yaml"}); err == nil {
		t.Error("a pattern that matches nothing is passed over")
	}
}
