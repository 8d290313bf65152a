// Usage: compare.mjs SIGHTGLASS_CLI FILE
// Gives the output of `sightglass-cli events FILE` to the reference AG-UI client. Exits with 1, and says why, unless
// that client accepts it without a warning and ends with the messages and state of `sightglass-cli replay FILE`.
import { HttpAgent } from "@ag-ui/client";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const [program, file] = process.argv.slice(2);
const cli = (...words) => execFileSync(program, [...words, file], { encoding: "utf8", maxBuffer: 2 ** 28 });
const linesOf = (text) => text.split("\n").filter(Boolean);

// An AG-UI request is not expanded into events, so the client starts from the first one, as its sender did.
function firstInput({ protocol }) {
  if (protocol !== "ag-ui" || !file.endsWith(".sightglass")) return {};
  const { request } = linesOf(readFileSync(file, "utf8")).map(JSON.parse).find((entry) => entry.request);
  return JSON.parse(request.body);
}

const ours = JSON.parse(cli("replay", "--json"));
const stream = linesOf(cli("events")).map((line) => `data: ${line}\n\n`).join("");
const { threadId, messages, state } = firstInput(ours);
const agent = new HttpAgent({
  url: "http://127.0.0.1/unused",
  fetch: async () => new Response(stream, { headers: { "content-type": "text/event-stream" } }),
  threadId,
  initialMessages: messages,
  initialState: state,
});

// The client has no other way to report a warning.
const warnings = [];
console.warn = (...words) => warnings.push(words.join(" "));

try {
  assert.notEqual(stream, "", "there are no events");
  await agent.runAgent();
  assert.deepEqual(warnings, []);
  const theirs = JSON.parse(JSON.stringify({ messages: agent.messages, state: agent.state }));
  assert.deepEqual(theirs, { messages: ours.messages, state: ours.state });
} catch (error) {
  console.log(error.message);
  process.exitCode = 1;
}
