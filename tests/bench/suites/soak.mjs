// Twenty threads stream in the real window for twenty minutes. Memory may grow with what they say, and with nothing else.
import { pacedAgent } from "../paced-agent.mjs";

const THREADS = 20;
export const onlyWhenNamed = true;

export default async function* figures(tools) {
  const agent = await pacedAgent(tools, { tokensPerSecond: 25, tokensPerAnswer: 1000 });
  const folder = tools.emptyFolder("store-soak");
  const { heapBeforeMB, halves, heapAfterMB } = await tools.measureOnce("bench_threads", "soak", folder, agent.url, THREADS, tools.quick ? 120 : 1200);
  agent.close();
  const [middle, end] = halves;
  const perByte = (from, to) => (to.heapMB - from.heapMB) / (to.wireMB - from.wireMB);
  const firstHalf = perByte({ heapMB: heapBeforeMB, wireMB: 0 }, middle);
  yield { name: "threads open at the end", value: end.open, unit: "threads", atLeast: THREADS };
  yield { name: "resident memory at the end", value: end.residentMB, unit: "MB", note: `${end.wireMB.toFixed(0)} MB on the wire` };
  yield { name: "heap for a byte on the wire, first half", value: firstHalf, unit: "bytes" };
  yield { name: "the same, second half", value: perByte(middle, end), unit: "bytes", atMost: firstHalf };
  yield { name: "heap left once the threads are deleted", value: heapAfterMB - heapBeforeMB, unit: "MB", atMost: 5 };
}
