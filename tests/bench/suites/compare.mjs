// `sightglass-cli diff` on two runs of 10,000 events each, from starting the program to its exit.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";

const EVENTS = 10_000;
const REPEATS = 5;

/** The same numbers from 0 up to `bound` for the same seed. */
function randomsOf(seed) {
  return (bound) => (seed = (seed * 48271) % 2147483647) % bound;
}

function text(messageId, words) {
  const deltas = words.map((word) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta: `${word} ` }));
  return [{ type: "TEXT_MESSAGE_START", messageId }, ...deltas, { type: "TEXT_MESSAGE_END", messageId }];
}

function call(toolCallId, name, args, result) {
  return [
    { type: "TOOL_CALL_START", toolCallId, toolCallName: name },
    { type: "TOOL_CALL_ARGS", toolCallId, delta: JSON.stringify(args) },
    { type: "TOOL_CALL_END", toolCallId },
    { type: "TOOL_CALL_RESULT", toolCallId, messageId: `${toolCallId}-result`, content: JSON.stringify(result) },
  ];
}

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const workloads = {
  "500 steps of text and a call, 5% changed": (random) =>
    many(EVENTS / 20, (step) => [
      ...text(`m${random(1e9)}`, many(14, (index) => `word${step + index}`)),
      ...call(`c${random(1e9)}`, `tool${step % 7}`, { step, page: random(40) === 0 ? 2 : 1 }, { rows: step }),
    ]).flat(),
  "2,500 calls, all different": (random) =>
    many(EVENTS / 4, (step) => call(`c${step}`, `tool${random(7)}`, { query: `q${random(1e9)}` }, { rows: random(1e9) })).flat(),
  "one answer of 10,000 words, written afresh": (random) => text("m", many(EVENTS, () => `word${random(2000)}`)),
};

export default function* figures({ scratch, program }) {
  for (const [name, eventsOf] of Object.entries(workloads)) {
    const files = [1, 2].map((seed) => {
      const ids = { threadId: `t${seed}`, runId: `r${seed}` };
      const events = [{ type: "RUN_STARTED", ...ids }, ...eventsOf(randomsOf(seed)), { type: "RUN_FINISHED", ...ids }];
      const path = scratch(`compare-${seed}.sse`);
      writeFileSync(path, events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
      return path;
    });
    const runs = many(REPEATS, () => {
      const start = performance.now();
      const { status, stdout } = spawnSync(program("sightglass-cli"), ["diff", ...files], { maxBuffer: 2 ** 28 });
      assert.equal(status, 1);
      return { value: performance.now() - start, note: String(stdout).trim().split("\n").at(-1) };
    });
    yield { name, unit: "ms", atMost: 200, ...runs.sort((a, b) => a.value - b.value)[Math.floor(REPEATS / 2)] };
  }
}
