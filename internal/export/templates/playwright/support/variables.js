// @ts-check
// The variables of a test, and comparisons of their values.
import { randomUUID } from "node:crypto";
import { SECRETS } from "./settings.js";

/** A test's own values, and behind them the environment. */
export class Variables {
  /** @param {Map<string, string>} values @param {Variables} [caller] */
  constructor(values, caller) {
    this.values = values;
    this.caller = caller;
  }

  static atStart() {
    const today = new Date().toLocaleDateString("sv"); // which is YYYY-MM-DD
    return new Variables(new Map(Object.entries({ unique: "u" + randomUUID().slice(0, 7), today })));
  }

  /** @param {string} name */
  get(name) {
    return this.values.get(name) ?? this.secret(name);
  }

  /** @param {string} name */
  secret(name) {
    const value = process.env[name];
    if (value === undefined) throw new Error(`Set ${name} in the environment.`);
    return value;
  }

  /** @param {Record<string, string>} values */
  plus(values) {
    return new Variables(new Map([...this.values, ...Object.entries(values)]), this);
  }

  /** Sets a variable for the rest of the test. @param {string} name @param {string} value */
  keep(name, value) {
    this.values.set(name, value);
    this.caller?.keep(name, value);
  }
}

/** @param {string} text */
export function mask(text) {
  for (const name of SECRETS) {
    const value = process.env[name];
    if (value) text = text.replaceAll(value, "***").replaceAll(JSON.stringify(value), "***");
  }
  return text;
}

/** @param {string} first @param {string} test @param {string} second */
export function compare(first, test, second) {
  const [a, b] = [first, second].map((text) => text.trim().replace(/\s+/g, " "));
  switch (test) {
    case "greaterThan":
      return amount(a) > amount(b);
    case "lessThan":
      return amount(a) < amount(b);
    case "atLeast":
      return amount(a) >= amount(b);
    case "atMost":
      return amount(a) <= amount(b);
    case "includes":
      if (!b) throw new Error("The text to look for is empty.");
      return a.includes(b);
  }
  return (withoutLastZeros(a) === withoutLastZeros(b)) === (test === "equal");
}

/** @param {string} text */
const withoutLastZeros = (text) => (/^-?(0|[1-9]\d*)\.\d+$/.test(text) ? text.replace(/\.?0*$/, "") : text);

/** Reads a number such as -3.5 or $1,250.00. Without a currency, 1,250 could be two numbers. @param {string} text */
function amount(text) {
  const match = /^(-?)[$¥£]?((?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?)$/.exec(text);
  if (!match || /^-?\d+,\d{3}$/.test(text)) throw new Error(mask(`"${text}" is not plainly a number.`));
  return Number(match[1] + match[2].replaceAll(",", ""));
}
