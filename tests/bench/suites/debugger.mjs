// The debugger in the real window: a million events, as a recording and as a capture, and the state workload.
import { readFileSync, writeFileSync } from "node:fs";

const framesOf = (path) => readFileSync(path, "utf8").split(/(?<=\n\n)/);

/** Each event is a read of its own, as when an agent streams slowly. That is the most entries there can be. */
function recordingOf(frames, path) {
  const start = 1_800_000_000_000;
  const lines = [
    { request: { method: "POST", url: "http://localhost/agent", headers: {}, body: "{}" } },
    { response: { status: 200, headers: { "content-type": "text/event-stream" } } },
    ...frames.map((data) => ({ data })),
    { end: "complete" },
  ].map((entry, index) => JSON.stringify({ at: start + 5 * index, link: 1, ...entry }));
  writeFileSync(path, `{"sightglass":1,"protocol":"ag-ui"}\n${lines.join("\n")}\n`);
  return path;
}

function* seeks(name, { slowestSeekMs, usualPaintedSeekMs, slowestPaintedSeekMs }) {
  yield { name: `${name}, slowest seek`, value: slowestSeekMs, unit: "ms", atMost: 16 };
  const note = `slowest ${Math.round(slowestPaintedSeekMs)} ms`;
  yield { name: `${name}, median seek with all panes painted`, value: usualPaintedSeekMs, unit: "ms", atMost: 16, note };
}

export default function* figures({ measure, scratch, workload }) {
  const capture = workload("agentic", 10);
  const frames = framesOf(capture);
  for (const [name, path] of [["recording", recordingOf(frames, scratch("million.sightglass"))], ["capture", capture]]) {
    const result = measure("bench_debugger", path);
    // The request is listed too.
    const dropped = Math.abs(frames.length + 1 - result.listed);
    yield { name: `${name}, events dropped`, value: dropped, unit: "", atMost: 0, note: `of ${frames.length}` };
    yield { name: `${name}, usable after`, value: result.usableMs, unit: "ms", atMost: 1000 };
    yield { name: `${name}, loaded after`, value: result.loadedMs, unit: "ms", atMost: 5000 };
    yield { name: `${name}, memory for its size`, value: result.memoryRatio, unit: "x", atMost: 3 };
    yield { name: `${name}, slowest filter`, value: result.slowestFilterMs, unit: "ms", atMost: 200 };
    yield* seeks(name, result);
  }
  yield* seeks("state", measure("bench_debugger", workload("state")));
}
