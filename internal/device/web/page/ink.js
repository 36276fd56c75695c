// @ts-check
// Works out what colours hide: text that cannot be made out, and boxes that nothing shows through.

// Below this, a thing is as good as transparent.
const FAINTEST = 0.1;
// Colours no further apart than this in any channel, of 255, look the same.
const SAME_COLOUR = 6;

/** @param {string} colour */
function alphaOf(colour) {
  const alpha = /^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(colour);
  return alpha ? Number(alpha[1] ?? alpha[2]) : 1;
}

/** @param {string} a @param {string | null | undefined} b */
function looksSame(a, b) {
  if (a === b || !a.startsWith("rgb") || !b?.startsWith("rgb")) return a === b;
  const [first, second] = [a, b].map((colour) => (colour.match(/[\d.]+/g) ?? []).map(Number));
  return [0, 1, 2].every((channel) => Math.abs(first[channel] - second[channel]) <= SAME_COLOUR);
}

/**
 * How much of what is beneath it a box's background hides, from 0 to 1. A picture may have holes.
 * @param {CSSStyleDeclaration} style
 */
function backgroundCover(style) {
  const image = style.backgroundImage;
  if (style.backgroundClip === "text" || style.mixBlendMode !== "normal") return 0;
  const solidGradient = /^[a-z]+-gradient\(/.test(image) && !/rgba|\/|url/.test(image) && style.backgroundSize === "auto";
  return solidGradient ? 1 : alphaOf(style.backgroundColor);
}

/**
 * Hides text that is drawn in no colour, and notes text in the colour of its background for checkInk.
 * @param {BoxFacts} node @param {Element} element @param {CSSStyleDeclaration} style @param {Setting} setting @param {Reading} reading
 */
function readInk(node, element, style, setting, reading) {
  const ink = style.webkitTextFillColor;
  const clear = alphaOf(ink) < FAINTEST;
  if (!clear && !looksSame(ink, setting.background)) return;
  if (setting.inkedByBackground || style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth) > 0) return;
  if (clear) node.hidden = true;
  else reading.blending.push({ node, element });
}

/** Hides the text that has the colour of its background, unless something else is drawn there. @param {Reading} reading */
function checkInk({ blending, nodes }) {
  /** @param {Element} element */
  const decorated = (element) => ["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).position === "absolute");
  for (const { node, element } of blending) {
    const holders = new Set(outwards(element));
    const [x, y] = [(node.box[0] + node.box[2]) / 2, (node.box[1] + node.box[3]) / 2];
    /** @param {ElementFacts} other */
    const draws = (other) => {
      const drawer = /** @type {Element} */ (elementsByHandle.get(other.handle));
      return decorated(drawer) || !holders.has(drawer) && (other.cover || other.pictured || other.tag === "svg" || LEAVES.has(other.tag));
    };
    /** @param {BoxFacts} other */
    const there = ({ handle, hidden, box }) => handle && !hidden && box[0] <= x && x < box[2] && box[1] <= y && y < box[3];
    node.hidden = !nodes.some((other) => there(other) && draws(/** @type {ElementFacts} */ (other)));
  }
}

/**
 * Gives the ::before and ::after that lie over all of an element's text, or over the screen, as boxes of their own.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {ElementFacts} node @param {Setting} setting @param {Reading} reading
 */
function readVeils(element, style, node, setting, reading) {
  const [width, height] = [node.box[2] - node.box[0], node.box[3] - node.box[1]];
  if (style.position === "static" && node.tag !== "body" || setting.hidden) return [];
  return ["::before", "::after"].flatMap((tag) => {
    const veil = getComputedStyle(element, tag);
    if (veil.content !== '""' || veil.display === "none" || veil.transform !== "none" || veil.maskImage !== "none") return [];
    const fixed = veil.position === "fixed";
    if (!fixed && (veil.position !== "absolute" || style.position === "static")) return [];
    const [left, top] = [parseFloat(veil.left) + (fixed ? 0 : node.box[0]), parseFloat(veil.top) + (fixed ? 0 : node.box[1])];
    const box = [left, top, left + parseFloat(veil.width), top + parseFloat(veil.height)].map(Math.round);
    const whole = fixed || box[2] - box[0] >= width * 0.9 && box[3] - box[1] >= height * 0.9;
    if (!whole || box.some(Number.isNaN) || veil.visibility !== "visible" || !/\S/.test(element.textContent)) return [];
    const cover = backgroundCover(veil) * Number(veil.opacity) * setting.opacity;
    if (cover < (fixed ? FAINTEST : 0.85)) return [];
    const placed = place(/** @type {Element} */ ({}), veil, box, setting);
    const found = { tag, box, cover, layer: placed.layer, clip: placed.ownClip, pinned: placed.pinned, solid: veil.pointerEvents !== "none" };
    reading.nodes.push(found);
    return [found];
  });
}
