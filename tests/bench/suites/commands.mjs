// Agents that are programs: what the tap adds between one and its editor, and the cost of many that do nothing.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { percentile } from "../tools.mjs";

const AGENTS = 20;

/** How long each line takes to a program that echoes it, and back, one at a time. */
async function roundTrips(program, args, count) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout);
  const times = [];
  for (let id = 0; id < count; id++) {
    const prompt = [{ type: "text", text: "word ".repeat(40) }];
    const line = JSON.stringify({ jsonrpc: "2.0", id, method: "session/prompt", params: { sessionId: "s", prompt } });
    const start = performance.now();
    child.stdin.write(`${line}\n`);
    assert.deepEqual(await once(lines, "line"), [line]);
    times.push(performance.now() - start);
    await sleep(1);
  }
  child.stdin.end();
  await once(child, "exit");
  return times;
}

export default async function* figures({ emptyFolder, measureOnce, program, quick, scratch }) {
  const path = scratch("command.sightglass");
  const count = quick ? 500 : 2000;
  const direct = await roundTrips("cat", [], count);
  const tapped = await roundTrips(program("sightglass-cli"), ["tap", "--command", "cat", "--record", path], count);
  assert.equal(readFileSync(path, "utf8").split("session/prompt").length - 1, 2 * count);
  rmSync(path);
  const added = (share) => percentile(tapped, share) - percentile(direct, share);
  yield { name: "added to a line there and back, median", value: added(0.5), unit: "ms", atMost: 1 };
  yield { name: "the same, 99th percentile", value: added(0.99), unit: "ms" };

  const agent = fileURLToPath(new URL("../idle-agent.mjs", import.meta.url));
  const { percent } = await measureOnce("bench_threads", "programs", emptyFolder("store-programs"), AGENTS, quick ? 16 : 64, process.execPath, agent);
  yield { name: `${AGENTS} idle agents that are programs`, value: percent, unit: "% of a core", atMost: 0.1 };
}
