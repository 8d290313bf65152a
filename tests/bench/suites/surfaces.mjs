// A2UI surfaces from frames to pixels: one of 200 components, and a thread of 500 forms.
export default function* figures({ measure }) {
  const { mountMs, updateMs, updateP99Ms, rebuilt, scrollP99Ms } = measure("bench_surfaces");
  yield { name: "mounting 200 components", value: mountMs, unit: "ms", atMost: 50 };
  yield { name: "one update of their data, median", value: updateMs, unit: "ms", atMost: 2 };
  yield { name: "the same, 99th percentile", value: updateP99Ms, unit: "ms" };
  yield { name: "widgets rebuilt by 500 updates", value: rebuilt, unit: "widgets", atMost: 0 };
  yield { name: "scrolling through 500 surfaces, 99th percentile", value: scrollP99Ms, unit: "ms", atMost: 16 };
}
