// Key presses in the real window, while a fast answer streams into a thread of 10,000 messages.
import { pacedAgent } from "../paced-agent.mjs";

export default async function* figures(tools) {
  const folder = tools.emptyFolder("store-typing");
  await tools.measureOnce("bench_threads", "capture", folder, tools.workload("history"));
  const agent = await pacedAgent(tools, { tokensPerSecond: 5000, tokensPerAnswer: 200_000 });
  const { p99Ms, medianMs, rows, tokensPerSecond } = await tools.measureOnce("bench_threads", "typing", folder, agent.url);
  agent.close();
  yield { name: "tokens shown meanwhile", value: tokensPerSecond, unit: "a second", atLeast: 4950, note: `${rows} rows` };
  yield { name: "from a key press to its paint, median", value: medianMs, unit: "ms" };
  yield { name: "the same, 99th percentile", value: p99Ms, unit: "ms", atMost: 16 };
}
