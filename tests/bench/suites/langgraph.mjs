// A long LangGraph thread: each turn has the frames of one recorded run, with the history so far in them.
import assert from "node:assert/strict";
import { closeSync, openSync, readFileSync, rmSync, statSync, writeSync } from "node:fs";

const recorded = readFileSync(new URL("../../data/langgraph/v3-tool.sse", import.meta.url), "utf8");
const ids = /chatcmpl-[\w-]+|call_[A-Za-z0-9]{16}|user-1|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const eventsOf = (turn) =>
  [...recorded.replace(ids, (id) => `${id}-${turn}`).matchAll(/^data: (.*)$/gm)].map((line) => JSON.parse(line[1]));

/** Where an event holds the whole history. `values` and a task's input have it in different forms. */
const holderOf = ({ method, params }) => ({ values: params.data, tasks: params.data.input })[method];

function writeThread(path, turns) {
  const file = openSync(path, "w");
  const history = { values: "", tasks: "" };
  const listed = (messages) => `${JSON.stringify(messages).slice(1, -1)},`;
  let seq = 0;
  for (let turn = 0; turn < turns; turn++) {
    const events = eventsOf(turn);
    for (const event of events) {
      const text = JSON.stringify({ ...event, seq: ++seq, event_id: String(seq) });
      const data = holderOf(event) ? text.replace('"messages":[', (start) => start + history[event.method]) : text;
      writeSync(file, `event: ${event.method}\ndata: ${data}\nid: ${seq}\n\n`);
    }
    const last = (method) => events.findLast((event) => event.method === method && holderOf(event));
    const answer = events.findLast((event) => event.method === "tasks").params.data.result;
    history.values += listed(holderOf(last("values")).messages);
    history.tasks += listed([...holderOf(last("tasks")).messages, ...answer.messages]);
  }
  closeSync(file);
}

function throughput({ scratch, check, replay }, turns) {
  const path = scratch("langgraph.sse");
  writeThread(path, turns);
  const megabytes = statSync(path).size / 1e6;
  const { cpuSeconds } = check(path);
  const result = replay(path);
  rmSync(path);
  assert.deepEqual([result.outcome, result.messages.length, result.problems], ["success", turns * 4, []]);
  return { megabytes, cpuSeconds, rate: megabytes / cpuSeconds };
}

export default function* figures(tools) {
  const turns = tools.quick ? 200 : 500;
  const [half, whole] = [turns / 2, turns].map((count) => throughput(tools, count));
  const note = `${Math.round(whole.megabytes)} MB in ${whole.cpuSeconds.toFixed(2)} s`;
  yield { name: `${turns} turns, wire per CPU second`, value: whole.rate, unit: "MB/s", atLeast: 150, note };
  yield { name: "cost of a byte, against half as many turns", value: half.rate / whole.rate, unit: "x", atMost: 1.1 };
}
