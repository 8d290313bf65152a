// The `agentic` workload at any length, as a capture and as a recording. Neither is ever held in memory.
import { execFileSync } from "node:child_process";
import { closeSync, createReadStream, openSync, writeSync } from "node:fs";

const EVENTS_AT_SCALE_1 = 100_000;

/** Each event is a read of its own, as when an agent streams slowly. That is the most entries there can be. */
async function record(capture, path) {
  const file = openSync(path, "w");
  let at = 1_800_000_000_000;
  const write = (entries) => writeSync(file, entries.map((entry) => `${JSON.stringify({ at: (at += 5), link: 1, ...entry })}\n`).join(""));
  writeSync(file, '{"sightglass":1,"protocol":"ag-ui"}\n');
  write([
    { request: { method: "POST", url: "http://localhost/agent", headers: {}, body: "{}" } },
    { response: { status: 200, headers: { "content-type": "text/event-stream" } } },
  ]);
  let count = 0;
  let rest = "";
  for await (const text of createReadStream(capture, "utf8")) {
    const frames = (rest + text).split("\n\n");
    rest = frames.pop();
    count += frames.length;
    write(frames.map((frame) => ({ data: `${frame}\n\n` })));
  }
  write([{ end: "complete" }]);
  closeSync(file);
  return count;
}

/** `count` is how many events there are, which is a few more than `events`. */
export async function longFiles({ scratch }, events) {
  const paths = { recording: scratch("long.sightglass"), capture: scratch("long.sse") };
  const capture = openSync(paths.capture, "w");
  const generator = new URL("workloads.mjs", import.meta.url).pathname;
  execFileSync(process.execPath, [generator, "agentic", "--scale", String(events / EVENTS_AT_SCALE_1)], { stdio: ["ignore", capture] });
  closeSync(capture);
  return { paths, count: await record(paths.capture, paths.recording) };
}
