package trace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExplorationIsStoredWithoutSecrets(t *testing.T) {
	dir, secrets := t.TempDir(), NewSecrets()
	if _, err := ReadExploration(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("an empty folder gave %v", err)
	}
	const secret = "open-sesame"
	secrets.Add(secret)
	x := &Exploration{
		App: secret, Goal: secret, Why: secret, Notes: []string{secret}, Stopped: Exhausted,
		Screens: []ExploredScreen{{Name: secret}}, Edges: []Edge{{Step: secret}},
		Findings: []Finding{{Kind: Crash, Standing: Confirmed, Message: secret, Reason: secret, Details: []string{secret}, Steps: []string{secret}}},
		HeldBack: []HeldBack{{Control: secret, Why: secret, Allow: secret, Element: Element{Locator: secret}}},
	}
	if err := WriteExploration(dir, x, secrets); err != nil {
		t.Fatal(err)
	}
	if stored, _ := os.ReadFile(filepath.Join(dir, ExplorationFile)); strings.Contains(string(stored), secret) {
		t.Errorf("the secret was stored:\n%s", stored)
	}
	if read, err := ReadExploration(dir); err != nil || read.Verdict() != Failed || x.Findings[0].Details[0] != secret {
		t.Errorf("read back %+v, %v from %+v", read, err, x)
	}
}

func TestNewerExplorationIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ExplorationFile), []byte(`{"version": 99, "screens": 3}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadExploration(dir); !errors.Is(err, errNewer) {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAConfirmedFindingFailsAnExploration(t *testing.T) {
	suspected := []Finding{{Kind: Crash, Standing: Suspected}}
	for want, x := range map[Verdict]Exploration{
		Passed: {Stopped: OutOfActions, Findings: suspected},
		Error:  {Stopped: Interrupted, Findings: suspected},
		Failed: {Stopped: Interrupted, Findings: []Finding{{Standing: Confirmed}}},
	} {
		if got := x.Verdict(); got != want {
			t.Errorf("%+v is %s, want %s", x, got, want)
		}
	}
}
