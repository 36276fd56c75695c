// @ts-check
// The reader's language and theme: the browser's own until they choose another.
import { h } from "ui/dom.js";
import { icon } from "ui/icons.js";

/** A browser may refuse storage to a file or a sandboxed page; a choice then lasts until it is closed. @param {(store: Storage) => unknown} use */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const root = document.documentElement;
root.lang = String(stored((store) => store.getItem("artemis.language")) ?? (navigator.language.startsWith("zh") ? "zh-CN" : "en"));
root.dataset.theme = String(stored((store) => store.getItem("artemis.theme")) ?? "");

export const inChinese = () => root.lang === "zh-CN";

const inDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);

/** The switches for both. @param {() => void} redraw is called when the language has changed */
export function switches(redraw) {
  const changeLanguage = () => {
    root.lang = inChinese() ? "en" : "zh-CN";
    stored((store) => store.setItem("artemis.language", root.lang));
    redraw();
    document.getElementById("language")?.focus();
  };
  const changeTheme = () => {
    const theme = (root.dataset.theme = inDark() ? "light" : "dark");
    stored((store) => store.setItem("artemis.theme", theme));
  };
  const themeName = inChinese() ? "浅色或深色" : "Light or dark";
  return h("div", { class: "switches" },
    h("button", { class: "quiet", id: "language", lang: inChinese() ? "en" : "zh-CN", onclick: changeLanguage }, inChinese() ? "English" : "中文"),
    h("button", { class: "quiet", id: "theme", title: themeName, "aria-label": themeName, onclick: changeTheme }, icon("theme")));
}
