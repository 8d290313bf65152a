// What the benchmark suites share: workloads, scratch files, and programs that print their figures as JSON.
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const REPEATS = 5;
const output = (program, args) => execFileSync(program, args, { maxBuffer: 2 ** 30 });

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

export function toolsFor(buildDir, { quick }) {
  const folder = join(buildDir, "bench");
  mkdirSync(folder, { recursive: true });
  const scratch = (name) => join(folder, name);
  const program = (name) => join(buildDir, "bin", name);

  /** Runs a script of this folder, from the copy that has its packages beside it. */
  const script = (name, ...args) => output(process.execPath, [join(buildDir, "node/tests/bench", name), ...args]);

  /** Runs a built program several times. Each figure is the median of what it printed. */
  function measure(name, ...args) {
    const runs = Array.from({ length: REPEATS }, () => JSON.parse(output(program(name), args)));
    const median = (key) => runs.map((run) => run[key]).sort((a, b) => a - b)[Math.floor(REPEATS / 2)];
    return Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(key)]));
  }

  /** Runs it once, while servers of this process go on answering. */
  const measureOnce = async (name, ...args) => JSON.parse((await promisify(execFile)(program(name), args.map(String))).stdout);

  function emptyFolder(name) {
    rmSync(scratch(name), { recursive: true, force: true });
    return scratch(name);
  }

  /** The path of a file with what `generator` prints for a workload. */
  function workload(name, scale = 1, generator = "workloads.mjs") {
    const path = scratch(`${generator.replace(/\.mjs$/, "")}-${name}-${scale}.sse`);
    writeFileSync(path, script(generator, name, "--scale", String(scale)));
    return path;
  }

  /** Our time for a file, and the result of `replay --json`. */
  function pipeline(path) {
    const resultPath = scratch("ours.json");
    return { ...measure("bench_pipeline", path, resultPath), result: JSON.parse(readFileSync(resultPath)) };
  }

  return { quick, scratch, emptyFolder, program, script, measure, measureOnce, workload, pipeline };
}
