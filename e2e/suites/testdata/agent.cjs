// @ts-check
// An agent on the TypeScript SDK. Its arguments are the command that serves MCP.
const assert = require("node:assert/strict");
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

const client = new Client({ name: "test", version: "1" });

/** @param {string} name @param {Record<string, unknown>} values */
async function call(name, values, red = false) {
  const result = await client.callTool({ name, arguments: values });
  assert.equal(Boolean(result.isError), red, JSON.stringify(result));
  return result.content[0].text;
}

async function main() {
  const [command, ...args] = process.argv.slice(2);
  await client.connect(new StdioClientTransport({ command, args, env: process.env }));
  assert.ok((await client.listTools()).tools.some((tool) => tool.name === "save"));
  const [, number] = (await call("launch", {})).match(/\[(\d+)\] button "Details"/);
  await call("act", { steps: [`tap: {element: ${number}}`] });
  await call("check", { steps: ["{see: Nowhere, timeout: 0.1}"] }, true);
  await call("check", { steps: ["see: Done"] });
  await call("save", { name: "Details" });
}

main().finally(() => client.close());
