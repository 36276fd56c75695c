// @ts-check
// The frame of the studio, and the panels of the tab that the address names.
import { fill, h, pageData } from "ui/dom.js";
import { icon } from "ui/icons.js";
import { switches } from "ui/settings.js";
import { t as common } from "ui/words.js";
import { activityPanel } from "desk/activity.js";
import { editing, listFlows, openFlow, save } from "desk/document.js";
import { flowPanel } from "desk/flow.js";
import { button, drawing } from "desk/parts.js";
import { reviewPanel } from "desk/review.js";
import { screenPanel } from "desk/screen.js";
import { follow, notice, tell } from "desk/server.js";
import { t } from "desk/words.js";
import { writePanel } from "desk/write.js";

const tabs = /** @type {const} */ ([
  { id: "flow", title: "Flow", panels: [screenPanel, flowPanel, activityPanel] },
  { id: "write", title: "Write", panels: [screenPanel, writePanel, activityPanel] },
  { id: "review", title: "Review", panels: [reviewPanel] },
]);

let update = () => {};

function draw() {
  const chosen = tabs.find((tab) => location.hash === `#${tab.id}`) ?? tabs[0];
  const panels = chosen.panels.map((make) => make());
  const elements = panels.map((panel) => panel.element);
  const told = h("div", { role: "alert" });
  const drawNotice = drawing(told);
  fill(document.body,
    h("header", { class: "bar" },
      h("span", { class: "brand" }, icon("bow"), "Artemis Studio", h("small", { class: "cut" }, pageData.project)),
      h("nav", { class: "tabs" }, tabs.map((tab) => h("a", { href: `#${tab.id}`, "aria-current": tab === chosen }, t(tab.title)))),
      switches(draw)),
    elements.length > 1 ? h("main", { class: "desk" }, elements) : elements,
    told);
  update = () => {
    for (const panel of panels) panel.update();
    drawNotice(notice, () => notice && h("div", { class: "card notice failed" }, h("p", { class: "grow" }, notice), button(common("Close"), () => tell(""), { class: "quiet" })));
  };
  update();
}

addEventListener("hashchange", draw);
addEventListener("keydown", (event) => {
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    save();
  }
});
draw();
follow(() => update());
await listFlows();
const first = editing.names.find((name) => name === sessionStorage.getItem("flow")) ?? editing.names[0];
if (first && !editing.flow) openFlow(first);
