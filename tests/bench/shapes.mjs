// Files of unusual shapes, for the scaling suite. `textOf(n)` is about n times as long as `textOf(1)`, and `n` is the
// smaller of the two sizes that are measured. A shape with `problems` has those, and any other has none.
const many = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const jsonLines = (values) => `${values.flat(Infinity).map((value) => JSON.stringify(value)).join("\n")}\n`;
const sse = (value) => `data: ${typeof value === "string" ? value : JSON.stringify(value)}\n\n`;

/** Each exchange is a request's URL and body, and the frames of its response, of which each is a read of its own. */
function recording(protocol, exchanges, headers) {
  const entries = exchanges.flatMap(([url, body, frames], index) =>
    [
      { request: { method: "POST", url: `http://localhost${url}`, headers: {}, body: JSON.stringify(body) } },
      { response: { status: 200, headers: { "content-type": "text/event-stream", ...headers } } },
      ...frames.flat(Infinity).map((frame) => ({ data: sse(frame) })),
      { end: "complete" },
    ].map((entry) => ({ link: index + 1, ...entry })),
  );
  return jsonLines([{ sightglass: 1, protocol }, entries.map((entry, index) => ({ at: 1_800_000_000_000 + index, ...entry }))]);
}

const run = (events, { runId = "r", start, finish } = {}) => [
  { type: "RUN_STARTED", threadId: "t", runId, protocolVersion: "1.0", ...start },
  events,
  { type: "RUN_FINISHED", threadId: "t", runId, ...finish },
];
const capture = (...events) => jsonLines(run(events));
const input = (runId, more) => ({ threadId: "t", runId, messages: [], ...more });

const text = (messageId, deltas, more) => [
  { type: "TEXT_MESSAGE_START", messageId, role: "assistant", ...more },
  deltas.map((delta) => ({ type: "TEXT_MESSAGE_CONTENT", messageId, delta, ...more })),
  { type: "TEXT_MESSAGE_END", messageId, ...more },
];
const call = (i, { deltas = [`{"n":${i}}`], content = "ok", parentMessageId } = {}) => [
  { type: "TOOL_CALL_START", toolCallId: `c${i}`, toolCallName: "f", parentMessageId },
  deltas.map((delta) => ({ type: "TOOL_CALL_ARGS", toolCallId: `c${i}`, delta })),
  { type: "TOOL_CALL_END", toolCallId: `c${i}` },
  { type: "TOOL_CALL_RESULT", messageId: `r${i}`, toolCallId: `c${i}`, content },
];
const step = (i) => ["STEP_STARTED", "STEP_FINISHED"].map((type) => ({ type, stepName: `s${i}` }));
const subagent = (i, { name = `a${i}`, parent } = {}) => [
  { type: "SUBAGENT_STARTED", subagentRunId: `s${i}`, name, parentSubagentRunId: parent },
  { type: "SUBAGENT_FINISHED", subagentRunId: `s${i}` },
];
/** The first event of each list, then the second of each, and so on. */
const sideBySide = (lists) => lists[0].map((_, place) => lists.map((list) => list[place]));

const state = (snapshot) => ({ type: "STATE_SNAPSHOT", snapshot });
const patch = (...delta) => ({ type: "STATE_DELTA", delta });
const add = (path, i) => ({ op: "add", path, value: { line: `item ${i}` } });
const activity = (messageId, appends) => [
  { type: "ACTIVITY_SNAPSHOT", messageId, activityType: "log", content: { items: [] } },
  many(appends, (i) => ({ type: "ACTIVITY_DELTA", messageId, activityType: "log", patch: [add("/items/-", i)] })),
];
const interrupts = (n) => ({
  outcome: { type: "interrupt", interrupts: many(n, (i) => ({ id: `i${i}`, reason: "input_required", message: `Q${i}` })) },
});
const custom = (name, value) => ({ type: "CUSTOM", name: `sightglass.${name}`, value });

const AG_UI = {
  "activity appends": { textOf: (n) => capture(activity("a", n)) },
  "activity appends, recorded": { textOf: (n) => recording("ag-ui", [["/", input("r"), run(activity("a", n))]]) },
  activities: { n: 3000, textOf: (n) => capture(many(n, (i) => activity(`a${i}`, 1))) },
  "state appends": { textOf: (n) => capture(state({ items: [] }), many(n, (i) => patch(add("/items/-", i)))) },
  "state as a queue": {
    textOf: (n) => capture(state({ items: [] }), many(n, (i) => patch(add("/items/0", i))), many(n, () => patch({ op: "remove", path: "/items/0" }))),
  },
  "state keys": { textOf: (n) => capture(state({}), many(n, (i) => patch({ op: "add", path: `/k${i}`, value: i }))) },
  "state keys removed": {
    textOf: (n) => capture(state(Object.fromEntries(many(n, (i) => [`k${i}`, i]))), many(n, (i) => patch({ op: "remove", path: `/k${i}` }))),
  },
  "state snapshots": { textOf: (n) => capture(many(n, (i) => state({ n: i, text: "x".repeat(200) }))) },
  "state nested deeper": {
    problems: ["patch-too-large"],
    textOf: (n) =>
      capture(state({ a: {} }), many(n, () => patch({ op: "add", path: "/b", value: {} }, { op: "move", from: "/a", path: "/b/a" }, { op: "move", from: "/b", path: "/a" }))),
  },
  "state copied into itself": {
    problems: ["patch-too-large"],
    textOf: (n) => capture(state({ history: [] }), many(n, () => patch({ op: "copy", from: "/history", path: "/history/-" }))),
  },
  "message snapshots": {
    n: 3000,
    textOf: (n) =>
      capture(many(n, (i) => ({ type: "MESSAGES_SNAPSHOT", messages: [{ id: "u", role: "user", content: "hi" }, { id: `m${i}`, role: "assistant", content: `v${i}` }] }))),
  },
  "open steps": { n: 5000, textOf: (n) => capture(sideBySide(many(n, step))) },
  "open messages": { n: 3000, textOf: (n) => capture(sideBySide(many(n, (i) => text(`m${i}`, [`Answer ${i}`])))) },
  "parallel calls": { n: 2000, textOf: (n) => capture(sideBySide(many(n, (i) => call(i, { parentMessageId: "m" })))) },
  "two calls in interleaved chunks": {
    n: 5000,
    textOf(n) {
      const chunk = (toolCallId, delta) => ({ type: "TOOL_CALL_CHUNK", toolCallId, toolCallName: "write", delta });
      const deltas = ['{"text":"', ...many(n, () => "word word word word "), '"}'];
      return jsonLines(run(deltas.flatMap((delta) => [chunk("a", delta), chunk("b", delta)])));
    },
  },
  "serial calls": { n: 2000, textOf: (n) => capture(many(n, (i) => call(i))) },
  "calls that wait for results": {
    n: 2000,
    textOf(n) {
      const outcome = { type: "success", pendingToolCallIds: many(n, (i) => `c${n - 1 - i}`) };
      return jsonLines(run(many(n, (i) => call(i).slice(0, -1)), { finish: { outcome } }));
    },
  },
  "nested subagents": {
    n: 3000,
    textOf(n) {
      const [starts, ends] = sideBySide(many(n, (i) => subagent(i, { parent: i > 0 ? `s${i - 1}` : undefined })));
      return capture(starts, text("m", ["deep"], { subagentRunId: `s${n - 1}` }), ends.reverse());
    },
  },
  "subagents that stream at once": {
    n: 2000,
    textOf(n) {
      const chunk = (i) => ({ type: "TEXT_MESSAGE_CHUNK", messageId: `m${i}`, subagentRunId: `s${i}`, delta: "word " });
      return capture(sideBySide(many(n, (i) => subagent(i, { name: "worker" }).toSpliced(1, 0, chunk(i), chunk(i)))));
    },
  },
  "a long result": { n: 100_000, textOf: (n) => capture(call(0, { content: JSON.stringify(many(n, (id) => ({ id, name: `row number ${id}` }))) })) },
  "long arguments": { n: 20_000, textOf: (n) => capture(call(0, { deltas: ['{"text":"', ...many(n, (i) => `word${i} `), '"}'] })) },
  "a long table": { textOf: (n) => capture(text("m", ["|a|b|c|d|\n|-|-|-|-|\n", ...many(n, (i) => `|${i}|**name ${i}**|some text here|${i * 3}|\n`)])) },
  "a wide table": { n: 20_000, textOf: (n) => capture(text("m", [["h", "-", ...many(10, () => "c")].map((cell) => `|${`${cell}|`.repeat(n)}\n`).join("")])) },
  "metadata on each delta": {
    textOf: (n) => capture(text("m", []).toSpliced(1, 0, many(n, (i) => ({ type: "TEXT_MESSAGE_CONTENT", messageId: "m", delta: "word ", metadata: { [`k${i}`]: i } })))),
  },
  interrupts: { n: 2000, textOf: (n) => jsonLines(run([], { finish: interrupts(n) })) },
  "interrupts, answered": {
    n: 2000,
    textOf(n) {
      const resume = many(n, (i) => ({ interruptId: `i${i}`, status: "resolved", payload: "yes" }));
      return recording("ag-ui", [["/", input("r"), run([], { finish: interrupts(n) })], ["/", input("s", { resume }), run([], { runId: "s" })]]);
    },
  },
  "questions within a run": {
    n: 2000,
    textOf: (n) =>
      capture(sideBySide(many(n, (i) => [custom("questionAsked", { id: `q${i}`, message: `Q${i}` }), custom("questionSettled", { id: `q${i}`, answer: "yes", delivery: "delivered" })]))),
  },
  problems: {
    n: 5000,
    problems: ["text-not-open", "unknown-event"],
    textOf: (n) => capture(many(n, (i) => [{ type: `NEW_${i}` }, { type: "TEXT_MESSAGE_END", messageId: `m${i}` }])),
  },
  "events after the run": { n: 1000, problems: ["event-after-run-finished"], textOf: (n) => jsonLines([run([]), many(n, (i) => [subagent(i), call(i), text(`m${i}`, ["Late"])])]) },
  runs: { n: 1500, textOf: (n) => jsonLines(many(n, (i) => run([text(`m${i}`, [`Answer ${i}`]), call(i)], { runId: `r${i}` }))) },
  "runs of unknown parents": { n: 3000, textOf: (n) => jsonLines(many(n, (i) => run([], { runId: `r${i}`, start: { parentRunId: `p${i}` } }))) },
};

const WORDS = "The weather in Zürich is mild today.".split(/(?<= )/);
const rpc = (members) => ({ jsonrpc: "2.0", ...members });

/** `work(i)` is what an agent sends for one call and some text; `thread(turns)` is a file with those lists of work. */
const OTHERS = {
  ACP: {
    work(i) {
      const update = (sessionUpdate, more) => rpc({ method: "session/update", params: { sessionId: "s", update: { sessionUpdate, ...more } } });
      const toolCall = { toolCallId: `c${i}`, kind: "execute", title: "ls", rawInput: { command: `ls ${i}` } };
      const options = [{ optionId: "once", kind: "allow_once", name: "Allow" }];
      return [
        update("tool_call", toolCall),
        rpc({ id: `q${i}`, method: "session/request_permission", params: { sessionId: "s", toolCall, options } }),
        rpc({ id: `q${i}`, result: { outcome: { outcome: "selected", optionId: "once" } } }),
        update("tool_call_update", { toolCallId: `c${i}`, status: "completed", rawOutput: "a.txt" }),
        WORDS.map((text) => update("agent_message_chunk", { content: { type: "text", text } })),
      ];
    },
    thread: (turns) =>
      jsonLines(
        turns.map((work, id) => [
          rpc({ id, method: "session/prompt", params: { sessionId: "s", prompt: [{ type: "text", text: `Question ${id}` }] } }),
          work,
          rpc({ id, result: { stopReason: "end_turn" } }),
        ]),
      ),
  },
  "AI SDK": {
    work: (i) => [
      { type: "start-step" },
      { type: "tool-input-available", toolCallId: `c${i}`, toolName: "weather", input: { day: i } },
      { type: "tool-output-available", toolCallId: `c${i}`, output: { celsius: 21 } },
      { type: "text-start", id: "0" },
      WORDS.map((delta) => ({ type: "text-delta", id: "0", delta })),
      { type: "text-end", id: "0" },
      { type: "finish-step" },
    ],
    // As an app does whose server keeps the history.
    thread: (turns) =>
      recording(
        "ai-sdk",
        turns.map((work, i) => [
          "/api/chat",
          { id: "chat", message: { id: `u${i}`, role: "user", parts: [{ type: "text", text: `Question ${i}` }] } },
          [{ type: "start", messageId: `a${i}` }, work, { type: "finish", finishReason: "stop" }, "[DONE]"],
        ]),
        { "x-vercel-ai-ui-message-stream": "v1" },
      ),
  },
  A2A: {
    work(i) {
      const status = (kind, data) => {
        const message = { messageId: `${kind}${i}`, role: "ROLE_AGENT", parts: [{ data: { id: `c${i}`, name: "weather", ...data }, metadata: { adk_type: kind } }] };
        return ["statusUpdate", { status: { state: "TASK_STATE_WORKING", message } }];
      };
      const chunk = (text, place) => ["artifactUpdate", { artifact: { artifactId: `a${i}`, parts: [{ text }] }, append: place > 0, lastChunk: place === WORDS.length - 1 }];
      return [status("function_call", { args: { day: i } }), status("function_response", { response: { celsius: 21 } }), ...WORDS.map(chunk)];
    },
    thread: (turns) =>
      recording(
        "a2a",
        turns.map((work, id) => {
          const message = { messageId: `u${id}`, contextId: "c", role: "ROLE_USER", parts: [{ text: `Question ${id}` }] };
          const updates = [...work.flat(), ["statusUpdate", { status: { state: "TASK_STATE_COMPLETED" } }]];
          const results = [
            { task: { id: `t${id}`, contextId: "c", status: { state: "TASK_STATE_SUBMITTED" }, history: [message] } },
            ...updates.map(([kind, update]) => ({ [kind]: { taskId: `t${id}`, contextId: "c", ...update } })),
          ];
          return ["/rpc", rpc({ id, method: "SendStreamingMessage", params: { message } }), results.map((result) => rpc({ id, result }))];
        }),
      ),
  },
  ADK: {
    work: (i) =>
      [
        [{ functionCall: { id: `c${i}`, name: "weather", args: { day: i } } }],
        [{ functionResponse: { id: `c${i}`, name: "weather", response: { celsius: 21 } } }, { actions: { stateDelta: { day: i } } }],
        ...WORDS.map((text) => [{ text }, { partial: true }]),
        [{ text: WORDS.join("") }, { finishReason: "STOP" }],
      ].map(([part, more], place) => ({ id: `e${i}-${place}`, author: "agent", content: { role: "model", parts: [part] }, ...more })),
    thread: (turns) =>
      recording(
        "adk",
        turns.map((work, i) => [
          "/run_sse",
          { appName: "app", userId: "u", sessionId: "s", newMessage: { role: "user", parts: [{ text: `Question ${i}` }] }, streaming: true },
          work.flat().map((event) => ({ invocationId: `i${i}`, ...event })),
        ]),
      ),
  },
};

const protocolShapes = Object.entries(OTHERS).flatMap(([title, { work, thread }]) => [
  { name: `${title}, many turns`, n: 500, textOf: (n) => thread(many(n, (i) => [work(i)])) },
  { name: `${title}, one long turn`, n: 500, textOf: (n) => thread([many(n, work)]) },
]);

export const shapes = [...Object.entries(AG_UI).map(([name, shape]) => ({ name, n: 10_000, ...shape })), ...protocolShapes];
