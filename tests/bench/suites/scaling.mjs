// Each workload at two sizes: ten times the input may cost twelve times the CPU and the memory.
const PIPELINE = ["tokens", "agentic", "history", "state"];
const PAINTED = { paragraph: "an unbroken 1 MB paragraph", code: "a code block of 5,000 lines", table: "a table of 500 rows" };

function* growth(name, [small, large], cpu) {
  yield { name: `${name}, CPU`, value: large[cpu] / small[cpu], unit: "x", atMost: 12, note: `${Math.round(large[cpu] * 1000)} ms` };
  yield { name: `${name}, memory`, value: large.rssMiB / small.rssMiB, unit: "x", atMost: 12, note: `${Math.round(large.rssMiB)} MiB` };
}

export default function* figures({ measure, workload }) {
  const atBothSizes = (program, name, sizes, ...args) => sizes.map((scale) => measure(program, workload(name, scale), ...args));
  for (const name of PIPELINE) yield* growth(name, atBothSizes("bench_pipeline", name, [1, 10]), "cpuSeconds");
  for (const [name, title] of Object.entries(PAINTED))
    yield* growth(title, atBothSizes("bench_render", name, [0.1, 1], "--no-scrolling"), "streamCpuSeconds");
}
