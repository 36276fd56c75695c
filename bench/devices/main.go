// Devices times one flow on a stand-in phone, as Artemis replays it and as the Appium Python
// client runs it with explicit waits through the real Appium server.
//
// Appium runs twice. With its default settings the stand-in imitates the agents' waits for
// an idle screen. With those waits off, as Artemis has them, only calls and their cost are left.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/artemis/artemis/internal/standin"
	"github.com/artemis/artemis/internal/standin/rig"
)

func main() {
	latency := flag.Duration("latency", 40*time.Millisecond, "what each call to the phone costs")
	runs := flag.Int("runs", 3, "how many runs of each tool to take the median of")
	platforms := flag.String("platform", "android,ios", "the phones")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := compare(ctx, strings.Split(*platforms, ","), *latency, max(1, *runs))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// tool is one way to run the flow.
type tool struct {
	name    string
	way     rig.Way
	warmUps int // runs that are not timed: Artemis records, and Appium loads its driver
	run     func(context.Context, *rig.Rig, *stopwatch) error
}

func tools(platform, python string) ([]tool, error) {
	own, through, noWaits := rig.Android, rig.AppiumAndroid, map[string]any{"waitForIdleTimeout": 0}
	if platform == "ios" {
		own, through, noWaits["animationCoolOffTimeout"] = rig.IOS, rig.AppiumIOS, 0
	} else if platform != "android" {
		return nil, fmt.Errorf("%q is not a platform. Use android or ios", platform)
	}
	return []tool{
		{"Artemis", own, 1, runArtemis},
		{"Appium, idle waits off", through, 1, pythonRun{python, noWaits}.run},
		{"Appium, default settings", through, 0, pythonRun{python, nil}.run},
	}, nil
}

func compare(ctx context.Context, platforms []string, latency time.Duration, runs int) error {
	python, err := installClient(ctx)
	if err != nil {
		return err
	}
	appium, err := standin.NewAppium()
	if err != nil {
		return err
	}
	defer appium.Close()
	fmt.Printf("%d steps on a stand-in phone at %s a call; the median of %d runs.\n\n", len(steps), latency, runs)
	fmt.Println("| Phone | Tool | Time a step, ms | Calls a step | Pictures beside them | ÷ Artemis | Whole run, s | ÷ Artemis |\n|---|---|---|---|---|---|---|---|")
	for _, platform := range platforms {
		all, err := tools(platform, python)
		if err != nil {
			return err
		}
		var ours lap
		for _, t := range all {
			middle, err := t.measure(ctx, appium, latency, runs)
			if err != nil {
				return fmt.Errorf("%s on %s: %w", t.name, platform, err)
			}
			ours = cmp.Or(ours, middle)
			fmt.Println(row(platform, t.name, middle, ours))
		}
	}
	return nil
}

func row(platform, name string, l, ours lap) string {
	count := float64(len(steps))
	return fmt.Sprintf("| %s | %s | %.0f | %.2f | %d | %.2f× | %.2f | %.2f× |", platform, name, l.steps.Seconds()*1000/count, float64(l.calls)/count,
		l.pictures, l.steps.Seconds()/ours.steps.Seconds(), l.whole.Seconds(), l.whole.Seconds()/ours.whole.Seconds())
}

// measure gives the lap whose steps took the median time. A run counts only if the app saw it through.
func (t tool) measure(ctx context.Context, appium *standin.Appium, latency time.Duration, runs int) (lap, error) {
	shop := newShop()
	r, err := rig.New(rig.Options{Way: t.way, Appium: appium, Phone: standin.Options{Screens: shop, Latency: latency, ServerInstalled: true}})
	if err != nil {
		return lap{}, err
	}
	defer r.Close()
	var laps []lap
	for range t.warmUps + runs {
		r.Phone.StopApp()
		watch, began := &stopwatch{phone: r.Phone}, time.Now()
		if err := t.run(ctx, r, watch); err != nil {
			return lap{}, err
		}
		if shop.Showing() != lastScreen {
			return lap{}, fmt.Errorf("the run ended on the screen %q", shop.Showing())
		}
		watch.lap.whole = time.Since(began)
		laps = append(laps, watch.lap)
	}
	laps = laps[t.warmUps:]
	slices.SortFunc(laps, func(a, b lap) int { return cmp.Compare(a.steps, b.steps) })
	return laps[len(laps)/2], nil
}
