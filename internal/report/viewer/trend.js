// @ts-check
// How a case went in its last runs.
import { h, svg } from "ui/dom.js";
import { isRed } from "ui/trace.js";
import { duration, joined, t as common } from "ui/words.js";
import { t } from "viewer/words.js";

/** @import { Case, Trend } from "viewer/run.js" */

const pitch = 5;
const tallest = 15;
const shortest = 2;

/** Its usual time, and how often it did not simply pass. This run is not counted. @param {Trend} trend */
function trendFacts({ verdicts, usual_ms: usual }) {
  const counts = [...new Set(verdicts)].filter((verdict) => verdict !== "passed").sort()
    .map((verdict) => `${verdicts.filter((other) => other === verdict).length} ${common(verdict)}`);
  const runs = t("Last run: {how}|Last {n} runs: {how}", { n: verdicts.length, how: counts.join(t(", ")) || t("passed|all passed", { n: verdicts.length }) });
  return joined(runs, usual !== undefined && t("usually {time}", { time: duration(usual) }));
}

/**
 * A bar for each run, as tall as its time, and this one last. A red one has a dot beneath it,
 * so that colour is not its only sign. The words are those of trendFacts.
 * @param {Case} c @param {Trend} trend
 */
function chart(c, trend) {
  const verdicts = [...trend.verdicts, c.verdict];
  const times = [...trend.ms, c.ms];
  const longest = Math.max(1, ...times);
  const bars = verdicts.map((verdict, i) => {
    const x = (i + 0.5) * pitch;
    const height = Math.max(shortest, Math.round((tallest * times[i]) / longest));
    return { verdict, shape: `M${x} ${tallest}v${-height}${isRed(verdict) ? `M${x} ${tallest + 2}v3` : ""}` };
  });
  // One path for each verdict keeps a page of thousands of cases light.
  const paths = [...new Set(verdicts)].map((verdict) =>
    svg("path", { class: verdict, d: bars.filter((bar) => bar.verdict === verdict).map((bar) => bar.shape).join("") }));
  return svg("svg", { class: "trend", width: bars.length * pitch, height: tallest + 5, "aria-hidden": true }, paths);
}

/** @param {Case} c */
export const trendLine = (c) => c.trend && h("span", { class: "faint past" }, chart(c, c.trend), trendFacts(c.trend));
