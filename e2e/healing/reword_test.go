package healing

import (
	"testing"

	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// reword accepts the first heal of a run, and changes its words if there are any to change.
func (r ran) reword() error {
	r.accept()
	rewording, err := review.Reword(r.Proposals[0])
	if rewording == nil {
		return err
	}
	return rewording.Apply()
}

func TestRewording(t *testing.T) {
	for _, c := range []struct{ name, steps, label, want string }{
		{"a label", "[tap: next] # Next", "Continue", "[tap: Continue] # Next"},
		{"an id that holds the label", "[tap: {id: next_btn}]", "Continue", "[tap: {id: onward}]"},
		{"an id and a label", "[tap: {id: next_btn, label: Next}]", "Continue", "[tap: {id: onward, label: Next}]"},
		{"a sentence in Chinese", "[点击Next按钮]", "Continue", "[点击Continue按钮]"},
		{"Windows line ends", "\r\n  # Next\r\n  - tap: Next\r", "Continue", "\r\n  # Next\r\n  - tap: Continue\r"},
		{"a label with a count", "[tap: Next]", "Next (3)", "[tap: Next]"},
	} {
		scenario(t, c.name, c.steps, func(f folder) {
			f.run(shop("Next#next_btn→next"), trace.Passed, "Next")
			now := shop(c.label + "#onward→next")
			f.must(f.run(now, trace.Healed, c.label).reword())
			if got := f.read("flow.yaml"); got != "steps: "+c.want+"\n" {
				f.Errorf("the flow is %q", got)
			}
			f.run(now, trace.Passed, c.label)
		})
	}
	scenario(t, "a label in a list", "[tap: Help]", func(f folder) {
		f.run(shop("Sam>Orders|Kim>Help→next"), trace.Passed, "Kim>Help")
		now := shop("Sam>Orders|Kim>Help centre→next")
		f.must(f.run(now, trace.Healed, "Kim>Help centre").reword())
		if got := f.read("flow.yaml"); got != "steps: [tap: Help centre]\n" {
			f.Errorf("the flow is %q", got)
		}
	})
	scenario(t, "only once every platform has the new words", "[tap: Next]", func(f folder) {
		f.run(shop("Next→next"), trace.Passed, "Next")
		f.runOn(&phone{app: shop("Next→next"), platform: screen.IOS}, trace.Passed, "Next")
		if f.run(shop("Continue→next"), trace.Healed, "Continue").reword() == nil {
			f.Error("the words that iOS runs by were changed")
		}
		f.must(f.runOn(&phone{app: shop("Continue→next"), platform: screen.IOS}, trace.Healed, "Continue").reword())
		if got := f.read("flow.yaml"); got != "steps: [tap: Continue]\n" {
			f.Errorf("the flow is %q", got)
		}
	})
}
