// Works out the paint order and the clipping that CSS gives each box.

const BLOCKS = 0, FLOATS = 1, INLINES = 2;

/** A stacking context, or a positioned box, which is painted as one but stacks nothing. */
function newGroup(z) {
  return { z, own: {}, phases: [{}, {}, {}], stacked: [] };
}

/** Numbers every layer from back to front, and gives the next number. */
function numberLayers(group, next) {
  group.stacked.sort((a, b) => a.z - b.z);
  group.own.number = next++;
  for (const inner of group.stacked) if (inner.z < 0) next = numberLayers(inner, next);
  for (const phase of group.phases) phase.number = next++;
  for (const inner of group.stacked) if (inner.z >= 0) next = numberLayers(inner, next);
  return next;
}

function intersect(a, b) {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

function rootSetting(viewport) {
  const root = newGroup(0);
  return {
    root, context: root, group: root, phase: BLOCKS, layer: root.own, opacity: 1, viewport,
    clip: viewport, absoluteClip: viewport, fixedClip: viewport, transformed: false, flexes: false,
  };
}

/** Gives the setting that an element passes to what it holds, with its own layer and clip. */
function place(element, style, bounds, outer) {
  const { position, display } = style;
  const setting = { ...outer };
  const opacity = Number(style.opacity);
  if (position === "fixed") setting.speck = false;
  const transforms = style.transform !== "none" || style.translate !== "none" || style.filter !== "none" ||
    style.willChange.includes("transform");
  const onTop = (element.localName === "dialog" || element.popover) && element.matches(":modal,:popover-open");

  if (onTop) Object.assign(setting, { context: outer.root, opacity: 1, transformed: false, fixedClip: outer.viewport });
  setting.opacity *= opacity;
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
  if (clipsAway(style, clipPath, position)) [clip, setting.speck] = [[0, 0, 0, 0], true];
  setting.ownClip = setting.clip = clip;
  setting.scrolls = null;
  if (display !== "inline") confine(element, style, bounds, setting);
  if (position !== "static" || transforms) setting.absoluteClip = setting.clip;
  if (transforms) Object.assign(setting, { fixedClip: setting.clip, transformed: true });
  return setting;
}

function clipsAway(style, clipPath, position) {
  if (clipPath !== "none") return /^inset\((.* )?(100%|50%\))|^circle\(0(px|%)?[ )]/.test(clipPath);
  return position === "absolute" && /^rect\(([01]px,? ?){4}\)/.test(style.clip);
}

function confine(element, style, bounds, setting) {
  const { overflowX, overflowY } = style;
  if ((overflowX === "visible" && overflowY === "visible") || style.display === "contents" || element === viewportOwner()) return;
  if (bounds[2] - bounds[0] <= 1 && bounds[3] - bounds[1] <= 1) setting.speck = true;
  const far = 1e7;
  setting.clip = intersect(setting.clip, [
    overflowX === "visible" ? -far : bounds[0], overflowY === "visible" ? -far : bounds[1],
    overflowX === "visible" ? far : bounds[2], overflowY === "visible" ? far : bounds[3],
  ]);
  const movable = (overflow) => overflow === "auto" || overflow === "scroll";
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

function alphaOf(colour) {
  const alpha = /^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(colour);
  return alpha ? Number(alpha[1] ?? alpha[2]) : 1;
}

/** Reports whether text is drawn in no colour, or in that of the plain background right behind it. */
function isInvisibleInk(element, style, background, bounds) {
  const ink = style.webkitTextFillColor;
  if (alphaOf(ink) === 0) return style.backgroundClip !== "text" && style.textShadow === "none";
  if (ink !== background || style.textShadow !== "none") return false;
  const { offsetLeft, offsetTop } = visualViewport;
  const behind = document.elementsFromPoint((bounds[0] + bounds[2]) / 2 + offsetLeft, (bounds[1] + bounds[3]) / 2 + offsetTop);
  const plain = (other) => other.contains(element) && getComputedStyle(other).backgroundImage === "none" &&
    ["::before", "::after"].every((pseudo) => getComputedStyle(other, pseudo).content === "none");
  return behind.length > 0 && behind.every(plain);
}
