// The store under the real window: opening, starting, searching, room on disk, many runs, and rest.
import { execFileSync } from "node:child_process";

const STARTS = 15;
const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

export default function* figures({ emptyFolder, measure, program, quick, workload }) {
  const once = (...args) => JSON.parse(execFileSync(program("bench_threads"), args.map(String)));
  function lifeOf(name, ...args) {
    const start = performance.now();
    execFileSync(program(name), args, { stdio: "ignore" });
    return performance.now() - start;
  }

  const long = emptyFolder("store-long");
  once("capture", long, workload("history"));
  const opened = measure("bench_threads", "open", long);
  yield { name: "opening a stored thread of 10,000 messages", value: opened.shownMs, unit: "ms", atMost: 100, note: `${opened.rows} rows` };
  yield { name: "until it can be continued", value: opened.replayedMs, unit: "ms" };
  yield { name: "resident memory then", value: opened.residentMB, unit: "MB", atMost: 120 };

  const many = emptyFolder("store-many");
  const { messages } = once("fill", many, 1000, quick ? 22 : 100);
  // In turns, so that both meet the same machine.
  const starts = Array.from({ length: STARTS }, () => [lifeOf("bench_threads", "start", many), lifeOf("bench_empty_window")]);
  const [ours, empty] = [0, 1].map((side) => median(starts.map((pair) => pair[side])));
  yield { name: "first paint with 1,000 threads / empty window", value: ours / empty, unit: "x", atMost: 2, note: `${ours.toFixed(0)} ms / ${empty.toFixed(0)} ms` };
  for (const [query, value] of Object.entries(measure("bench_threads", "search", many)))
    yield { name: `search: ${query}`, value, unit: "ms", atMost: 50, note: `${messages} messages` };

  const resent = emptyFolder("store-resent");
  const { wireBytes, journalBytes, fileBytes } = once("resend", resent, 500);
  yield { name: "journal of 500 turns / its wire bytes", value: (100 * journalBytes) / wireBytes, unit: "%", atMost: 2, note: `${(wireBytes / 1e6).toFixed(0)} MB of wire` };
  yield { name: "the whole store, with rows and index", value: (100 * fileBytes) / wireBytes, unit: "%" };
  yield { name: "resident memory with that thread open", value: once("open", resent).residentMB, unit: "MB" };

  const streams = once("streams", emptyFolder("store-streams"), 50);
  yield { name: "dropped by 50 threads streaming at once", value: streams.dropped, unit: "events", atMost: 0, note: `of ${streams.events}, in ${streams.ms.toFixed(0)} ms` };

  const seconds = quick ? 5 : 60;
  yield { name: `firings of any one timer in ${seconds} idle seconds`, value: once("idle", many, seconds).mostFirings, unit: "times", atMost: 1 };
}
