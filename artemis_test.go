package artemis_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/artemis/artemis"
	"github.com/artemis/artemis/internal/demo"
	"github.com/artemis/artemis/internal/standin/rig"
)

func shop(t *testing.T) artemis.Options {
	r := rig.Start(t, rig.Options{Way: rig.Web})
	t.Chdir(r.Dir)
	return artemis.Options{App: r.App, Env: map[string]string{"PASSWORD": demo.Password}}
}

func TestFlowsRunAsSubtestsAndLeaveTheirLocks(t *testing.T) {
	artemis.Test(t, shop(t), "sign-in.yaml")
	for _, left := range []string{"sign-in.lock", ".artemis/.gitignore"} {
		if _, err := os.Stat(left); err != nil {
			t.Error(err)
		}
	}
}

func TestAQuarantinedCaseDoesNotFailTheTest(t *testing.T) {
	options := shop(t)
	for name, text := range map[string]string{"a.yaml": "tags: [quarantined]\nsteps: [assert: {equal: [1, 2]}]", "b.yaml": "steps: [see: Sign in]"} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	artemis.Test(t, options, "a.yaml", "b.yaml")
}

func TestAFailingFlowIsAnError(t *testing.T) {
	options := shop(t)
	options.Timeout = 300 * time.Millisecond
	if err := os.WriteFile("absent.yaml", []byte("steps: [see: Not on any screen]"), 0o600); err != nil {
		t.Fatal(err)
	}
	result, err := artemis.Run(t.Context(), options, "absent.yaml")
	if !errors.Is(err, artemis.ErrNotPassed) || result.Verdict != "failed" || !strings.Contains(result.Cases[0].Message, "absent.yaml:1") {
		t.Errorf("got %+v, %v", result, err)
	}
	if result, err := artemis.Run(t.Context(), options, "missing.yaml"); result != nil || err == nil {
		t.Errorf("a missing file gave %+v, %v", result, err)
	}
}

func TestAFailedStepThatWasIgnoredFailsAtClose(t *testing.T) {
	ctx := t.Context()
	app, err := artemis.Launch(ctx, shop(t))
	if err != nil {
		t.Fatal(err)
	}
	const awkward = `${HOME}: {"a"} #1`
	if err := errors.Join(app.Input(ctx, "Username", awkward), app.Do(ctx, "read: {from: Username, as: TYPED}", "use: shared/sign-in.yaml")); err != nil {
		t.Error(err)
	}
	if typed, err := app.Variable("TYPED"); typed != awkward {
		t.Errorf("the field held %q, %v", typed, err)
	}
	if err := app.Do(ctx, `{see: "${PASSWORD}", timeout: 0.3}`); !errors.Is(err, artemis.ErrNotPassed) || strings.Contains(err.Error(), demo.Password) {
		t.Errorf("got %v", err)
	}
	if result, err := app.Close(); !errors.Is(err, artemis.ErrNotPassed) || result.Verdict != "failed" {
		t.Errorf("got %+v, %v", result, err)
	}
}
