package healing

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/review"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/trace"
)

// shop is an app whose first screen has these views, and which has a screen "next" to go to.
func shop(views string) app {
	return app{"start": "heading:Shop|" + views, "next": "heading:Delivery|Pay later", "other": "heading:News|Read more"}
}

func TestAHealFindsTheSameControlOrNothing(t *testing.T) {
	both, saveOnly := shop("Save→next|Discard#discard→next"), shop("Save→next")
	scenario(t, "a removed button is not tapped", "[tap: Discard]", func(f folder) {
		f.run(both, trace.Passed, "Discard")
		f.run(saveOnly, trace.Failed).says("Not healed").blames(trace.App)
	})
	scenario(t, "a removed button is not seen", "[see: {id: discard}]", func(f folder) {
		f.run(both, trace.Passed)
		f.run(saveOnly, trace.Failed)
	})
	scenario(t, "a removed button is absent", "[notSee: Discard]", func(f folder) {
		f.run(saveOnly, trace.Passed)
		f.run(both, trace.Failed)
	})
	scenario(t, "a renamed field is not the next one", "[input: {into: {id: city}, text: Oslo}]", func(f folder) {
		f.run(shop("input:City#city|input:Street#street"), trace.Passed, "City=Oslo")
		f.run(shop("input:Street#street|input:Town#town"), trace.Healed, "Town=Oslo")
		f.run(shop("input:Street#street"), trace.Failed)
		f.run(shop("input:Town#a|input:Town#b|input:Street#street"), trace.Failed)
	})
	scenario(t, "an unchanged label beats a similar id", "[tap: {id: del}]", func(f folder) {
		f.run(shop("Delete#del→next|Delete all#delAll→next"), trace.Passed, "Delete")
		f.run(shop("Delete all#delAll→next|Delete#x1→next"), trace.Healed, "Delete")
		f.run(shop("Delete all#delAll→next"), trace.Failed)
	})
	scenario(t, "an id that has come to do something else", "[tap: {id: go}]", func(f folder) {
		f.run(shop("Next#go→next"), trace.Passed, "Next")
		f.run(shop("Delete account#go→next"), trace.Failed)
	})
	scenario(t, "a row put in above", "[tap: Edit, tap: {label: Remove, in: Pears}]", func(f folder) {
		rows := func(names ...string) app {
			a := shop("Edit→list")
			a["list"] = strings.Join(names, ">Remove→next|") + ">Remove→next"
			return a
		}
		f.run(rows("Apples", "Pears"), trace.Passed, "Edit", "Pears>Remove")
		f.run(rows("Figs", "Apples", "Pears"), trace.Passed, "Edit", "Pears>Remove")
		f.run(rows("Apples", "Peas"), trace.Failed, "Edit")
	})
	scenario(t, "far down a list", "[tap: Help]", func(f folder) {
		const above, below = "Alder|Beech|Cedar|Elm|Fir|Hazel|Holly|Larch|Lime|Maple|Oak|Pine|Rowan|Spruce|Teak|", "|Walnut|Willow|Yew"
		f.run(shop(above+"Help→next"+below), trace.Passed, "Help")
		f.run(shop(above+"Help centre→next"+below), trace.Healed, "Help centre")
		f.run(shop(above+"Poplar→next"+below), trace.Failed)
		f.run(shop("Help centre→other|"+above+"Help→next"+below), trace.Passed, "Help")
	})
	scenario(t, "a number is not known by its digits", "[read: {from: {id: total}, as: SUM}]", func(f folder) {
		f.run(shop("text:Total|text:$30.00#total|Help"), trace.Passed)
		f.run(shop("text:Total|text:$31.00#total_amount|Help"), trace.Healed)
		f.run(shop("text:Postage|text:$5.00#postage|Help"), trace.Failed)
	})
	scenario(t, "all of a place, but not of a deed", "[tap: Reviews]", func(f folder) {
		lamp := func(label string) app {
			return app{"start": "heading:Lamp|" + label + "→next|Help", "next": "heading:Customer reviews|text:Bright"}
		}
		f.run(lamp("Reviews"), trace.Passed, "Reviews")
		f.run(lamp("All reviews"), trace.Healed, "All reviews")
		f.run(lamp("Hide all reviews"), trace.Failed)
	})
	scenario(t, "a language in the same script", "[tap: Next]", func(f folder) {
		f.run(app{"start": "heading:Basket#title|Help#help|Next#go→next", "next": "heading:Delivery|Change"}, trace.Passed, "Next")
		f.run(app{"start": "heading:Warenkorb#title|Hilfe#help|Weiter#go→next", "next": "heading:Versand|Ändern"}, trace.Healed, "Weiter")
	})
	for step, deeds := range map[string][]string{"{tap: Next, semantic: false}": {"Next"}, "see: Next": nil} {
		scenario(t, step+" never heals", "["+step+"]", func(f folder) {
			f.run(shop("Next#go→next"), trace.Passed, deeds...)
			f.run(shop("Continue#go→next"), trace.Failed)
		})
	}
	scenario(t, "a heal must do what was recorded", "[tap: Next]", func(f folder) {
		f.run(shop("Next#go→next"), trace.Passed, "Next")
		if r := f.run(shop("Continue#go→other"), trace.Failed, "Continue").says("did not do what it did"); len(r.Proposals) > 0 {
			f.Error("a heal that failed is offered for review")
		}
	})
}

func TestAHealIsKeptOnlyWhenAccepted(t *testing.T) {
	old, now := shop("Next#go→next"), shop("Continue#onward→next")
	scenario(t, "it is healed until then", "[tap: {id: go}]", func(f folder) {
		f.run(old, trace.Passed, "Next")
		recorded := f.read("flow.lock")
		f.run(now, trace.Healed, "Continue")
		r := f.run(now, trace.Healed, "Continue")
		if f.read("flow.lock") != recorded {
			f.Fatal("a heal changed the lock")
		}
		r.accept()
		f.run(now, trace.Passed, "Continue")
		f.run(shop("Continue#onward"), trace.Failed, "Continue").says("no effect")
	})
	scenario(t, "it keeps its effect when the case then fails", "[tap: Next, see: Missing]", func(f folder) {
		with := func(a app, views string) app { return app{"start": a["start"], "next": a["next"] + views} }
		f.run(with(old, "|text:Missing"), trace.Passed, "Next")
		r := f.run(now, trace.Failed, "Continue")
		if !r.Proposals[0].CaseFailed {
			f.Error("the proposal does not say that its case failed")
		}
		r.accept()
		f.run(shop("Continue#onward|text:Missing"), trace.Failed, "Continue").says("no effect")
	})
	scenario(t, "a step that was edited since is refused", "[tap: Next]", func(f folder) {
		f.run(old, trace.Passed, "Next")
		r := f.run(now, trace.Healed, "Continue")
		f.write("flow.yaml", "steps: [tap: Back]")
		if err := review.Accept(r.out, r.Proposals[0]); err == nil || !strings.Contains(err.Error(), "edited") {
			f.Errorf("got %v", err)
		}
	})
	scenario(t, "an entry that makes no sense heals nothing", "[tap: Next]", func(f folder) {
		f.write("flow.lock", `{"version": 1, "steps": [{"step": "start"},
			{"step": "tap: Next", "on": {"android": {"element": {"error": "TypeError"}, "screen": "?"}, "ios": null}}]}`)
		f.run(old, trace.Passed, "Next")
		f.run(now, trace.Failed)
		f.run(shop("text:#"), trace.Failed)
	})
}

func TestALockHelpsAnotherPlatform(t *testing.T) {
	iPhone := func(views string) *phone { return &phone{app: shop(views), platform: screen.IOS} }
	scenario(t, "first run", "[tap: Next, see: Delivery]", func(f folder) {
		f.runOn(iPhone("Help|Continue→next"), trace.Failed).blames(trace.Test)
		f.run(shop("Next#btn_next→next|Help"), trace.Passed, "Next")
		f.runOn(iPhone("Help|Skip→next"), trace.Failed)
		f.runOn(iPhone("Help|Continue→next"), trace.Healed, "Continue")
		f.runOn(iPhone("Help|Continue→next"), trace.Healed, "Continue").accept()
		f.runOn(iPhone("Help|Continue→next"), trace.Passed, "Continue")
		f.run(shop("Next#btn_next→next|Help"), trace.Passed, "Next")
	})
}

// The clock is fake, so this is the engine's own waiting and no machine's speed: the quiet
// second after the launch, and a few looks.
func TestAHealWaitsAboutASecond(t *testing.T) {
	scenario(t, "on a phone", "[tap: Next]", func(f folder) {
		f.run(shop("Next→next"), trace.Passed, "Next")
		plain, healed := f.run(shop("Next→next"), trace.Passed, "Next"), f.run(shop("Continue→next"), trace.Healed, "Continue")
		if added := healed.Steps[1].MS - plain.Steps[1].MS; added > 1300 {
			f.Errorf("the heal added %d ms:\n%s", added, healed.account())
		}
	})
}
