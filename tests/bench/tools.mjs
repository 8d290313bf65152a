// What the benchmark suites share: workloads, scratch files, and programs that print their figures as JSON.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const REPEATS = 5;
const output = (program, args) => execFileSync(program, args, { maxBuffer: 2 ** 30 });

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];

/** The median of each figure of some runs. */
export const medianOf = (runs) => Object.fromEntries(Object.keys(runs[0]).map((key) => [key, percentile(runs.map((run) => run[key]), 0.5)]));

export function toolsFor(buildDir, { quick }) {
  const folder = join(buildDir, "bench");
  mkdirSync(folder, { recursive: true });
  const scratch = (name) => join(folder, name);
  const program = (name) => join(buildDir, "bin", name);

  /** Runs a script of this folder, from the copy that has its packages beside it. */
  const script = (name, ...args) => output(process.execPath, [join(buildDir, "node/tests/bench", name), ...args]);

  /** Runs a built program several times. Each figure is the median of what it printed. */
  function measure(name, ...args) {
    return medianOf(Array.from({ length: REPEATS }, () => JSON.parse(output(program(name), args))));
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

  /** One whole run of the command line. The shell tells CPU time to the millisecond, and GNU time the peak memory. */
  function usageOf(...args) {
    const command = ["-c", 'TIMEFORMAT="%3U %3S"; time command time --format %M "$@" >/dev/null', "bash", program("sightglass-cli"), ...args];
    const { status, stderr } = spawnSync("bash", command, { encoding: "utf8", env: { ...process.env, LC_ALL: "C" } });
    if (status !== 0 && status !== 1) throw new Error(stderr);
    const [kibibytes, user, system] = stderr.trim().split(/\s+/).slice(-3).map(Number);
    return { cpuSeconds: user + system, rssMiB: kibibytes / 1024 };
  }

  /** The CPU time of `sightglass-cli check`, less that of `--version`, and its peak memory. */
  function check(path, repeats = REPEATS) {
    // In turns, so that both meet the same load on the machine.
    const runs = Array.from({ length: repeats }, () => [usageOf("check", path), usageOf("--version")]);
    return medianOf(runs.map(([whole, start]) => ({ ...whole, cpuSeconds: whole.cpuSeconds - start.cpuSeconds })));
  }

  /** What `replay --json` makes of a file. */
  const replay = (path) => JSON.parse(output(program("sightglass-cli"), ["replay", "--json", path]));

  return { quick, scratch, emptyFolder, program, script, measure, measureOnce, workload, check, replay };
}
