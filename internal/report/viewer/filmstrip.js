// @ts-check
// A case's pictures in a row, which can be played back.
import { fill, h, reveal } from "ui/dom.js";
import { icon } from "ui/icons.js";
import { shot } from "ui/picture.js";
import { shownAs } from "ui/trace.js";
import { t } from "viewer/words.js";

const frameTime = 700; // ms

/** @param {import("viewer/run.js").Case} c @param {() => number} chosen gives the index of the step on show @param {(index: number) => void} choose */
export function filmstrip(c, chosen, choose) {
  const frames = c.steps.map((step, i) => (step.before || step.after) &&
    h("button", { class: `bare ${shownAs(step)}`, tabindex: -1, title: step.text, onclick: () => choose(i) },
      shot(step.before ?? step.after, step.text, step.element)));
  const strip = h("div", { class: "frames" }, frames);
  const button = h("button", { id: "play", onclick: toggle });
  const element = h("div", { class: "card filmstrip", hidden: !frames.some(Boolean) }, button, strip);
  const last = c.steps.findLastIndex((step) => step.verdict !== "skipped");
  let timer = 0;

  /** @param {boolean} playing */
  function play(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(advance, frameTime) : 0;
    fill(button, icon(playing ? "pause" : "play"));
    button.title = button.ariaLabel = t(playing ? "Pause" : "Play");
  }
  function advance() {
    if (element.isConnected) choose(chosen() + 1);
    if (!element.isConnected || chosen() >= last) play(false);
  }
  function toggle() {
    if (!timer && chosen() >= last) choose(0);
    play(!timer);
  }
  function show() {
    strip.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const frame = frames[chosen()];
    if (!frame) return;
    frame.setAttribute("aria-current", "true");
    reveal(strip, frame);
  }
  play(false);
  return { element, show, toggle };
}
