// The peak memory with a long file open: a million events, and ten million under a cap.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, statSync } from "node:fs";
import { longFiles } from "../long-files.mjs";

const CAP_MIB = 2048;
const GOALS = { check: 1, chat: 1, debugger: 2 };

/** The cap is on all the memory that the process can write to, whether it is resident or not. */
function underCap({ program, scratch }, view, path, count) {
  const capped = (...command) => execFileSync("prlimit", [`--data=${CAP_MIB * 2 ** 20}`, ...command], { encoding: "utf8" });
  if (view === "check") {
    capped("time", `--output=${scratch("time")}`, "--format=%M %U %S", program("sightglass-cli"), "check", path);
    const [kibibytes, user, system] = readFileSync(scratch("time"), "utf8").trim().split(" ").map(Number);
    return { rssMiB: kibibytes / 1024, cpuSeconds: user + system };
  }
  const result = JSON.parse(capped(program("bench_opening"), view, path));
  // The request is counted too.
  assert.equal(result.events, count + 1);
  return result;
}

async function* opened(tools, events, figureOf) {
  const { paths, count } = await longFiles(tools, events);
  for (const [kind, path] of Object.entries(paths)) {
    const fileMiB = statSync(path).size / 2 ** 20;
    for (const view of Object.keys(GOALS)) {
      const { rssMiB, cpuSeconds } = underCap(tools, view, path, count);
      const note = `${Math.round(rssMiB)} MiB for a file of ${Math.round(fileMiB)}; ${cpuSeconds.toFixed(1)} s of CPU`;
      yield { name: `${events.toLocaleString("en-US")} events, ${kind}: ${view}`, note, ...figureOf(view, rssMiB, fileMiB) };
    }
  }
  Object.values(paths).forEach((path) => rmSync(path));
}

export default async function* figures(tools) {
  // What the program needs for a short file, such as its fonts, does not count against a long one.
  const short = await longFiles(tools, 1000);
  const base = Object.fromEntries(Object.keys(GOALS).map((view) => [view, underCap(tools, view, short.paths.capture, short.count).rssMiB]));
  yield* opened(tools, 1e6, (view, rssMiB, fileMiB) => ({ value: (rssMiB - base[view]) / fileMiB, unit: "x", atMost: GOALS[view] }));
  const text = tools.workload("text");
  for (const [view, atMost] of Object.entries(GOALS)) {
    const { rssMiB } = underCap(tools, view, text, readFileSync(text, "latin1").split("\n\n").length - 1);
    yield { name: `100 MB that are mostly text: ${view}`, value: (rssMiB - base[view]) / (statSync(text).size / 2 ** 20), unit: "x", atMost };
  }
  if (!tools.quick) yield* opened(tools, 1e7, (_, rssMiB) => ({ value: rssMiB, unit: "MiB", atMost: CAP_MIB }));
}
