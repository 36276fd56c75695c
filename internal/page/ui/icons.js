// @ts-check
// Line drawings on a grid of 16. Each verdict has one, so that colour is never its only sign.
import { svg } from "ui/dom.js";

const paths = {
  passed: "M3.5 8.5l3 3 6-7",
  failed: "M4.5 4.5l7 7m0-7l-7 7",
  healed: "M2.5 9.5c2-5 4-3 5.5-1.5s3.5 3.5 5.5-1.5",
  flaky: "M12.5 8a4.5 4.5 0 1 1-1.6-3.4M11.5 2v3h-3",
  review: "M5.5 6a2.5 2.5 0 1 1 3.8 2.1C8.4 8.7 8 9.1 8 10m0 2.7v.1",
  error: "M8 3.5V9m0 3.3v.1",
  skipped: "M4.5 8h7",
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9m5-9v9",
  stop: "M4 4h8v8H4z",
  step: "M4 3.5l6 4.5-6 4.5zM12.5 3.5v9",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  next: "M6 3.5L10.5 8 6 12.5",
  up: "M3.5 10L8 5.5l4.5 4.5",
  down: "M3.5 6L8 10.5 12.5 6",
  arrow: "M2.5 8h11m-4-4l4 4-4 4",
  theme: "M13.5 9.5a5.7 5.7 0 0 1-7-7 5.7 5.7 0 1 0 7 7z",
  enter: "M13 3.5V9H3.5m3-3l-3 3 3 3",
  keyboard: "M2 2.5h12v7H2zM5 5h.1M8 5h.1M11 5h.1M5.5 7.3h5M6 12l2 2 2-2",
  bow: "M4 1.5c9 2 9 11 0 13zM1 8h14m-2.5-2.5L15 8l-2.5 2.5",
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: paths[name] ?? paths.error }));
}
