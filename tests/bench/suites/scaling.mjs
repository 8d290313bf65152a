// Each input at two sizes: ten times as much may cost twelve times the CPU and the memory.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { shapes } from "../shapes.mjs";
import { medianOf } from "../tools.mjs";

const WORKLOADS = [
  ...["tokens", "agentic", "history", "state"].map((name) => ({ title: name, name })),
  { title: "AI SDK, tokens", name: "tokens", generator: "ai-sdk-workloads.mjs" },
];
const PAINTED = { paragraph: "an unbroken 1 MB paragraph", code: "a code block of 5,000 lines", table: "a table of 500 rows" };

/** The figure is the steeper of the two. */
function growth(name, [small, large], cpu = "cpuSeconds") {
  const [time, memory] = [cpu, "rssMiB"].map((key) => large[key] / small[key]);
  const note = `CPU ${time.toFixed(1)}x to ${Math.round(large[cpu] * 1000)} ms; memory ${memory.toFixed(1)}x to ${Math.round(large.rssMiB)} MiB`;
  return { name, value: Math.max(time, memory), unit: "x", atMost: 12, note };
}

async function* inEachView({ check, measureOnce, quick }, title, paths) {
  yield growth(`${title}: check`, paths.map((path) => check(path, quick ? 3 : 9)));
  for (const view of ["chat", "debugger"]) {
    const runs = [[], []];
    for (let repeat = 0; repeat < (quick ? 1 : 3); repeat++)
      for (const size of [0, 1]) runs[size].push(await measureOnce("bench_opening", view, paths[size]));
    yield growth(`${title}: ${view}`, runs.map(medianOf));
  }
}

export default async function* figures(tools) {
  const { measure, replay, scratch, workload } = tools;
  for (const { title, name, generator } of WORKLOADS)
    yield* inEachView(tools, title, [0.5, 5].map((scale) => workload(name, scale, generator)));
  for (const { name, n, textOf, problems = [] } of shapes) {
    const paths = [scratch("small-shape"), scratch("large-shape")];
    paths.forEach((path, size) => writeFileSync(path, textOf(n * 10 ** size)));
    // A shape that is misread would measure something else.
    const found = replay(paths[0]).problems.filter(({ level }) => level !== "lint");
    assert.deepEqual([...new Set(found.map(({ rule }) => rule))].sort(), problems, name);
    yield* inEachView(tools, name, paths);
  }
  for (const [name, title] of Object.entries(PAINTED))
    yield growth(`${title}: streamed`, [0.1, 1].map((scale) => measure("bench_render", workload(name, scale), "--no-scrolling")), "streamCpuSeconds");
}
