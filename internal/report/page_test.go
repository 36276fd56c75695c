package report

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/artemis/artemis/internal/page/pagetest"
	"github.com/artemis/artemis/internal/trace"
)

// published writes the run's page beside blank pictures, and gives its address.
func published(t *testing.T, dir string, run *trace.Run, pictures ...string) string {
	t.Helper()
	var blank bytes.Buffer
	if err := jpeg.Encode(&blank, image.NewGray(image.Rect(0, 0, 39, 84)), nil); err != nil {
		t.Fatal(err)
	}
	for _, name := range pictures {
		if err := os.WriteFile(filepath.Join(dir, name), blank.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	written(t, dir, run, PageName)
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(dir, PageName))}).String()
}

func mixedRun() *trace.Run {
	return runOf(
		caseOf("good", with(step(1, "back", trace.Passed), func(s *trace.Step) { s.After = "../outside.jpg" })),
		caseOf("mended", with(step(2, "tap: Sign in", trace.Healed), func(s *trace.Step) {
			s.Heal = &trace.Heal{From: `button "Sign in"`, To: `button "Log in"`, Why: "It has the same id.", Band: "sure", Confidence: 0.93}
			s.ModelCalls = []trace.ModelCall{{Role: "decide", Model: "scripted", Prompt: "Which one?", Reply: "Number 4"}}
		})),
		caseOf("bad",
			with(step(3, "tap: Cart", trace.Passed), func(s *trace.Step) { s.Before, s.After = "one.jpg", "a #1.jpg" }),
			with(step(4, "tap: Pay", trace.Failed), func(s *trace.Step) {
				s.Before, s.After, s.Message, s.Blame = "a #1.jpg", "absent.jpg", "Nothing changed.", trace.App
				s.Element = &trace.Element{Locator: `button "Pay"`, Bounds: [4]int{100, 200, 300, 250}, Screen: [2]int{400, 800}}
			}),
			step(5, "see: Paid", trace.Skipped)),
		caseOf("looks", with(step(6, "looksLike: cart", trace.Failed), func(s *trace.Step) {
			s.Expected, s.After, s.Difference, s.Message = "one.jpg", "a #1.jpg", "two.jpg", "The screen differs."
		})))
}

func explored() *trace.Exploration {
	return &trace.Exploration{
		App: "shop", Actions: 12, Stopped: trace.Exhausted, Why: "Nothing is left to try.",
		Screens:  []trace.ExploredScreen{{ID: "h", Name: "Home", Picture: "one.jpg", Controls: 3, Tried: 2}, {ID: "c", Name: "Cart", Depth: 1}},
		Edges:    []trace.Edge{{From: "h", To: "c", Step: "tap: Cart"}, {From: "c", To: "h", Step: "back"}},
		Coverage: []trace.Progress{{Screens: 1}, {Actions: 3, Screens: 2}, {Actions: 12, Screens: 2}},
		Findings: []trace.Finding{
			{Kind: trace.Crash, Standing: trace.Confirmed, Risk: trace.HighRisk, Message: unruly, Screen: "c", Case: 1, Steps: []string{"tap: Cart"}},
			{Kind: trace.RawValue, Standing: trace.Suspected, Risk: trace.LowRisk, Message: "It shows NaN."},
		},
		HeldBack: []trace.HeldBack{{Screen: "c", Control: `button "Pay"`, Why: "It pays.", Allow: "Cart->Let's pay"}},
	}
}

func TestPageInABrowser(t *testing.T) {
	b := pagetest.Start(t)
	dir := filepath.Join(t.TempDir(), "a run #1")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	address := published(t, dir, mixedRun(), "one.jpg", "two.jpg", "a #1.jpg", "../outside.jpg")

	t.Log("Failures come first, and lead to their step.")
	b.Open(address)
	b.See("h1", "2 of 4 cases did not pass")
	if first := b.Text("article"); !strings.Contains(first, "tap: Pay") || !strings.Contains(first, "Nothing changed.") || !strings.Contains(first, "Looks like the app") {
		t.Errorf("the first card shows %q", first)
	}
	b.Review("cases")
	b.Fill("input[type=search]", "sign IN")
	b.Await(`document.querySelectorAll(".cases a").length === 1`)
	b.Click("a", "Open the step")
	b.See(".evidence", "Nothing changed.")

	t.Log("A step's link opens on it, with its element boxed.")
	b.Open(address + "#step-4")
	b.Await(`document.querySelector(".pictures img").naturalWidth === 39`)
	if box := pagetest.Eval[string](b, `document.querySelector(".pictures .target").style.cssText`); box != "left: 25%; top: 25%; width: 50%; height: 6.25%;" || b.Count(".pictures img") != 1 {
		t.Errorf("there are %d pictures, and the box is at %s", b.Count(".pictures img"), box)
	}
	b.Review("step")

	t.Log("The keyboard walks through the steps, and plays them.")
	b.Press(kb.ArrowUp)
	b.Await(`location.hash === "#step-3" && document.querySelectorAll(".pictures img").length === 2`)
	b.Press("p")
	b.See("[aria-current] code", "tap: Pay")
	b.Press("]")
	b.See(".evidence figure:nth-child(3)", "Difference")
	b.Review("picture-check")

	t.Log("Heals are side by side, and a model's words are there.")
	b.Click(".tabs a", "Heals")
	b.See("del", "Sign")
	b.See("ins", "Log")
	b.Review("heals")
	b.Click("article a", "a.yaml:2")
	b.Click("summary", "scripted")
	b.See("pre", "Number 4")
	b.Click("#language", "")
	b.See(".heal", "置信度 93%")
	b.Click("#language", "")

	t.Log("A picture outside the folder is not shown.")
	b.Open(address + "#step-1")
	if n := b.Count("img"); n != 0 {
		t.Errorf("the page shows %d pictures", n)
	}

	t.Log("An app's text stays text.")
	b.Open(published(t, t.TempDir(), unrulyRun()) + "#case-1")
	b.See(".message", `</script><img src=x> ]]> \u001b[2J\u0000\u000d\u009b\u202e`)
	if n := b.Count("img"); n != 0 {
		t.Errorf("the text became %d pictures", n)
	}

	t.Log("An exploration shows its findings, curve, map and what it held back.")
	if err := trace.WriteExploration(dir, explored(), trace.NewSecrets()); err != nil {
		t.Fatal(err)
	}
	b.Open(published(t, dir, runOf(caseOf("crawl", step(1, "tap: Cart", trace.Passed)))))
	b.See("h1", "1 fault was confirmed")
	b.See(".brand", "failed")
	b.See("article", "</script>")
	b.Await(`document.querySelector(".curve .line").getAttribute("d").includes("H25V0")`)
	b.Review("findings")
	b.Click(".tabs a", "Map")
	b.Click(".node", "Cart")
	b.See("aside .ways", "back")
	b.Review("map")
	b.Click(".tabs a", "Held back")
	b.See("article", `--allow 'Cart->Let'\''s pay'`)
	b.Review("held")

	t.Log("A long run is small, and loads only the pictures in view.")
	long, names := caseOf("long"), []string{}
	for i := range 800 {
		names = append(names, fmt.Sprintf("%d.jpg", i))
		long.Steps = append(long.Steps, with(step(i+1, "tap: Next", trace.Passed), func(s *trace.Step) { s.Before = names[i] }))
	}
	dir = t.TempDir()
	b.Open(published(t, dir, runOf(long), names...) + "#step-400")
	b.Await(`document.querySelector(".pictures img[src='./399.jpg']").naturalWidth`)
	if loaded := pagetest.Eval[int](b, `[...document.images].filter((picture) => picture.naturalWidth).length`); loaded > 200 {
		t.Errorf("%d pictures were loaded", loaded)
	}
	t.Logf("800 steps were drawn after %.0f ms", pagetest.Eval[float64](b, `performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd`))
	if size := len(written(t, dir, runOf(long), PageName)); size > 400<<10 {
		t.Errorf("the page has %d bytes", size)
	}
}

func TestPageWithNoScriptsShowsFailuresAsText(t *testing.T) {
	page := written(t, t.TempDir(), unrulyRun(), PageName)
	for _, raw := range []string{"<img src=x", "\x1b", "\xff", "ZgotmplZ"} {
		if strings.Contains(page, raw) {
			t.Errorf("the page holds %q", raw)
		}
	}
	if strings.Count(page, "</script>") != strings.Count(page, "<script") || !strings.Contains(page, `<p class="message">&lt;/script&gt;`) {
		t.Error("the text is lost, or ends a script")
	}
}

func TestAnExplorationDecidesItsOwnReportsAlone(t *testing.T) {
	dir := t.TempDir()
	red := runOf(caseOf("crawl", step(1, "tap: Cart", trace.Failed)))
	for want, change := range map[string]func(*trace.Exploration){
		`failures="1" errors="0"`: func(*trace.Exploration) {},
		`failures="0" errors="1"`: func(x *trace.Exploration) { x.Findings, x.Stopped = nil, trace.LostDevice },
		`failures="0" errors="0"`: func(x *trace.Exploration) { x.Findings = x.Findings[1:] },
	} {
		x := explored()
		change(x)
		if err := trace.WriteExploration(dir, x, trace.NewSecrets()); err != nil {
			t.Fatal(err)
		}
		if junit := written(t, dir, red, junitName); !strings.Contains(junit, want) {
			t.Errorf("want %s in %s", want, junit)
		}
	}
	later, err := trace.Create(dir, trace.Run{ID: "later"}, trace.NewSecrets())
	if err != nil {
		t.Fatal(err)
	}
	defer later.Close()
	if junit := written(t, dir, red, junitName); !strings.Contains(junit, `name="crawl"`) {
		t.Errorf("a later run in the folder is reported as %s", junit)
	}
}

func BenchmarkWriteASmallRun(b *testing.B) {
	dir, run := b.TempDir(), mixedRun()
	for b.Loop() {
		if err := Write(dir, run); err != nil {
			b.Fatal(err)
		}
	}
}
