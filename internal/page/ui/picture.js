// @ts-check
// Pictures of the screen, with an element boxed.
import { h } from "ui/dom.js";
import { t } from "ui/words.js";

/** @import { Target } from "ui/trace.js" */

/** The address of a path that is relative to the page. @param {string} path */
export const addressOf = (path) => "./" + path.split("/").map(encodeURIComponent).join("/");

/** @param {string} folder @param {string | undefined} path a path within it, if there is one */
export const within = (folder, path) => path && `${folder}/${path}`;

/** The style that lays an element over bounds on a screen. @param {number[]} bounds @param {number[]} screen */
export function over([left, top, right, bottom], [width, height]) {
  const percent = (/** @type {number} */ part, /** @type {number} */ whole) => `${((100 * part) / whole).toFixed(2)}%`;
  return `left:${percent(left, width)};top:${percent(top, height)};width:${percent(right - left, width)};height:${percent(bottom - top, height)}`;
}

/** A picture that loads when it comes into view. @param {string | undefined} path @param {string} alt @param {Target} [target] */
export function shot(path, alt, target) {
  if (!path) return h("span", { class: "shot absent" }, t("No picture"));
  return h("span", { class: "shot" },
    h("img", { loading: "lazy", decoding: "async", alt, src: addressOf(path) }),
    target && h("span", { class: "target", style: over(target.bounds, target.screen) }));
}

/** A picture that opens large. @param {string | undefined} path @param {string} caption @param {Target} [target] */
export function figure(path, caption, target) {
  const enlarge = () => {
    const dialog = h("dialog", { class: "large", "aria-label": caption }, shot(path, caption, target), h("button", {}, t("Close")));
    dialog.onclick = () => dialog.close();
    dialog.onclose = () => dialog.remove();
    document.body.append(dialog);
    dialog.showModal();
  };
  return h("figure", {},
    h("figcaption", {}, caption),
    h("button", { class: "bare", disabled: !path, onclick: enlarge }, shot(path, caption, target)));
}
