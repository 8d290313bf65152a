// The debugger in the real window: a million events, as a recording and as a capture, and the state workload.
import { longFiles } from "../long-files.mjs";

function* seeks(name, { slowestSeekMs, usualPaintedSeekMs, slowestPaintedSeekMs }) {
  yield { name: `${name}, slowest seek`, value: slowestSeekMs, unit: "ms", atMost: 16 };
  const note = `slowest ${Math.round(slowestPaintedSeekMs)} ms`;
  yield { name: `${name}, median seek with all panes painted`, value: usualPaintedSeekMs, unit: "ms", atMost: 16, note };
}

export default async function* figures(tools) {
  const { measure, workload } = tools;
  const { paths, count } = await longFiles(tools, 1e6);
  for (const [name, path] of Object.entries(paths)) {
    const result = measure("bench_debugger", path);
    // The request is listed too.
    const dropped = Math.abs(count + 1 - result.listed);
    yield { name: `${name}, events dropped`, value: dropped, unit: "", atMost: 0, note: `of ${count}` };
    yield { name: `${name}, usable after`, value: result.usableMs, unit: "ms", atMost: 1000 };
    yield { name: `${name}, loaded after`, value: result.loadedMs, unit: "ms", atMost: 2000 };
    yield { name: `${name}, slowest filter`, value: result.slowestFilterMs, unit: "ms", atMost: 200 };
    yield* seeks(name, result);
  }
  yield* seeks("state", measure("bench_debugger", workload("state")));
}
