// @ts-check
// Works out the paint order and the clipping that CSS gives each box.

const BLOCKS = 0, FLOATS = 1, INLINES = 2;

/** A stacking context, or a positioned box, which is painted as one but stacks nothing. @param {number} z @returns {Group} */
function newGroup(z) {
  return { z, own: {}, phases: [{}, {}, {}], stacked: [] };
}

/**
 * Numbers every layer from back to front, and gives the next number.
 * @param {Group} group @param {number} next @returns {number}
 */
function numberLayers(group, next) {
  group.stacked.sort((a, b) => a.z - b.z);
  group.own.number = next++;
  for (const inner of group.stacked) if (inner.z < 0) next = numberLayers(inner, next);
  for (const phase of group.phases) phase.number = next++;
  for (const inner of group.stacked) if (inner.z >= 0) next = numberLayers(inner, next);
  return next;
}

/** @param {Box} a @param {Box} b */
function intersect(a, b) {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/** @param {Box} viewport @returns {Setting} */
function rootSetting(viewport) {
  const root = newGroup(0);
  return {
    root, context: root, group: root, phase: BLOCKS, layer: root.own, opacity: 1, viewport,
    clip: viewport, ownClip: viewport, absoluteClip: viewport, fixedClip: viewport, transformed: false, flexes: false,
  };
}

/**
 * Gives the setting that an element passes to what it holds, with its own layer and clip.
 * @param {PageElement} element @param {CSSStyleDeclaration} style @param {Box} bounds @param {Setting} outer
 */
function place(element, style, bounds, outer) {
  const { position, display, transform, filter } = style;
  const setting = { ...outer };
  const opacity = opacityOf(style, filter);
  if (position === "fixed") setting.speck = false;
  const transforms = transform !== "none" || style.translate !== "none" || filter !== "none" || style.willChange.includes("transform");
  const onTop = (element.localName === "dialog" || element.popover) && element.matches(":modal,:popover-open");

  if (onTop) Object.assign(setting, { context: outer.root, opacity: 1, transformed: false, fixedClip: outer.viewport });
  setting.opacity *= opacity;
  const flipped = Boolean(outer.flipsChildren) !== (transform.startsWith("matrix3d") && new DOMMatrix(transform).m33 < 0);
  setting.flipsChildren = flipped && style.transformStyle === "preserve-3d";
  if (flipped && style.backfaceVisibility === "hidden") Object.assign(setting, { opacity: 0, facesAway: true });
  setting.pinned = position === "fixed" && !setting.transformed;

  const z = onTop ? Number.MAX_SAFE_INTEGER : position !== "static" || outer.flexes ? parseInt(style.zIndex) : NaN;
  const stacks = !Number.isNaN(z) || position === "fixed" || position === "sticky" || opacity < 1 || transforms ||
    style.isolation === "isolate" || style.contain !== "none";
  if (stacks || position !== "static") {
    setting.group = newGroup(z || 0);
    setting.context.stacked.push(setting.group);
    if (stacks) setting.context = setting.group;
    setting.phase = BLOCKS;
    setting.layer = setting.group.own;
  } else {
    if (setting.phase === BLOCKS) {
      setting.phase = outer.flexes || display.startsWith("inline") ? INLINES : style.float === "none" ? BLOCKS : FLOATS;
    }
    setting.layer = setting.group.phases[setting.phase];
  }
  setting.flexes = display.endsWith("flex") || display.endsWith("grid") || (display === "contents" && outer.flexes);

  let clip = position === "fixed" ? setting.fixedClip : position === "absolute" ? outer.absoluteClip : outer.clip;
  const { clipPath } = style;
  setting.shaped = clipPath !== "none";
  const shape = (setting.shaped || position === "absolute") && shapeOf(style, clipPath, position, bounds);
  if (shape && isEmpty(shape)) [clip, setting.speck] = [[0, 0, 0, 0], true];
  else if (shape) clip = intersect(clip, shape);
  setting.ownClip = setting.clip = clip;
  setting.scrolls = null;
  if (display !== "inline") confine(element, style, bounds, setting);
  if (position !== "static" || transforms || shape) setting.absoluteClip = setting.clip;
  if (transforms) Object.assign(setting, { fixedClip: setting.clip, transformed: true });
  return setting;
}

/**
 * The opacity of a box, with that of its filter. What is blurred past reading counts as none.
 * @param {CSSStyleDeclaration} style @param {string} filter
 */
function opacityOf(style, filter) {
  if (filter === "none") return Number(style.opacity);
  /** @param {string} name @param {number} otherwise */
  const amount = (name, otherwise) => Number(new RegExp(`${name}\\(([\\d.]+)`).exec(filter)?.[1] ?? otherwise);
  return amount("blur", 0) >= parseFloat(style.fontSize) / 3 ? 0 : Number(style.opacity) * amount("opacity", 1);
}

/**
 * Gives the rectangle around what clip-path or clip leaves of a box, or null when that is not known.
 * @param {CSSStyleDeclaration} style @param {string} clipPath @param {string} position @param {Box} bounds
 */
function shapeOf(style, clipPath, position, [left, top, right, bottom]) {
  /** @param {string} text @param {number} whole */
  const length = (text, whole) => (text.endsWith("%") ? parseFloat(text) * whole / 100 : parseFloat(text));
  /** @type {((text: string) => number)[]} */
  const [across, down] = [(text) => length(text, right - left), (text) => length(text, bottom - top)];
  const [, shape, terms] = /^(inset|polygon|circle|ellipse)\(([^()]*)\)$/.exec(clipPath) ?? [];
  let edges = null;
  if (shape === "inset") {
    const [t, r = t, b = t, l = r] = terms.split(" round ")[0].split(" ");
    edges = [left + across(l), top + down(t), right - across(r), bottom - down(b)];
  } else if (shape === "polygon") {
    const corners = terms.split(", ").map((corner) => corner.split(" ")).filter((corner) => corner.length === 2);
    const [xs, ys] = [corners.map(([x]) => left + across(x)), corners.map(([, y]) => top + down(y))];
    edges = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  } else if (shape ? parseFloat(terms) === 0 : position === "absolute" && /^rect\(([01]px,? ?){4}\)/.test(style.clip)) {
    edges = [0, 0, 0, 0];
  }
  return edges?.every(Number.isFinite) ? edges.map(Math.round) : null;
}

/** @param {Element} element @param {CSSStyleDeclaration} style @param {Box} bounds @param {Setting} setting */
function confine(element, style, bounds, setting) {
  const contained = /paint|strict|content/.test(style.contain);
  const [overflowX, overflowY] = [style.overflowX, style.overflowY].map((way) => (contained && way === "visible" ? "clip" : way));
  if ((overflowX === "visible" && overflowY === "visible") || style.display === "contents" || element === viewportOwner()) return;
  if (bounds[2] - bounds[0] <= 1 && bounds[3] - bounds[1] <= 1) setting.speck = true;
  const far = 1e7;
  setting.clip = intersect(setting.clip, [
    overflowX === "visible" ? -far : bounds[0], overflowY === "visible" ? -far : bounds[1],
    overflowX === "visible" ? far : bounds[2], overflowY === "visible" ? far : bounds[3],
  ]);
  const movable = (/** @type {string} */ overflow) => overflow === "auto" || overflow === "scroll";
  setting.scrolls = {
    x: movable(overflowX) && element.scrollWidth > element.clientWidth + 1,
    y: movable(overflowY) && element.scrollHeight > element.clientHeight + 1,
  };
}

/** The element whose overflow applies to the viewport and not to itself. */
function viewportOwner() {
  const root = document.documentElement;
  return getComputedStyle(root).overflow === "visible" ? document.body ?? root : root;
}
