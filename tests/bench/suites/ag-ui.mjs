// The pipeline's CPU time beside that of @ag-ui/client, which must end with the same messages and state.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

// The reference needs some 50 ms for each state delta, so it gets fewer and the two are compared per event.
const COMPARISONS = [
  { name: "tokens", atLeast: 20, repeats: 5 },
  { name: "agentic", atLeast: 500, quick: { scale: 0.2, atLeast: 100 } },
  { name: "history", atLeast: 25, repeats: 5 },
  { name: "state", atLeast: 3000, referenceScale: 0.02, quick: { referenceScale: 0.005 } },
];

function reference({ script, scratch }, path, repeats) {
  const resultPath = scratch("reference.json");
  const runs = Array.from({ length: repeats }, () => JSON.parse(script("reference-client.mjs", path, "--dump", resultPath)));
  const median = runs.sort((a, b) => a.cpuSeconds - b.cpuSeconds)[Math.floor(repeats / 2)];
  return { ...median, result: JSON.parse(readFileSync(resultPath)) };
}

function compare(tools, { name, atLeast, scale = 1, referenceScale = scale, repeats = 1 }) {
  const shared = tools.workload(name, referenceScale);
  const theirs = reference(tools, shared, repeats);
  const same = tools.pipeline(shared);
  assert.deepEqual({ messages: same.result.messages, state: same.result.state }, theirs.result, `${name}: the results differ`);

  const ours = scale === referenceScale ? same : tools.pipeline(tools.workload(name, scale));
  assert.deepEqual(ours.result.problems.filter(({ level }) => level !== "lint"), []);
  const perEvent = ({ cpuSeconds, events }) => cpuSeconds / events;
  const describe = ({ cpuSeconds, events }) => `${Math.round(cpuSeconds * 1000)} ms for ${events} events`;
  return {
    name: `${name}, against the reference`,
    value: perEvent(theirs) / perEvent(ours),
    unit: "x",
    atLeast,
    note: `${describe(ours)}; reference ${describe(theirs)}`,
  };
}

export default function* figures(tools) {
  for (const comparison of COMPARISONS) yield compare(tools, { ...comparison, ...(tools.quick && comparison.quick) });
  for (const { name } of COMPARISONS) {
    const [small, large] = [1, 4].map((scale) => tools.pipeline(tools.workload(name, scale)).cpuSeconds);
    yield { name: `${name}, cost of four times the input`, value: large / small, unit: "x", atMost: 5 };
  }
}
