// @ts-check
/* exported setUp */
/* global makeFaker */

/**
 * What the Go side lends a script.
 * @typedef {object} Host
 * @property {string} platform
 * @property {string} copiedName the variable that holds maestro.copiedText
 * @property {(line: string) => void} log
 * @property {(name: string) => boolean} isSecret
 * @property {(name: string, value: string) => void} keep
 * @property {(method: string, url: string, body: string, headers: object, form: object | null) => object} request
 */

/** @typedef {{method?: string, body?: string, headers?: object, multipartForm?: object}} Params */

/**
 * Defines Maestro's globals, and gives the function that evaluates a script.
 * @param {Host} host
 * @returns {(source: string) => string | undefined}
 */
function setUp(host) {
  const longestText = 64 << 20;
  const mostValuesSearched = 10000;
  /** @type {Record<string, unknown>} */
  const global = globalThis;

  /** @param {string} method @param {string} url @param {Params} [params] */
  function request(method, url, params = {}) {
    const form = params.multipartForm ?? null;
    if (form && Object.values(form).some((field) => typeof field === "object")) {
      throw new Error("a script cannot read files, so multipartForm takes only texts");
    }
    if (typeof (params.body ?? "") !== "string") {
      throw new TypeError("body must be a text: use JSON.stringify");
    }
    return host.request(method, url, params.body ?? "", params.headers ?? {}, form);
  }

  /** @param {unknown[]} values */
  function log(...values) {
    host.log(values.map((value) => (value?.constructor === Object ? JSON.stringify(value) : String(value))).join(" "));
  }

  /** Tells of the secrets in output, so that they are masked from now on. */
  function keepSecrets() {
    const holders = [global.output];
    for (let i = 0; i < holders.length && i < mostValuesSearched; i++) {
      for (const [name, value] of Object.entries(holders[i] ?? {})) {
        if (typeof value === "object" && holders.length < mostValuesSearched) holders.push(value);
        if (typeof value !== "object" && typeof value !== "boolean" && String(value).length > 3 && host.isSecret(name)) {
          host.keep("output." + name, String(value));
        }
      }
    }
  }

  /**
   * Refuses to build a huge text in one call, which could not be interrupted.
   * @param {"repeat" | "padStart" | "padEnd"} name
   * @param {(text: string, count: number) => number} length
   */
  function limit(name, length) {
    /** @type {Function} */
    const original = String.prototype[name];
    /** @this {string} @param {[number, string?]} args */
    String.prototype[name] = function (...args) {
      if (length(this, args[0]) > longestText) throw new RangeError("the text would be too long");
      return original.apply(this, args);
    };
  }

  /** @param {unknown} thrown */
  function describe(thrown) {
    const line = /<eval>:(\d+)/.exec(/** @type {Error | undefined} */ (thrown)?.stack ?? "")?.[1];
    return String(thrown).replace(/^GoError/, "Error") + (Number(line) > 1 ? ` (line ${line})` : "");
  }

  limit("repeat", (text, count) => text.length * count);
  limit("padStart", (_, count) => count);
  limit("padEnd", (_, count) => count);
  Object.assign(global, {
    output: {},
    faker: makeFaker(),
    console: { log, info: log, debug: log, warn: log, error: log },
    json: (/** @type {string} */ text) => JSON.parse(text),
    relativePoint: (/** @type {number} */ x, /** @type {number} */ y) => `${Math.ceil(x * 100)}%,${Math.ceil(y * 100)}%`,
    http: {
      get: request.bind(null, "GET"),
      post: request.bind(null, "POST"),
      put: request.bind(null, "PUT"),
      delete: request.bind(null, "DELETE"),
      request: (/** @type {string} */ url, /** @type {Params} */ params) => request(params?.method ?? "GET", url, params),
    },
    maestro: {
      platform: host.platform,
      get copiedText() {
        return global[host.copiedName];
      },
      set copiedText(text) {
        host.keep(host.copiedName, String(text));
      },
    },
  });
  const lasting = Object.keys(global);
  // Made from text, so that a script sees none of the names above. What it declares ends with it.
  const run = new Function("return eval(arguments[0])");

  return (source) => {
    try {
      const value = run(source);
      return value === undefined || value === null ? undefined : String(value);
    } catch (thrown) {
      throw describe(thrown);
    } finally {
      keepSecrets();
      for (const name of Object.keys(global)) {
        if (!lasting.includes(name)) delete global[name];
      }
    }
  };
}
