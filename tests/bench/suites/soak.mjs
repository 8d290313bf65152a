// Twenty threads stream in the real window for twenty minutes. Memory may grow with what they say, and with nothing else.
import { pacedAgent } from "../paced-agent.mjs";

const THREADS = 20;
export const onlyWhenNamed = true;

export default async function* figures(tools) {
  // The quick form says as much, ten times as fast.
  const haste = tools.quick ? 10 : 1;
  const agent = await pacedAgent(tools, { tokensPerSecond: 25 * haste, tokensPerAnswer: 1000 });
  const folder = tools.emptyFolder("store-soak");
  const { heapBeforeMB, halves, heapAfterMB } = await tools.measureOnce("bench_threads", "soak", folder, agent.url, THREADS, 1200 / haste, 1000 / haste);
  agent.close();
  const [middle, end] = halves;
  yield { name: "threads open at the end", value: end.open, unit: "threads", atLeast: THREADS };
  yield { name: "resident memory at the end", value: end.residentMB, unit: "MB", atMost: 150, note: `${end.wireMB.toFixed(0)} MB on the wire` };
  const note = `the heap, by ${(end.heapMB - middle.heapMB).toFixed(1)} MB`;
  yield { name: "its growth in the second half", value: end.residentMB - middle.residentMB, unit: "MB", atMost: 15, note };
  yield { name: "heap left once the threads are deleted", value: heapAfterMB - heapBeforeMB, unit: "MB", atMost: 5 };
}
