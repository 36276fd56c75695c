package healing

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

func TestAFailureIsNeverLost(t *testing.T) {
	scenario(t, "in a sub-flow", "[use: a.yaml, use: b.yaml]", func(f folder) {
		f.write("a.yaml", "steps: [see: Alpha]")
		f.write("b.yaml", "steps: [tap: Next]")
		f.run(shop("Next→next"), trace.Failed)
	})
	scenario(t, "behind a failing hook", "[see: Alpha]\nafter: [see: Beta]", func(f folder) {
		if message := f.run(shop("Next"), trace.Failed).Message(); !strings.HasPrefix(message, `"Alpha"`) || !strings.Contains(message, "Beta") {
			f.Errorf("the message is %q", message)
		}
	})
	scenario(t, "behind a hook that passes", "[see: Alpha]\nafter: [see: Shop]", func(f folder) {
		f.run(shop("Next"), trace.Failed)
	})
}

func TestChecksWaitForTheScreenThatComes(t *testing.T) {
	scenario(t, "see", "[tap: Next, see: Delivery]", func(f folder) {
		f.run(shop("Next→next@1500ms"), trace.Passed, "Next")
	})
	late := func(views string) app {
		return app{"start": "heading:Shop|Next→next@1500ms", "next": "heading:Delivery|" + views}
	}
	scenario(t, "notSee, on a replay", "[tap: Next, see: Delivery, notSee: Error]", func(f folder) {
		f.run(late("text:Soon"), trace.Passed, "Next")
		f.run(late("text:Error 5"), trace.Failed, "Next")
	})
	scenario(t, "notSee, on a first run", "[tap: Next, notSee: Error]", func(f folder) {
		f.run(late("text:Error 5"), trace.Failed, "Next")
	})
}

func TestBlame(t *testing.T) {
	const steps = "[tap: Next, see: Delivery]"
	scenario(t, "a step that never passed", steps, func(f folder) {
		f.run(shop("Next→other"), trace.Failed, "Next").blames(trace.Test).says("The last action was tap: Next", "never passed")
	})
	scenario(t, "a step that passed before", steps, func(f folder) {
		f.run(shop("Next→next"), trace.Passed, "Next")
		f.run(shop("Next"), trace.Failed, "Next").blames(trace.App).says("no effect", `this came: heading "Delivery"`)
		f.write("flow.yaml", "steps: [tap: Next, see: Delivry]")
		f.run(shop("Next→next"), trace.Failed, "Next").blames(trace.Test)
	})
	scenario(t, "after a step that did something else", steps, func(f folder) {
		f.run(shop("Next→next"), trace.Passed, "Next")
		r := f.run(shop("Next→other"), trace.Failed, "Next").blames(trace.App).says("did not do what it did when recorded")
		if strings.Contains(r.account(), "before it did what it did") {
			f.Errorf("a step that led elsewhere is vouched for:\n%s", r.account())
		}
	})
	scenario(t, "after steps that did the same", "[tap: Next, see: Total 5]", func(f folder) {
		total := func(sum string) app { return app{"start": "Next→next", "next": "heading:Bag|text:Total " + sum} }
		f.run(total("5"), trace.Passed, "Next")
		f.run(total("6"), trace.Failed, "Next").blames(trace.App).says("The step before it did what it did when recorded")
	})
	scenario(t, "an error dialog, on a first run too", "[tap: Next, tap: Close]", func(f folder) {
		f.run(app{"start": "Next→next", "next": "dialog|heading:Something went wrong|Close→start"}, trace.Failed, "Next").blames(trace.App)
	})
	scenario(t, "a screen that never came", steps, func(f folder) {
		f.run(app{"start": "Next→next", "next": "spinner:"}, trace.Failed, "Next").says("still loading")
		f.run(app{"start": "Next→next", "next": "group:"}, trace.Failed, "Next").says("is blank")
	})
	scenario(t, "a lost phone is tried again", steps, func(f folder) {
		if r := f.runOn(&phone{app: shop("Next→next"), lostAt: "next"}, trace.Error, "Next").blames(trace.Environment); !r.Restart {
			f.Error("the case is not started again")
		}
	})
	scenario(t, "but not once it may have paid", "[tap: Pay now, see: Delivery]", func(f folder) {
		if r := f.runOn(&phone{app: shop("Pay now→next"), lostAt: "next"}, trace.Error, "Pay now").blames(trace.Environment); r.Restart {
			f.Error("the case is started again")
		}
	})
}

func TestLooksLike(t *testing.T) {
	look := func(name, total string) app { return shop("text:Hi " + name + "#who|text:Total " + total) }
	scenario(t, "a baseline is made only by accepting", "[looksLike: {name: bag, mask: [{id: who}]}]", func(f folder) {
		f.run(look("Ada", "30"), trace.Review)
		f.run(look("Ada", "30"), trace.Review).says("no baseline").accept()
		f.run(look("Ada", "30"), trace.Passed)
		f.run(look("Grace", "30"), trace.Passed)
		f.runOn(&phone{app: look("Ada", "30"), platform: screen.IOS}, trace.Review)

		r := f.run(look("Ada", "80"), trace.Failed).says("differs from the baseline")
		for _, picture := range []string{r.Failure().Expected, r.Failure().After, r.Failure().Difference} {
			if info, err := os.Stat(filepath.Join(r.out, picture)); err != nil || info.IsDir() {
				f.Errorf("the picture %q is missing", picture)
			}
		}
		f.write("flow.baselines/bag.android-240x480.jpg", "version https://git-lfs.example.test/spec/v1")
		f.run(look("Ada", "30"), trace.Error).says("baseline cannot be")
	})
	scenario(t, "an optional check does not hide a missing baseline", "[{looksLike: bag, optional: true}]", func(f folder) {
		f.run(look("Ada", "30"), trace.Review)
	})
}

func TestADrawnScreenWithNoTesseract(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	scenario(t, "a tap says how to get it", "[tap: Start]", func(f folder) {
		f.run(app{"start": "canvas:"}, trace.Failed).says("tesseract", "install")
	})
	scenario(t, "an absence is not proven", "[notSee: Error]", func(f folder) {
		f.run(app{"start": "canvas:"}, trace.Error).says("not proven", "tesseract")
	})
}

func TestChangedAndNumbers(t *testing.T) {
	wallet := func(after string) app {
		return app{"start": "text:Balance $1,050.00#sum|Cancel→next", "next": "text:Balance " + after + "#sum|text:Cancelled"}
	}
	scenario(t, "changed", "[tap: Cancel, assert: {changed: {id: sum}}]", func(f folder) {
		f.run(wallet("$1,045.00"), trace.Passed, "Cancel")
		f.run(wallet("$1,050.00"), trace.Failed, "Cancel").says("has not changed")
	})
	scenario(t, "changed, before any action", "[assert: {changed: true}]", func(f folder) {
		f.run(wallet(""), trace.Error)
	})
	scenario(t, "unchanged", `[read: {from: {id: sum}, as: A}, tap: Cancel, read: {from: {id: sum}, as: B}, assert: {equal: ["${A}", "${B}"]}]`, func(f folder) {
		f.run(wallet("$1,050.00"), trace.Passed, "Cancel")
		f.run(wallet("$1,045.00"), trace.Failed, "Cancel")
	})
	scenario(t, "notBlank", "[tap: Next, assert: {notBlank: true}]", func(f folder) {
		f.run(app{"start": "Next→next", "next": "spinner:"}, trace.Failed, "Next")
		f.run(app{"start": "Next→next", "next": "group:"}, trace.Failed, "Next")
		f.run(shop("Next→next"), trace.Passed, "Next")
	})
	scenario(t, "a network that cannot be changed", "[network: offline, see: Shop]", func(f folder) {
		f.run(shop("Next"), trace.Error).says("connection cannot be changed")
	})
}
