// The Approvals view with 5,000 waiting requests and 100,000 logged decisions.
import { rmSync } from "node:fs";

export default function* figures({ measure, scratch }) {
  const store = scratch("approvals");
  rmSync(store, { recursive: true, force: true });
  const { loadMs, openQueueMs, filterQueueMs, openLogMs, filterLogMs } = measure("bench_approvals", store);
  rmSync(store, { recursive: true });
  yield { name: "opening the queue of 5,000", value: openQueueMs, unit: "ms", atMost: 100 };
  yield { name: "filtering it", value: filterQueueMs, unit: "ms", atMost: 100 };
  yield { name: "opening the log of 100,000", value: openLogMs, unit: "ms", atMost: 100 };
  yield { name: "filtering it, to its oldest entry", value: filterLogMs, unit: "ms", atMost: 100 };
  yield { name: "reading the queue at start, on a worker", value: loadMs, unit: "ms" };
}
