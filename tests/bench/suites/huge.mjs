// One text of 45 MB arrives live in the real window. It is unfolded, searched, stored and copied.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { Readable } from "node:stream";

const BYTES = 45e6;
const DELTA = 4096;

const deltasOf = (text, event) => Array.from({ length: Math.ceil(text.length / DELTA) }, (_, i) => ({ ...event, delta: text.substr(i * DELTA, DELTA) }));
const call = (args, content) => [
  { type: "TOOL_CALL_START", toolCallId: "c", toolCallName: "read_log" },
  ...deltasOf(args, { type: "TOOL_CALL_ARGS", toolCallId: "c" }),
  { type: "TOOL_CALL_END", toolCallId: "c" },
  { type: "TOOL_CALL_RESULT", messageId: "r", toolCallId: "c", content },
];
const SHAPES = {
  "a result": (text) => call("{}", text),
  "a result on one line": (text) => call("{}", text.replaceAll(/\s/g, "_")),
  arguments: (text) => call(JSON.stringify({ text }), "ok"),
  "an answer": (text) => deltasOf(text, { type: "TEXT_MESSAGE_CHUNK", messageId: "m" }),
};

async function agentThatSends(events) {
  const server = createServer(async (request, response) => {
    const { threadId, runId } = JSON.parse(Buffer.concat(await request.toArray()));
    const run = [{ type: "RUN_STARTED", threadId, runId }, ...events, { type: "RUN_FINISHED", threadId, runId }];
    response.writeHead(200, { "content-type": "text/event-stream" });
    Readable.from(run.map((event) => `data: ${JSON.stringify(event)}\n\n`)).pipe(response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

/** A log, which compresses no better than real ones. */
function logOf(bytes, words) {
  const lines = [];
  for (let size = 0; size < bytes; size += lines.at(-1).length + 1) {
    const from = (lines.length * 7919) % (words.length - 8);
    lines.push(`${lines.length} ${(Math.imul(lines.length, 2654435761) >>> 0).toString(16)} ${words.slice(from, from + 8).join(" ")}`);
  }
  return `${lines.join("\n")}\nneedle\nThe end.`;
}

export default async function* figures({ emptyFolder, measureOnce, workload }) {
  const text = logOf(BYTES, readFileSync(workload("history", 0.1), "utf8").match(/[a-z]+/g));
  for (const [name, eventsOf] of Object.entries(SHAPES)) {
    const agent = await agentThatSends(eventsOf(text));
    const folder = emptyFolder("store-huge");
    const { stallMs, stallCpuMs, peakMB, bytes } = await measureOnce("bench_threads", "huge", folder, agent.url);
    agent.close();
    assert(bytes >= text.length);
    assert.equal((await measureOnce("bench_threads", "open", folder)).hugeBytes, bytes, "what was stored");
    yield { name: `${name}, peak resident memory`, value: peakMB, unit: "MB", atMost: 300 };
    yield { name: `${name}, longest frame`, value: stallMs, unit: "ms", atMost: 50, note: `${Math.round(stallCpuMs)} ms of CPU` };
  }
}
