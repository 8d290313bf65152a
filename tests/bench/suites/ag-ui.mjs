// The CPU time of `check` beside that of @ag-ui/client, which must end with the same messages and state.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { medianOf } from "../tools.mjs";

// The reference needs tens of milliseconds for each state delta, so it gets fewer and the two are compared by the delta.
const COMPARISONS = [
  { name: "tokens", atLeast: 30 },
  { name: "history", atLeast: 35 },
  { name: "agentic", atLeast: 100, scale: 0.2 },
  { name: "state", atLeast: 3000, referenceScale: 0.02, repeats: 1, quick: { referenceScale: 0.005 } },
];
// Ours are so short that one interruption is a large part of them.
const OUR_REPEATS = 21;

function compare({ workload, script, scratch, check, replay }, { name, atLeast, scale = 1, referenceScale = scale, repeats = 5 }) {
  const [shared, dump] = [workload(name, referenceScale), scratch("reference.json")];
  const theirs = medianOf(Array.from({ length: repeats }, () => JSON.parse(script("reference-client.mjs", shared, "--dump", dump))));
  const { messages, state, problems } = replay(shared);
  assert.deepEqual({ messages, state }, JSON.parse(readFileSync(dump)), `${name}: the results differ`);
  assert.deepEqual(problems.filter(({ level }) => level !== "lint"), []);

  const ours = check(workload(name, scale), OUR_REPEATS);
  const describe = ({ cpuSeconds }, at) => `${Math.round(cpuSeconds * 1000)} ms at scale ${at}`;
  return {
    name: `${name}, against the reference`,
    value: theirs.cpuSeconds / referenceScale / (ours.cpuSeconds / scale),
    unit: "x",
    atLeast,
    note: `${describe(ours, scale)}; reference ${describe(theirs, referenceScale)}`,
  };
}

export default function* figures(tools) {
  for (const comparison of COMPARISONS) yield compare(tools, { ...comparison, ...(tools.quick && comparison.quick) });
}
