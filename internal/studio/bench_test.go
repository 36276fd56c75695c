package studio

import (
	"fmt"
	"slices"
	"testing"

	"github.com/artemis/artemis/internal/page/pagetest"
	"github.com/artemis/artemis/internal/standin/rig"
)

// timeToScreen resolves to the milliseconds from the next click until a picture of a screen with that title has loaded.
const timeToScreen = `(window.timed = new Promise((resolve) => addEventListener("click", (click) => {
	const picture = document.querySelector(".glass img");
	picture.onload = () => picture.alt.includes(%q) && resolve(performance.now() - click.timeStamp);
}, {once: true, capture: true})), true)`

// BenchmarkClickToNewScreen times, in the page, a recorded tap on a tab of the demo shop.
func BenchmarkClickToNewScreen(b *testing.B) {
	r := rig.Start(b, rig.Options{Way: rig.Web})
	alone(r, map[string]string{"a.yaml": textOf(r.Dir + "/shared/sign-in.yaml")})
	p := sitDown(b, r.Options())
	p.recorded("tap: Sign in")
	p.press("Launch and replay")
	var times []float64
	for b.Loop() {
		tab := []string{"Account", "Search"}[len(times)%2]
		p.See(`.elements[aria-busy="false"] button`, `tab "`+tab)
		pagetest.Eval[bool](p.Browser, fmt.Sprintf(timeToScreen, tab))
		p.touch(`tab "` + tab)
		times = append(times, pagetest.Eval[float64](p.Browser, "window.timed"))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2], "median-ms")
	b.ReportMetric(times[len(times)-1], "worst-ms")
}
