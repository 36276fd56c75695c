// @ts-check
// Reads the document into plain facts: boxes, paint order, text and attributes.
// What those mean to a person is worked out in Go, as for every other platform.

const MOST_NODES = 30000;
const SKIPPED = new Set(["head", "script", "style", "template", "noscript", "option", "optgroup", "wbr"]);
const LEAVES = new Set(["input", "textarea", "select", "img", "canvas", "video", "iframe", "progress", "meter", "object", "embed"]);
const ATTRIBUTES = new Set([
  "id", "class", "role", "type", "href", "title", "alt", "placeholder", "maxlength", "readonly", "autocomplete", "inputmode",
  "data-testid", "data-test-id", "data-test", "data-cy", "data-qa", "data-placeholder", "data-tooltip-content",
  "aria-label", "aria-checked", "aria-selected", "aria-pressed", "aria-current", "aria-disabled", "aria-modal",
  "aria-busy", "aria-valuenow", "aria-valuetext", "aria-haspopup", "aria-placeholder",
]);

/** @type {WeakMap<Element, number>} */
const handles = new WeakMap();
let lastHandle = 0;
/** @type {Map<number, PageElement>} */
let elementsByHandle = new Map();

/** @param {Element} element */
function handleOf(element) {
  if (!handles.has(element)) handles.set(element, ++lastHandle);
  return /** @type {number} */ (handles.get(element));
}

async function read() {
  await watch.tap;
  const root = document.documentElement;
  if (!root) return stringify({ opening: true });
  const motion = fastForward();
  const { offsetLeft, offsetTop, width, height } = /** @type {VisualViewport} */ (visualViewport);
  const viewport = [0, 0, Math.round(width), Math.round(height)];
  /** @type {Reading} */
  const reading = { offsetLeft, offsetTop, motion, nodes: [], blending: [], range: document.createRange() };
  const setting = { ...rootSetting(viewport), background: "rgb(255, 255, 255)", pointer: false };
  elementsByHandle = new Map();

  const top = readElement(root, setting, reading) ?? { tag: "html" };
  const overflow = getComputedStyle(viewportOwner());
  const scroller = document.scrollingElement ?? root;
  const locked = (/** @type {string} */ way) => way === "hidden" || way === "clip";
  Object.assign(top, {
    box: viewport, confines: undefined,
    scrollsX: !locked(overflow.overflowX) && scroller.scrollWidth > width + 1,
    scrollsY: !locked(overflow.overflowY) && scroller.scrollHeight > height + 1,
  });
  checkInk(reading);
  numberLayers(setting.root, 1);
  for (const node of reading.nodes) node.layer = /** @type {Layer} */ (node.layer).number;
  watch.isRead = true;
  return stringify({
    root: top, title: document.title, origin: location.origin, cutOff: reading.nodes.length >= MOST_NODES,
    opening: document.readyState === "loading", moving: motion.moving || now() - watch.scrolledAt < 30,
    quiet: now() - watch.changedAt, timers: pendingDelays(false), earlier: pendingDelays(true), ranOut: [...ranOut],
    working: postsUnderWay > 0, passing: passingMessages(),
  });
}

/** @param {DOMRect} rectangle @param {Reading} reading */
function boxOf({ left, top, right, bottom }, { offsetLeft, offsetTop }) {
  return [Math.round(left - offsetLeft), Math.round(top - offsetTop), Math.round(right - offsetLeft), Math.round(bottom - offsetTop)];
}

/** @param {Box} box */
function isEmpty(box) {
  return box[2] - box[0] < 2 || box[3] - box[1] < 2;
}

/** @param {PageElement} element @param {Setting} outer @param {Reading} reading */
function readElement(element, outer, reading) {
  const tag = element.localName;
  if (SKIPPED.has(tag) || reading.nodes.length >= MOST_NODES) return null;
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === "none") return null;

  const box = boxOf(element.getBoundingClientRect(), reading);
  const setting = place(element, style, box, outer);
  /** @type {ElementFacts} */
  const node = { tag, box, layer: setting.layer, handle: handleOf(element) };
  reading.nodes.push(node);
  elementsByHandle.set(node.handle, element);
  if (setting.ownClip !== outer.viewport) node.clip = setting.ownClip;
  if (setting.speck) node.speck = true;
  if (setting.pinned) node.pinned = true;
  if (setting.scrolls) Object.assign(node, { confines: true, scrollsX: setting.scrolls.x, scrollsY: setting.scrolls.y });
  if (display === "inline" || display === "contents") node.inline = true;
  if (reading.motion.endless.has(element)) node.spinning = true;
  if (restless.has(element)) node.restless = true;

  setting.hidden = style.visibility !== "visible" || setting.opacity < FAINTEST;
  if (setting.hidden) node.hidden = true;
  if (style.visibility === "visible" && outer.opacity >= FAINTEST && setting.hidden) node.seeThrough = true;
  setting.pointer = style.cursor === "pointer";
  if ((setting.pointer && !outer.pointer) || element.onclick || listening.has(element)) node.clickable = true;
  const inView = !isEmpty(intersect(box, setting.ownClip));
  if (inView) readSurface(element, style, node, setting);
  readAttributes(element, node);
  readState(element, style, node);

  if (tag === "svg") readDrawing(element, node, setting, reading);
  else if (!LEAVES.has(tag) && !node.editable && style.contentVisibility !== "hidden") readChildren(element, style, node, setting, reading);
  if (inView && node.children && !node.inline) {
    for (const veil of readVeils(element, style, node, setting, reading)) node.children[veil.tag === "::before" ? "unshift" : "push"](veil);
  }
  return node;
}

/**
 * Notes whether a box that is in view stops touches and hides what is beneath it.
 * @param {PageElement} element @param {CSSStyleDeclaration} style @param {ElementFacts} node @param {Setting} setting
 */
function readSurface(element, style, node, setting) {
  const colour = style.backgroundColor;
  const pictured = style.backgroundImage !== "none";
  const alpha = alphaOf(colour);
  if (pictured || alpha > 0) setting.background = alpha === 1 && !pictured ? colour : null;
  if (pictured) node.pictured = true;
  if ((pictured || alpha > 0) && style.backgroundClip === "text") setting.inkedByBackground = true;

  // The bounding box of a turned, shaped or wrapped box is more than the box.
  const turned = /^matrix\([^,]+, (?!0,)/.test(style.transform);
  if (turned || setting.shaped || setting.facesAway || (node.inline && element.getClientRects().length > 1)) return;
  if (style.pointerEvents !== "none" && style.visibility === "visible" && !element.inert) node.solid = true;
  const picture = ["img", "video", "iframe", "canvas"].includes(node.tag) || pictured;
  const fillsScreen = node.box[3] - node.box[1] >= setting.viewport[3] * 0.7 && node.box[2] - node.box[0] >= setting.viewport[2] * 0.7;
  const blurs = style.backdropFilter !== "none";
  const cover = (blurs || (picture && fillsScreen && node.solid) ? 1 : pictured || alpha > 0 ? backgroundCover(style) : 0) * setting.opacity;
  if (cover > 0 && !setting.hidden) node.cover = cover;
}

/** @param {Element} element @param {Facts} node */
function readAttributes(element, node) {
  for (const name of element.getAttributeNames()) {
    if (ATTRIBUTES.has(name)) {
      (node.attributes ??= {})[name] = (element.getAttribute(name) ?? "").slice(0, 300);
    } else if (name === "aria-labelledby") {
      node.labelledBy = (element.ariaLabelledByElements ?? []).map(wordsOf).join(" ");
    }
  }
}

/** The text of a label, less that of the fields within it. @param {Element} element @returns {string} */
function wordsOf(element) {
  let text = "";
  for (const child of /** @type {NodeListOf<Content>} */ (element.childNodes)) {
    if (child.nodeType === Node.TEXT_NODE) text += child.data;
    else if (child.nodeType === Node.ELEMENT_NODE && !LEAVES.has(child.localName) && !SKIPPED.has(child.localName)) {
      const { display } = getComputedStyle(child);
      if (display !== "none") text += display === "inline" ? wordsOf(child) : `\n${wordsOf(child)}\n`;
    }
  }
  return text.replace(/[ \t]*\n\s+/g, " ").slice(0, 300);
}

/** @param {Element} element */
function hasFocus(element) {
  return element === /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement;
}

/** @param {PageElement} element @param {CSSStyleDeclaration} style @param {ElementFacts} node */
function readState(element, style, node) {
  const { tag } = node;
  if (element.matches(":disabled")) node.disabled = true;
  if (hasFocus(element)) node.focused = true;
  if (tag === "a" && typeof element.href === "string" && !/^(#?$|javascript:)/i.test(element.getAttribute("href") ?? "")) node.link = element.href.slice(0, 300);
  if (tag === "dialog" && element.matches(":modal")) node.modal = true;
  if (element.isContentEditable) Object.assign(node, { editable: true, value: element.innerText?.replace(/\n$/, "") });
  if (tag === "label" && /^(checkbox|radio)$/.test(element.control?.type ?? "")) {
    const control = /** @type {HTMLInputElement} */ (element.control);
    node.toggle = { handle: handleOf(control), tag: "input", checked: control.checked, disabled: control.matches(":disabled") };
    readAttributes(control, node.toggle);
  }
  if (!LEAVES.has(tag)) return;
  if (element.labels?.length) node.caption = wordsOf(element.labels[0]);
  if (tag === "select") node.value = [.../** @type {HTMLSelectElement} */ (element).selectedOptions].map((option) => option.label).join(", ");
  else if (tag === "progress") node.value = /** @type {HTMLProgressElement} */ (element).position < 0 ? "" : String(element.value);
  else if (element.value !== undefined) node.value = String(element.value);
  if (element.checked) node.checked = true;
  if (tag === "input" && style.webkitTextSecurity !== "none") node.masked = true;
  if (tag === "iframe") {
    const [left, top] = [parseFloat(style.paddingLeft), parseFloat(style.paddingTop)];
    const { offsetWidth } = /** @type {HTMLIFrameElement} */ (element);
    const scale = (node.frameScale = offsetWidth ? (node.box[2] - node.box[0]) / offsetWidth : 1);
    node.frameAt = [node.box[0] + (element.clientLeft + left) * scale, node.box[1] + (element.clientTop + top) * scale].map(Math.round);
  }
}

/** @param {PageElement} element @returns {Iterable<Node>} */
function childrenOf(element) {
  const shadow = element.shadowRoot ?? shadowRoots.get(element);
  if (shadow) {
    watchRoot(shadow);
    openRoots.add(shadow);
    return shadow.childNodes;
  }
  const assigned = element.localName === "slot" && /** @type {HTMLSlotElement} */ (element).assignedNodes();
  if (assigned && assigned.length) return assigned;
  if (element.localName === "details" && !element.open) return element.querySelectorAll(":scope>summary");
  return element.childNodes;
}

/** @param {Element} element @param {CSSStyleDeclaration} style @param {ElementFacts} node @param {Setting} setting @param {Reading} reading */
function readChildren(element, style, node, setting, reading) {
  /** @type {Facts[]} */
  const children = [];
  /** @type {Text[]} */
  let texts = [];
  const endText = () => {
    if (texts.length) children.push(readText(texts, element, style, setting, reading));
    texts = [];
  };
  for (const child of /** @type {Iterable<Content>} */ (childrenOf(element))) {
    if (child.nodeType === Node.TEXT_NODE) texts.push(child);
    if (child.nodeType !== Node.ELEMENT_NODE) continue;
    endText();
    const inner = readElement(child, setting, reading);
    if (inner) children.push(inner);
  }
  endText();
  // White space matters only between things on a line.
  const kept = children.filter((child, i) => child.box || node.inline || (children[i - 1]?.inline && children[i + 1]?.inline));
  if (kept.length) node.children = kept;
}

/**
 * Reads neighbouring text nodes, which a person sees as one.
 * @param {Text[]} texts @param {Element} element @param {CSSStyleDeclaration} style @param {Setting} setting @param {Reading} reading @returns {Facts}
 */
function readText(texts, element, style, setting, reading) {
  const raw = texts.map((text) => text.data).join("");
  if (!/\S/.test(raw)) return { text: raw && " ", inline: true };
  const { range } = reading;
  range.setStartBefore(texts[0]);
  range.setEndAfter(texts[texts.length - 1]);
  const box = boxOf(range.getBoundingClientRect(), reading);
  const text = style.whiteSpaceCollapse === "collapse" ? raw.replace(/\s+/g, " ") : raw;
  /** @type {BoxFacts} */
  const node = { text: text.slice(0, 5000), box, inline: !setting.flexes, layer: setting.group.phases[setting.phase || INLINES] };
  reading.nodes.push(node);
  if (setting.clip !== setting.viewport) node.clip = setting.clip;
  if (setting.speck) node.speck = true;
  if (setting.hidden) node.hidden = true;
  else if (!isEmpty(intersect(box, setting.clip))) readInk(node, element, style, setting, reading);
  return node;
}

/**
 * Of a drawing, only its title and its words matter.
 * @param {Element} svg @param {ElementFacts} node @param {Setting} setting @param {Reading} reading
 */
function readDrawing(svg, node, setting, reading) {
  const title = svg.querySelector(":scope>title")?.textContent;
  if (title) node.labelledBy = title;
  const words = [...svg.querySelectorAll("text,foreignObject,a")].filter((inner) => !inner.parentElement?.closest("svg a,foreignObject"));
  const children = words.map((inner) => readElement(inner, setting, reading)).filter((inner) => inner !== null);
  if (children.length) node.children = children;
}
