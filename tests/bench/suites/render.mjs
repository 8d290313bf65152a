// The history workload from frames to pixels: 10,000 messages, and a 256 KB answer streaming below them.
export default function* figures({ measure, workload }) {
  const { openMs, streamCpuSeconds, p99UpdateMs, scrollP99Ms, rssMiB } = measure("bench_render", workload("history"));
  yield { name: "showing 10,000 messages", value: openMs, unit: "ms", atMost: 100 };
  yield { name: "streaming the answer, CPU", value: streamCpuSeconds, unit: "s", atMost: 0.7 };
  yield { name: "one update of it, 99th percentile", value: p99UpdateMs, unit: "ms", atMost: 6 };
  yield { name: "one step of scrolling, 99th percentile", value: scrollP99Ms, unit: "ms", atMost: 16 };
  yield { name: "peak resident memory", value: rssMiB, unit: "MiB" };
}
