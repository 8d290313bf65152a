// Deterministic AI SDK benchmark streams, written as SSE to stdout.
//
//   node ai-sdk-workloads.mjs NAME [--scale X] > file.sse
//
//   tokens   one answer in 200,000 deltas
//   tools    1,000 steps in one message, each with reasoning, text and a call with streamed input and a result
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { scale: { type: "string", default: "1" } } });
const scaled = (count) => Math.round(count * Number(values.scale));
const WORDS = "the agent reads **each** stream, and `keeps` its naïve 数据 in order.\n\n".split(/(?<= )/);

function* block(kind, deltas) {
  yield { type: `${kind}-start`, id: "0" };
  for (let n = 0; n < deltas; n++) yield { type: `${kind}-delta`, id: "0", delta: WORDS[n % WORDS.length] };
  yield { type: `${kind}-end`, id: "0" };
}

function* toolStep(n) {
  const call = { toolCallId: `call_${n}`, toolName: "search" };
  const input = { query: `orders of customer ${n} since March`, limit: 20, fields: ["id", "total", "status"] };
  yield { type: "start-step" };
  yield* block("reasoning", 20);
  yield* block("text", 50);
  yield { type: "tool-input-start", ...call };
  for (const inputTextDelta of JSON.stringify(input).match(/.{1,4}/g)) yield { type: "tool-input-delta", toolCallId: call.toolCallId, inputTextDelta };
  yield { type: "tool-input-available", ...call, input };
  yield { type: "tool-output-available", toolCallId: call.toolCallId, output: { rows: [{ id: n, total: 12.5, status: "paid" }] } };
  yield { type: "finish-step" };
}

const WORKLOADS = {
  tokens: () => block("text", scaled(200_000)),
  *tools() {
    for (let n = 0; n < scaled(1000); n++) yield* toolStep(n);
  },
};

const chunks = [{ type: "start" }, ...WORKLOADS[positionals[0]](), { type: "finish", finishReason: "stop" }];
process.stdout.write(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`);
