package project

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/lock"
)

func TestCreateFlowOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "sign-in-2.lock"), []byte("another flow's"), 0o644); err != nil {
		t.Fatal(err)
	}
	f := &flow.Flow{Steps: []flow.Step{{Action: flow.Back}}}
	for _, want := range []string{"sign-in.yaml", "sign-in-3.yaml"} {
		if path, err := CreateFlow(dir, "../Sign in!", f, &lock.Lock{}); err != nil || path != filepath.Join(dir, want) {
			t.Fatalf("got %s, %v; want %s", path, err, want)
		}
	}
	if flows, err := Load([]string{dir}); err != nil || len(flows) != 2 {
		t.Errorf("%d flows load: %v", len(flows), err)
	}
}

func TestStem(t *testing.T) {
	for text, want := range map[string]string{"登录：错误密码": "登录-错误密码", "***": "flow", "COM1": "com1-flow", "Artemis": "artemis-flow"} {
		if got := Stem(text); got != want {
			t.Errorf("Stem(%q) = %q, want %q", text, got, want)
		}
	}
}
