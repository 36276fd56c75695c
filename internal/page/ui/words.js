// @ts-check
// Wording. A table gives the Chinese for each English text, so tsc refuses a text that has none.
import { inChinese } from "ui/settings.js";

/**
 * Gives the function that words a table's texts. "{name}" takes a value, and in
 * "one|several" the value n chooses.
 * @template {string} K @param {Record<K, string>} chinese
 * @returns {(text: K, values?: Record<string, string | number>) => string}
 */
export function wording(chinese) {
  return (text, values = {}) => {
    const [one, several = one] = ((inChinese() && chinese[text]) || text).split("|");
    return (values.n === 1 ? one : several).replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
  };
}

/** The words that the report and the studio share. */
export const t = wording({
  passed: "通过",
  healed: "已自愈",
  flaky: "不稳定",
  review: "待复核",
  error: "错误",
  failed: "失败",
  skipped: "已跳过",
  "Looks like the app": "疑似应用问题",
  "Looks like the test": "疑似用例问题",
  "Looks like the environment": "疑似环境问题",
  Before: "之前",
  After: "之后",
  Screen: "屏幕",
  Baseline: "基准图",
  Actual: "实际",
  Difference: "差异",
  Expected: "预期",
  Recorded: "录制时",
  Now: "现在",
  sure: "确定",
  likely: "很可能",
  "{band}, confidence {percent}%": "{band}，置信度 {percent}%",
  "No picture": "没有截图",
  Close: "关闭",
  high: "高",
  medium: "中",
  low: "低",
  "Risk: {risk}": "风险：{risk}",
  confirmed: "已确认",
  suspected: "疑似",
  environmental: "环境所致",
  crash: "崩溃",
  anr: "无响应",
  "error dialog": "错误弹窗",
  "endless loading": "无限加载",
  "white screen": "白屏",
  "failed requests": "请求失败",
  "dead control": "控件无反应",
  "raw value": "原始值外露",
  "Met once|Met {n} times": "出现 {n} 次",
  "Reproduced from a fresh start": "已从头复现",
  "Not reproduced": "未能复现",
});

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1000) return `${ms}ms`;
  if (ms < 59950) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
}

/** @param {(string | false | undefined)[]} facts */
export const joined = (...facts) => facts.filter(Boolean).join(" · ");
