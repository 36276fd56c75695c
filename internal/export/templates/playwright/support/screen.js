// @ts-check

/** @typedef {import("./locators.js").By} By */

/**
 * Reads the page once. It runs in the browser, and so uses nothing from outside itself.
 * Playwright's own "visible" would take what is covered, transparent or off the screen.
 */
export function readScreen() {
  const KINDS = {
    field: "input:not([type=checkbox],[type=radio],[type=button],[type=submit],[type=reset],[type=image]),textarea,[contenteditable]:not([contenteditable=false])",
    toggle: "input[type=checkbox],input[type=radio],[role=switch],[role=checkbox],[role=radio],[aria-pressed]",
    picker: "select",
    control: "a[href],button,input,textarea,select,summary,label,[onclick],[aria-checked],[role=button],[role=link],[role=tab],[role=menuitem],[role=option]",
  };
  const ROW = "li,tr,dialog,[role=row],[role=listitem],[role=dialog]";
  /** @type {Record<string, (box: DOMRect, anchor: DOMRect) => boolean>} */
  const RELATIONS = {
    below: (box, anchor) => centre(box).y > anchor.bottom,
    above: (box, anchor) => centre(box).y < anchor.top,
    leftOf: (box, anchor) => level(box, anchor) && centre(box).x < anchor.left,
    rightOf: (box, anchor) => level(box, anchor) && centre(box).x > anchor.right,
  };

  const fold = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').trim().replace(/\s+/g, " ");
  const key = (/** @type {string} */ text) => fold(text).replace(/(?<!\d) | (?!\d)/g, "");
  const centre = (/** @type {DOMRect} */ box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  const level = (/** @type {DOMRect} */ a, /** @type {DOMRect} */ b) => a.top < b.bottom && b.top < a.bottom;
  const boxOf = (/** @type {Element} */ e) => e.getBoundingClientRect();
  const unique = (/** @type {Element[]} */ elements) => [...new Set(elements)];
  const isDrawn = (/** @type {Element} */ e) => e.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && boxOf(e).width > 1 && boxOf(e).height > 1;

  /** @returns {Element[]} */
  const elementsIn = (/** @type {ParentNode} */ root) => [...root.querySelectorAll("*")].flatMap((e) => [e, ...(e.shadowRoot ? elementsIn(e.shadowRoot) : [])]);
  const drawn = elementsIn(document.body ?? document).filter(isDrawn);
  const ownText = (/** @type {Element} */ e) => [...e.childNodes].filter((node) => node instanceof Text).map((node) => node.data).join(" ");
  const labels = new Map(drawn.map((e) => [e, labelsOf(e)]));

  /** @param {Element} e */
  function labelsOf(e) {
    const named = ["aria-label", "title", "placeholder", "alt"].map((name) => e.getAttribute(name) ?? "");
    const tied = (e.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => document.getElementById(id)?.textContent ?? "");
    const isPhrase = e.parentElement && ownText(e.parentElement).trim() && !e.matches(KINDS.control) && getComputedStyle(e).display === "inline";
    const isWritten = e instanceof HTMLElement && !e.matches("textarea,select") && !isPhrase && (ownText(e).trim() || e.matches(KINDS.control));
    const written = isWritten ? e.innerText : e.matches("input[type=button],input[type=submit]") ? valueOf(e) : "";
    return [written, ...written.split("\n"), ...named, tied.join(" ")].filter((label) => label.trim());
  }

  /** @param {Element} e */
  function valueOf(e) {
    if (e instanceof HTMLSelectElement) return e.selectedOptions[0]?.label ?? "";
    return e instanceof HTMLInputElement || e instanceof HTMLTextAreaElement ? e.value : (e.textContent ?? "");
  }

  /** On the screen, and what a finger there would touch. @param {Element} e */
  function isVisible(e) {
    const style = e instanceof HTMLElement ? e.style : undefined;
    const ignoresTouches = style && getComputedStyle(e).pointerEvents === "none";
    const before = e.getAttribute("style");
    if (ignoresTouches) style.setProperty("pointer-events", "auto", "important"); // as toasts do
    const root = /** @type {Document | ShadowRoot} */ (e.getRootNode());
    const hits = [...e.getClientRects()].map((box) => root.elementFromPoint(centre(box).x, centre(box).y));
    if (ignoresTouches) before === null ? e.removeAttribute("style") : e.setAttribute("style", before);
    return hits.some((hit) => hit && (e.contains(hit) || (hit !== document.body && !hit.contains(e) && controlOf(e).contains(hit))));
  }

  /** Scrolls to it if need be, and gives whether it is then visible. @param {Element} e */
  function bringIntoView(e) {
    if (!isVisible(e)) e.scrollIntoView({ block: "center", behavior: "instant" });
    return isVisible(e);
  }

  /** What a touch on it would work. @param {Element} e */
  function controlOf(e) {
    const control = e.closest(KINDS.control);
    return control instanceof HTMLLabelElement && control.control && isDrawn(control.control) ? control.control : (control ?? e);
  }

  /** @param {Element} e */
  function stateOf(e) {
    const control = controlOf(e);
    const input = control instanceof HTMLLabelElement ? (control.control ?? control) : control;
    return {
      enabled: !input.closest(":disabled,[aria-disabled=true]"),
      checked: input.matches(":checked,[aria-checked=true],[aria-pressed=true]"),
      selected: input.matches("[aria-selected=true],[aria-current]:not([aria-current=false])"),
      focused: input.matches(":focus"),
    };
  }

  /** @param {Element} e @param {By} by */
  function hasLabel(e, by) {
    const own = labels.get(e) ?? [];
    const { label, contains, matches } = by;
    return (
      (label === undefined || own.some((text) => key(text) === key(label))) &&
      (contains === undefined || own.some((text) => key(text).includes(key(contains)))) &&
      (matches === undefined || own.some((text) => new RegExp(`^(?:${matches})$`, "i").test(fold(text)))) &&
      Boolean(own.length || by.id || by.kind)
    );
  }

  /** Goes from words to their field or toggle: the one that they label, or else the one that they stand beside. @param {Element[]} found @param {By} by */
  function ofKind(found, by) {
    const selector = KINDS[by.kind ?? "control"];
    if (!(by.label || by.contains || by.matches)) return found.filter((e) => e.matches(selector));
    const labelled = (/** @type {Element} */ e) => (e.closest("label")?.control?.matches(selector) ? [controlOf(e)] : []);
    const own = found.flatMap((e) => e.closest(selector) ?? labelled(e));
    if (own.length || by.kind === "control") return unique(own);
    return unique(
      found.flatMap((caption) => {
        const words = boxOf(caption);
        const isUnder = (/** @type {DOMRect} */ box) => by.kind !== "toggle" && box.top >= words.bottom - 2 && box.top <= words.bottom + words.height;
        return nearest(drawn.filter((e) => e.matches(selector) && (level(boxOf(e), words) || isUnder(boxOf(e)))), words);
      }),
    );
  }

  /** Mostly by the distance down the screen, since a row's parts may stand far apart. @param {Element[]} found @param {DOMRect} anchor */
  function nearest(found, anchor) {
    const distances = found.map(boxOf).map((box) => 17 * Math.max(0, box.top - anchor.bottom, anchor.top - box.bottom) + Math.max(0, box.left - anchor.right, anchor.left - box.right));
    return found.filter((_, i) => distances[i] === Math.min(...distances));
  }

  /** Climbs from the anchor until it holds a match, and never into another row. @param {Element[]} found @param {Element} anchor */
  function inRow(found, anchor) {
    for (let branch = anchor, holder = /** @type {Element | null} */ (anchor); holder; branch = holder, holder = holder.parentElement) {
      const inside = found.filter((e) => holder?.contains(e));
      const isTwin = (/** @type {Element} */ other) => other !== branch && other.children.length > 0 && other.tagName === branch.tagName && other.className === branch.className;
      const twins = holder === branch ? [] : [...holder.children].filter(isTwin);
      if (inside.length) return inside.filter((e) => !twins.some((twin) => twin.contains(e)));
      if (holder.matches(ROW)) break;
    }
    return [];
  }

  /** Where the words are drawn, which may be far less than their block. @param {Element} e */
  function wordsBox(e) {
    const range = document.createRange();
    range.selectNodeContents(e);
    return ownText(e).trim() ? range.getBoundingClientRect() : boxOf(e);
  }

  /** @param {By} by @param {boolean} [touch] */
  function select(by, touch) {
    let found = drawn.filter((e) => hasLabel(e, by));
    if (by.kind) found = ofKind(found, by);
    if (by.id) found = found.filter((e) => [e, controlOf(e)].some((own) => [own.id, own.getAttribute("data-testid")].includes(by.id ?? "")));
    found = found.filter((e, _, all) => !all.some((other) => other !== e && e.contains(other)));
    const controls = new Map(found.filter((e) => e.closest(KINDS.control)).map((e) => [controlOf(e), e]));
    if (touch && controls.size) found = [...controls.values()]; // a control beats plain text, and counts once
    if (by.within) found = unique(select({ label: by.within }).flatMap((anchor) => inRow(found, anchor)));
    for (const [name, holds] of Object.entries(RELATIONS)) {
      const anchors = by[/** @type {"below"} */ (name)];
      const placed = (/** @type {DOMRect} */ anchor) => found.filter((e) => holds(boxOf(e), anchor));
      if (anchors) found = unique(find(anchors).map(wordsBox).flatMap((anchor) => (by.index === undefined ? nearest(placed(anchor), anchor) : placed(anchor))));
    }
    if (by.index !== undefined) found = [found.sort((a, b) => boxOf(a).top - boxOf(b).top || boxOf(a).left - boxOf(b).left).at(by.index) ?? []].flat();
    const inState = (/** @type {Element} */ e) => Object.entries(stateOf(e)).every(([state, is]) => (by[/** @type {"checked"} */ (state)] ?? is) === is);
    return found.filter((e) => inState(e) && (by.value === undefined || valueOf(e).trim() === by.value.trim()));
  }

  /** Gives the matches of the first locator that has any, on the screen or off it. @param {By[]} locators @param {boolean} [touch] */
  function find(locators, touch) {
    return locators.map((by) => select(by, touch)).find((found) => found.length) ?? [];
  }

  /** Whole words count, and in Chinese any part of a text. @param {string} text @param {string} words */
  function hasWords(text, words) {
    const body = [...fold(words).replaceAll(" ", "")].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&")).join("\\s*");
    return new RegExp((/^\w/.test(words) ? "(?<![a-z0-9])" : "") + body + (/\w$/.test(words) ? "(?![a-z0-9])" : "")).test(fold(text));
  }

  /** Whether anything on the screen speaks against an absence: the words within a longer text, or under something else. @param {By} by */
  function hasTrace(by) {
    const isOnScreen = (/** @type {Element} */ e) => boxOf(e).bottom > 0 && boxOf(e).top < innerHeight && boxOf(e).right > 0 && boxOf(e).left < innerWidth;
    const { label, ...rest } = by;
    if (label === undefined || Object.keys(rest).length) return [...select(by), ...(label ? select({ ...rest, contains: label }) : [])].some(isOnScreen);
    const texts = (/** @type {Element} */ e) => [...(labels.get(e) ?? []), e.matches(KINDS.field) ? valueOf(e) : ""];
    return drawn.some((e) => isOnScreen(e) && texts(e).some((text) => hasWords(text, label)));
  }

  const saysLoading = (/** @type {string} */ text) => /^(loading|pleasewait|加载中|正在加载)(.*\.\.\.)?$/.test(key(text));
  const isLoading = (/** @type {Element} */ e) => e.matches("[aria-busy=true],progress:not([value]),[role=progressbar]:not([aria-valuenow])") || saysLoading(ownText(e));

  return {
    find,
    bringIntoView,
    stateOf,
    saysLoading,
    shows: (/** @type {By[]} */ locators) => find(locators).some(isVisible),
    hasTrace: (/** @type {By[]} */ locators) => locators.some(hasTrace),
    contentOf: (/** @type {Element} */ e) => (controlOf(e).matches(`${KINDS.field},select`) ? valueOf(controlOf(e)) : (labels.get(e)?.[0] ?? "")),
    summary: () => ({
      blank: drawn.every((e) => !labels.get(e)?.length),
      loading: drawn.filter(isLoading).length,
      content: JSON.stringify(drawn.map((e) => [labels.get(e), stateOf(e).enabled, stateOf(e).checked, stateOf(e).selected, e.matches(KINDS.field) && valueOf(e)])),
    }),
  };
}
