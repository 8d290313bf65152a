// Deterministic AG-UI benchmark streams, written as SSE to stdout. No dependencies.
//
//   node workloads.mjs NAME [--scale X] > file.sse
//
//   NAME     at scale 1                                              X multiplies
//   tokens   one markdown answer in 200,000 deltas                   deltas
//   agentic  1,000 turns of 100 events (step, reasoning, tool call   turns
//            with streamed args, result, state deltas, answer)
//   history  MESSAGES_SNAPSHOT of 10,000 markdown messages, then a   snapshot messages
//            262,144-byte answer in 200 deltas                       (the answer keeps its size)
//   state    a 1 MB STATE_SNAPSHOT, then 20,000 STATE_DELTA events   deltas (the state keeps its size)
//   text     2,000 turns of a 30 KB tool result and a 20 KB answer   turns
//            in 20 deltas, so nearly all of it is text
//   paragraph  one line of 1 MB, in deltas of 500 characters         its length
//   code       one code block of 5,000 lines, 2.5 to a delta         its lines
//   table      one table of 500 rows, two deltas to a row            its rows
//
// Each stream is one valid run. Equal arguments give equal bytes. No delta splits a code point.
import { once } from "node:events";

let seed = 0x51647a55;
function below(n) {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  seed ^= seed << 5;
  return (seed >>> 0) % n;
}
const between = (low, high) => low + below(high - low + 1);
const pick = (list) => list[below(list.length)];
const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));

const WORDS = (
  "the a of to and in is that for with on as it by this from each when then before after agent stream " +
  "event state tool result message thread request buffer parser index cache query review change value " +
  "layout window record sample latency budget retry server client reads writes returns keeps checks " +
  "sends builds first last small large pending stable ordered partial"
).split(" ");
const NON_ASCII = ["naïve", "Größe", "→", "日本語", "数据", "привет", "✅", "🚀"];

const words = (n) => times(n, () => pick(WORDS)).join(" ");
const capital = (text) => text[0].toUpperCase() + text.slice(1);

function inlineWord() {
  const roll = below(100);
  if (roll < 3) return `**${words(2)}**`;
  if (roll < 5) return `*${words(1)}*`;
  if (roll < 9) return `\`${pick(WORDS)}_${pick(WORDS)}()\``;
  if (roll < 10) return `[${words(2)}](https://example.com/${pick(WORDS)})`;
  if (roll < 11) return pick(NON_ASCII);
  return pick(WORDS);
}
const sentence = () => `${capital(pick(WORDS))} ${times(between(6, 16), inlineWord).join(" ")}.`;
const paragraph = () => times(between(2, 4), sentence).join(" ");

function codeBlock() {
  const [language, line] = pick([
    ["python", () => `${pick(WORDS)}_id = load("${words(2)}", ${below(1000)})  # ${words(3)}`],
    ["cpp", () => `const auto ${pick(WORDS)}Id = find("${words(2)}", ${below(1000)}); // ${words(3)}`],
    ["ts", () => `const ${pick(WORDS)}Id = await get({ key: "${words(2)}", n: ${below(1000)} });`],
  ]);
  return ["```" + language, ...times(between(4, 14), line), "```"].join("\n");
}

function table() {
  const row = (cell) => `| ${times(4, cell).join(" | ")} |`;
  const body = times(between(3, 7), () => row((i) => (i === 3 ? below(10000) : words(2))));
  return [row(() => capital(pick(WORDS))), row(() => "---"), ...body].join("\n");
}

function block() {
  const roll = below(100);
  if (roll < 50) return paragraph();
  if (roll < 62) return `## ${capital(words(4))}`;
  if (roll < 74) return times(between(3, 5), () => `- ${sentence()}`).join("\n");
  if (roll < 80) return times(between(3, 5), (i) => `${i + 1}. ${sentence()}`).join("\n");
  if (roll < 91) return codeBlock();
  if (roll < 96) return table();
  return `> ${sentence()}`;
}

/** Markdown of exactly `bytes` UTF-8 bytes: whole blocks, then one plain paragraph to fill up. */
function markdown(bytes) {
  let text = "";
  let used = 0;
  for (;;) {
    const next = block() + "\n\n";
    const size = Buffer.byteLength(next);
    if (used + size >= bytes) break;
    text += next;
    used += size;
  }
  return text + words(bytes - used).slice(0, bytes - used - 1) + ".";
}

/** Cuts `text` into exactly `count` non-empty pieces; it needs at least `count` code points. */
function pieces(text, count) {
  const points = Array.from(text);
  const edge = (i) => Math.floor((i * points.length) / count);
  return times(count, (i) => points.slice(edge(i), edge(i + 1)).join(""));
}

function* answer(messageId, text, deltas) {
  yield { type: "TEXT_MESSAGE_START", messageId, role: "assistant" };
  for (const delta of pieces(text, deltas)) yield { type: "TEXT_MESSAGE_CONTENT", messageId, delta };
  yield { type: "TEXT_MESSAGE_END", messageId };
}

function* tokens(scaled) {
  const deltas = scaled(200_000);
  yield* answer("answer", markdown(deltas * 5), deltas);
}

function* agentic(scaled) {
  yield { type: "STATE_SNAPSHOT", snapshot: { turn: 0, status: "idle", log: [] } };
  for (let turn = 1; turn <= scaled(1000); turn++) {
    const stepName = `turn-${turn}`;
    const thought = { messageId: `reasoning-${turn}` };
    const call = { toolCallId: `call-${turn}` };
    const tool = pick(["search", "read_file", "run_query", "write_file"]);
    const args = JSON.stringify({ query: words(12), limit: between(1, 50), tags: times(3, () => pick(WORDS)) });
    const result = JSON.stringify({ hits: times(3, (rank) => ({ rank, title: words(5), score: below(1000) / 8 })) });

    yield { type: "STEP_STARTED", stepName };
    yield { type: "REASONING_START", ...thought };
    yield { type: "REASONING_MESSAGE_START", ...thought, role: "reasoning" };
    for (const delta of pieces(words(30), 25)) yield { type: "REASONING_MESSAGE_CONTENT", ...thought, delta };
    yield { type: "REASONING_MESSAGE_END", ...thought };
    yield { type: "REASONING_END", ...thought };
    yield { type: "TOOL_CALL_START", ...call, toolCallName: tool, parentMessageId: `caller-${turn}` };
    for (const delta of pieces(args, 20)) yield { type: "TOOL_CALL_ARGS", ...call, delta };
    yield { type: "TOOL_CALL_END", ...call };
    yield { type: "STATE_DELTA", delta: [{ op: "replace", path: "/status", value: tool }] };
    yield { type: "TOOL_CALL_RESULT", messageId: `result-${turn}`, ...call, role: "tool", content: result };
    yield {
      type: "STATE_DELTA",
      delta: [
        { op: "replace", path: "/turn", value: turn },
        { op: "add", path: "/log/-", value: { turn, tool } },
      ],
    };
    yield* answer(`answer-${turn}`, markdown(240), 42);
    yield { type: "STEP_FINISHED", stepName };
  }
}

function* text(scaled) {
  for (let turn = 1; turn <= scaled(2000); turn++) {
    const call = { toolCallId: `call-${turn}` };
    yield { type: "TOOL_CALL_START", ...call, toolCallName: "read_file" };
    yield { type: "TOOL_CALL_END", ...call };
    yield { type: "TOOL_CALL_RESULT", messageId: `result-${turn}`, ...call, content: markdown(30_000) };
    yield* answer(`answer-${turn}`, markdown(20_000), 20);
  }
}

function* history(scaled) {
  const text = markdown(262_144); // Drawn first, so that it is the same at every scale.
  const messages = times(scaled(10_000), (i) =>
    i % 2 === 0
      ? { id: `m-${i}`, role: "user", content: sentence() }
      : { id: `m-${i}`, role: "assistant", content: times(between(1, 5), block).join("\n\n") },
  );
  yield { type: "MESSAGES_SNAPSHOT", messages };
  yield* answer("answer", text, 200);
}

function* state(scaled) {
  const STATUSES = ["queued", "running", "done", "failed"];
  const task = (id) => ({
    id,
    title: words(6),
    status: pick(STATUSES),
    score: below(8000) / 8,
    tags: times(3, () => pick(WORDS)),
    owner: { name: pick(WORDS), active: below(2) === 0 },
  });
  // Half of the bytes sit in one long array and half in one wide object: JSON libraries differ on both.
  const snapshot = { revision: 0, tasks: [], files: {}, log: [] };
  const names = [];
  for (let size = 0; size < 1_000_000; ) {
    const name = `src/${pick(WORDS)}-${names.length}.txt`;
    const file = { lines: below(900), summary: words(18) };
    const next = task(names.length);
    snapshot.tasks.push(next);
    snapshot.files[name] = file;
    names.push(name);
    size += JSON.stringify(next).length + JSON.stringify(file).length + name.length + 5;
  }
  yield { type: "STATE_SNAPSHOT", snapshot };

  const count = names.length;
  const taskPath = () => `/tasks/${below(count)}`;
  const filePath = () => `/files/${pick(names).replaceAll("/", "~1")}`;
  let logged = 0;
  function change(revision) {
    const roll = below(100);
    if (roll < 40) return [{ op: "replace", path: `${taskPath()}/status`, value: pick(STATUSES) }];
    if (roll < 70) return [{ op: "replace", path: `${filePath()}/summary`, value: words(18) }];
    if (roll < 85) {
      const append = { op: "add", path: "/log/-", value: words(5) };
      return ++logged > 100 ? [append, { op: "remove", path: "/log/0" }] : [append];
    }
    if (roll < 90) {
      return [
        { op: "remove", path: taskPath() },
        { op: "add", path: taskPath(), value: task(count + revision) },
      ];
    }
    if (roll < 94) return [{ op: "move", from: taskPath(), path: taskPath() }];
    if (roll < 97) return [{ op: "copy", from: `${taskPath()}/owner`, path: `${taskPath()}/owner` }];
    return [{ op: "test", path: "/revision", value: revision - 1 }];
  }
  for (let revision = 1; revision <= scaled(20_000); revision++) {
    yield { type: "STATE_DELTA", delta: [...change(revision), { op: "replace", path: "/revision", value: revision }] };
  }
}

const ONE_BLOCK = {
  paragraph: (scaled) => answer("answer", times(scaled(12_500), sentence).join(" "), scaled(2000)),
  code: (scaled) => answer("answer", ["```python", ...times(scaled(5000), (i) => `row${i} = load("${words(4)}")`), "```"].join("\n"), scaled(2000)),
  table: (scaled) => answer("answer", ["a | b | c", "---|---|---", ...times(scaled(500), (i) => `${i} | ${words(3)} | ${sentence()}`)].join("\n"), scaled(1000)),
};

const WORKLOADS = new Map(Object.entries({ tokens, agentic, text, history, state, ...ONE_BLOCK }));
const [name, flag = "--scale", factor = "1", ...extra] = process.argv.slice(2);
const scale = Number(factor);
if (!WORKLOADS.has(name) || flag !== "--scale" || !(scale > 0 && Number.isFinite(scale)) || extra.length > 0) {
  console.error(`usage: node workloads.mjs ${[...WORKLOADS.keys()].join("|")} [--scale X] > file.sse`);
  process.exit(2);
}

function* run() {
  const ids = { threadId: "bench-thread", runId: `bench-${name}` };
  yield { type: "RUN_STARTED", ...ids };
  yield* WORKLOADS.get(name)((n) => Math.max(1, Math.round(n * scale)));
  yield { type: "RUN_FINISHED", ...ids };
}

process.stdout.on("error", (error) => {
  if (error.code !== "EPIPE") throw error;
  process.exit(0);
});
let pending = "";
for (const event of run()) {
  pending += `data: ${JSON.stringify(event)}\n\n`;
  if (pending.length < 65_536) continue;
  if (!process.stdout.write(pending)) await once(process.stdout, "drain");
  pending = "";
}
process.stdout.write(pending);
