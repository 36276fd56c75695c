// @ts-check
// The few things that a phone's browser does for a page and a headless one does not.

// Two taps this near in time and place are a double tap.
const DOUBLE_TAP_MS = 420, DOUBLE_TAP_PIXELS = 24;

/** @param {number} left @param {number} top */
function innermostAt(left, top) {
  let element = document.elementFromPoint(left, top);
  for (;;) {
    const inner = element && (element.shadowRoot ?? shadowRoots.get(element))?.elementFromPoint(left, top);
    if (!inner || inner === element) return element;
    element = inner;
  }
}

/** Yields an element and all that hold it, through slots and shadow roots. @param {Element | null | undefined} element */
function* outwards(element) {
  for (; element; element = element.assignedSlot ?? element.parentElement ?? /** @type {Partial<ShadowRoot>} */ (element.getRootNode()).host) yield element;
}

/**
 * Gives the handles of the element at a point and of all that hold it, innermost first.
 * It first waits until a touch there would not be taken for the second of a double tap,
 * and gives nothing if the page changed meanwhile.
 * @param {number} x @param {number} y
 */
async function hitTest(x, y) {
  const { offsetLeft, offsetTop } = /** @type {VisualViewport} */ (visualViewport);
  const [left, top] = [x + offsetLeft, y + offsetTop];
  const element = innermostAt(left, top);
  const { lifted, changes } = watch;
  const near = lifted && Math.hypot(lifted.x - left, lifted.y - top) <= DOUBLE_TAP_PIXELS;
  if (near && now() < lifted.at + DOUBLE_TAP_MS && (element === lifted.element || element?.textContent === lifted.text)) {
    await new Promise((resolve) => later(resolve, lifted.at + DOUBLE_TAP_MS - now() + 1));
    if (watch.changes !== changes) return undefined;
  }
  return [...outwards(passedOn(element, left, top))].map(handleOf);
}

/**
 * A label that is stretched over its own field, for a larger target, hands the touch to that field.
 * @param {Element | null} element
 * @param {number} x
 * @param {number} y
 */
function passedOn(element, x, y) {
  const field = element?.localName === "label" ? /** @type {HTMLLabelElement} */ (element).control : null;
  const box = field?.getBoundingClientRect();
  const covers = box && box.width > 3 && box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  return covers && field?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ? field : element;
}

/**
 * Returns once the page has heard of the scroll, so that a list has drawn its rows or asked for more.
 * @param {number} handle @param {number} left @param {number} top
 */
async function scrollWithin(handle, left, top) {
  const element = elementsByHandle.get(handle);
  const scroller = element === document.documentElement ? document.scrollingElement : element;
  if (!scroller) return [0, 0];
  const [x, y] = [scroller.scrollLeft, scroller.scrollTop];
  beginAction();
  scroller.scrollBy({ left, top, behavior: "instant" });
  const moved = [Math.round(scroller.scrollLeft - x), Math.round(scroller.scrollTop - y)];
  // A frame that is out of view is not drawn.
  if (moved.some(Boolean)) await Promise.race([afterFrame(), new Promise((resolve) => later(resolve, 200))]);
  return moved;
}

const CHOSEN_NOT_TYPED = new Set(["date", "time", "month", "week", "datetime-local", "color", "range"]);

/**
 * Sets a field that a phone fills from a wheel or a slider, and reports whether it is one.
 * @param {number} handle @param {string} value
 */
function setValue(handle, value) {
  const field = elementsByHandle.get(handle);
  if (field?.localName !== "input" || !CHOSEN_NOT_TYPED.has(field.type ?? "")) return false;
  beginAction();
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set?.call(field, value);
  announceChange(field);
  return true;
}

/** @param {Element} field */
function announceChange(field) {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
}

/** Selects all of a field's text, so that typing replaces it. Reports whether it has the focus. @param {number} handle */
function selectAll(handle) {
  const field = elementsByHandle.get(handle);
  if (!field || !hasFocus(field)) return false;
  if (field.select) field.select();
  else getSelection()?.selectAllChildren(field);
  return true;
}

/** Shows a drop-down's options in a dialog, as a phone does. @param {HTMLSelectElement} select */
function showOptions(select) {
  const host = document.createElement("artemis-options");
  const dialog = host.attachShadow({ mode: "closed" }).appendChild(document.createElement("dialog"));
  dialog.style.cssText = "width:80%;max-height:70%;padding:8px 0;border:0;border-radius:12px;overflow:auto;font:16px sans-serif";
  const close = () => {
    dialog.close();
    host.remove();
  };
  for (const option of select.options) {
    if (option.hidden) continue;
    const row = dialog.appendChild(document.createElement("button"));
    Object.assign(row, { textContent: option.label, disabled: option.matches(":disabled"), ariaSelected: String(option.selected) });
    row.style.cssText = "display:block;width:100%;padding:14px 20px;border:0;background:none;font:inherit;text-align:left";
    row.onclick = () => {
      const changed = select.multiple || !option.selected;
      if (changed) option.selected = !option.selected;
      close();
      if (changed) announceChange(select);
    };
  }
  // On a phone the page hears nothing of what is done in this dialog.
  for (const type of [...TOUCH_EVENTS, "focusin"]) host.addEventListener(type, (event) => event.stopPropagation());
  listening.delete(host);
  dialog.addEventListener("close", close);
  dialog.closedBy = "any";
  document.documentElement.append(host);
  dialog.showModal();
}

function replaceDropDowns() {
  /** @param {MouseEvent} event */
  const dropDownOf = (event) => {
    const select = innermostAt(event.clientX, event.clientY)?.closest("select");
    return select && !select.matches(":disabled") ? select : null;
  };
  addEventListener("mousedown", (event) => {
    if (!event.isTrusted || event.defaultPrevented || !dropDownOf(event)) return;
    event.preventDefault();
    dropDownOf(event)?.focus();
  });
  addEventListener("click", (event) => {
    const select = dropDownOf(event);
    if (event.isTrusted && event.detail > 0 && select) showOptions(select);
  }, true);
}
