// @ts-check
// The live screen. A click on an element works it, checks it, or points a paused step at it.
import { h, plain } from "ui/dom.js";
import { over } from "ui/picture.js";
import { editing, perform } from "desk/document.js";
import { askFor, button, drawing } from "desk/parts.js";
import { answer, call, order, refresh, state } from "desk/server.js";
import { t } from "desk/words.js";

/** @import { Screen, ScreenElement } from "desk/server.js" */

let checking = false;

const isPointing = () => Boolean(state.asking?.pause?.points);
const takesClicks = () => isPointing() || (state.live && state.doing === "");

// The app may change by itself, or under a finger on the phone.
setInterval(() => state.live && state.doing === "" && !document.hidden && call("look"), 1000);

/** @returns {import("desk/parts.js").Panel} */
export function screenPanel() {
  /** @param {boolean} play */
  const launch = (play) => {
    editing.ran = undefined;
    order("launch", { ...editing.flow, play });
  };
  const launches = [
    button(t("Launch"), () => launch(false)),
    button(t("Launch and replay"), () => launch(true), { title: t("Run the flow's steps, then go on recording from their end") }),
  ];
  const modes = [false, true].map((mode) => button(t(mode ? "Check" : "Act"), () => {
    checking = mode;
    refresh();
  }));
  const recording = button(t("Record"), () => {
    editing.recording = !editing.recording;
    refresh();
  }, { class: "record" });
  /** @param {string} typed @param {string} label @param {import("ui/icons.js").IconName} drawn */
  const key = (typed, label, drawn) => button("", () => perform({ typed }), { class: "quiet", title: label, "aria-label": label }, drawn);
  const keys = [
    key("back", t("Back"), "previous"), key("scroll: up", t("Scroll up"), "up"), key("scroll: down", t("Scroll down"), "down"),
    key("press: Enter", t("Press Enter"), "enter"), key("hideKeyboard", t("Hide the keyboard"), "keyboard"),
  ];
  const picture = h("img", { alt: "" });
  const elements = h("div", { class: "elements" });
  const blank = h("p", { class: "faint" });
  const glass = h("div", { class: "glass" }, picture, blank, elements);
  const hint = h("code", { class: "hint cut" });
  const drawElements = drawing(elements);
  const element = h("section", { class: "card device" },
    h("div", { class: "row launches" }, launches),
    h("div", { class: "holder" }, glass),
    hint,
    h("div", { class: "row keys" }, keys),
    h("div", { class: "row modes" }, h("div", { class: "joined" }, modes), recording));

  function update() {
    const { screen } = state;
    for (const one of launches) one.disabled = !editing.flow || state.doing !== "";
    launches[0].className = state.live || state.doing ? "" : "main";
    for (const one of keys) one.disabled = !state.live || state.doing !== "";
    modes.forEach((one, i) => one.setAttribute("aria-pressed", String(checking === Boolean(i))));
    recording.setAttribute("aria-pressed", String(editing.recording));
    const [width, height] = screen?.size ?? [390, 844];
    glass.style.setProperty("--shape", String(width / height));
    glass.classList.toggle("checking", checking && !isPointing());
    glass.classList.toggle("pointing", isPointing());
    picture.hidden = !screen?.picture;
    picture.alt = screen?.summary ?? "";
    if (screen?.picture && picture.dataset.id !== String(screen.id)) {
      picture.src = `data:image/jpeg;base64,${screen.picture}`;
      picture.dataset.id = String(screen.id);
    }
    blank.hidden = Boolean(screen);
    blank.textContent = t(state.doing ? "Waiting for the app…" : "The app is not running.");
    if (drawElements([screen?.elements, screen?.size], () => screen && overlay(screen, hint))) hint.textContent = "";
    elements.ariaBusy = String(!takesClicks());
    for (const one of elements.querySelectorAll("button")) one.ariaDisabled = elements.ariaBusy;
  }
  return { element, update };
}

/** A button over each element, the smaller in front. @param {Screen} screen @param {HTMLElement} hint */
function overlay(screen, hint) {
  const area = (/** @type {ScreenElement} */ { bounds: [left, top, right, bottom] }) => (right - left) * (bottom - top);
  const bySize = (screen.elements ?? []).toSorted((a, b) => area(b) - area(a));
  return (screen.elements ?? []).map((one, i) => {
    const show = () => (hint.textContent = plain(one.target));
    return h("button", {
      style: `${over(one.bounds, screen.size)};z-index:${bySize.indexOf(one)}`, "aria-label": one.name, title: one.name,
      onpointerenter: show, onfocus: show, onclick: () => takesClicks() && clicked(one, { screen: state.screen?.id, element: i }),
    });
  });
}

/** @param {ScreenElement} one @param {object} pick */
async function clicked(one, pick) {
  if (isPointing()) return answer("point", { pick });
  if (checking || !one.takes) return perform({ pick, check: checking });
  const secret = one.takes === "password";
  const label = t(one.takes === "option" ? "The option to choose" : "The text to type");
  const given = await askFor(one.name, [{ label, secret, hint: secret ? t("The flow gets a variable, never the password.") : undefined }]);
  return given && perform({ pick, value: given[0] });
}
