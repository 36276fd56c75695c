package project

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestAFoldedFlowUnfoldsToWhatLoadGives(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"a.yaml":       "before: [use: part.yaml]\nsteps: [tap: A, {when: B, steps: [use: other.yaml]}]\nassert: [C]\nafter: [back]",
		"rows.yaml":    "data: [{N: 1}, {N: 2}]\ntask: Buy ${N} lamps",
		"part.yaml":    "steps: [tap: P, use: other.yaml]",
		"other.yaml":   "steps: [tap: O]",
		"maestro.yaml": "appId: a.b\n---\n- tapOn: M\n- runScript: s.js",
		"s.js":         "output.x = 1",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := Load([]string{dir})
	if err != nil {
		t.Fatal(err)
	}
	folded, err := load([]string{dir}, 0)
	if err != nil || len(folded) != 3 {
		t.Fatalf("got %d cases, %v", len(folded), err)
	}
	if err := os.RemoveAll(dir); err != nil {
		t.Fatal(err)
	}
	for i, f := range folded {
		if whole := Unfold(f); f.Folded == nil || !reflect.DeepEqual(whole, want[i]) {
			t.Errorf("got %+v\nwant %+v", whole, want[i])
		}
	}
}
