// @ts-check
// The engine's commonest messages in Chinese. Any other is shown as it was recorded.
import { inChinese } from "ui/settings.js";

/** Each … is a name or a number, which the Chinese has as $1, $2. */
const chinese = {
  "… is not on the screen.": "屏幕上没有 $1。",
  "… is not on the screen, which shows the ….": "屏幕上没有 $1，当前显示的是 $2。",
  "… is on the screen, in the ….": "$1 仍在屏幕上，位于 $2。",
  "… was shown, in ….": "$1 曾出现在 $2 中。",
  "… is covered by the keyboard.": "$1 被键盘遮挡。",
  "… is covered by the ….": "$1 被 $2 遮挡。",
  "… is present but off screen.": "$1 存在，但在屏幕之外。",
  "… is disabled.": "$1 处于禁用状态。",
  "… matches … elements.": "$1 匹配到 $2 个元素。",
  "Nothing on the screen fits all of ….": "屏幕上没有元素同时满足 $1。",
  "Nearest:": "最接近的元素：",
  "The step had no effect, and it had one when it was recorded.": "此步骤没有产生效果，而录制时有。",
  "The … did not keep the text that was typed.": "$1 没有保留输入的文本。",
  "The screen is blank.": "屏幕为空白。",
  "The screen went blank.": "屏幕变为空白。",
  "The screen differs from the baseline … in … of its area.": "屏幕与基准图 $1 有 $2 的区域不同。",
  "Endless loading: the … was still there after ….": "持续加载：$2 后 $1 仍未消失。",
  "The app showed the error dialog ….": "应用弹出了错误对话框 $1。",
  "… of the app's requests failed.": "应用有 $1 个请求失败。",
  "The last action was ….": "上一个操作是 $1。",
  "This step passed when it was recorded, so this looks like a fault in the app.": "此步骤录制时是通过的，因此疑似应用缺陷。",
  "The step before it did what it did when recorded, so this looks like a fault in the app.": "前一个步骤的效果与录制时一致，因此疑似应用缺陷。",
  "The … steps before it each did what they did when recorded, so this looks like a fault in the app.": "此前 $1 个步骤的效果都与录制时一致，因此疑似应用缺陷。",
  "No mistake in a test would cause this, so it looks like a fault in the app.": "用例本身的错误不会导致此问题，因此疑似应用缺陷。",
  "This step has never passed on this platform, so check its wording before suspecting the app.": "此步骤在该平台上从未通过，请先检查它的写法，再怀疑应用。",
  "This looks like a fault of the device, the model or the way to them, and says nothing about the app.": "疑似设备、模型或连接的问题，与应用无关。",
  "The case did not finish.": "用例未执行完。",
  "The run did not finish.": "本次运行未结束。",
  "The run stopped early: … of … cases did not start.": "运行提前停止：$2 个用例中有 $1 个未开始。",
};

const longestLine = 400;
const withinASentence = String.raw`((?:(?!\. ).)+?)`;
const patterns = Object.entries(chinese).map(([english, translation]) => ({
  pattern: new RegExp(`^${english.replaceAll(".", "\\.").replaceAll("…", withinASentence)}$`),
  translation,
}));

/** @param {string} line */
function translate(line) {
  const known = line.length <= longestLine && patterns.find(({ pattern }) => pattern.test(line));
  return known ? line.replace(known.pattern, known.translation) : line;
}

/** @param {string | undefined} text */
export const said = (text) => (text && inChinese() ? text.split("\n").map(translate).join("\n") : text);
