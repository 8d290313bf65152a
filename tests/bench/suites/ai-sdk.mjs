// The CPU time of `check` beside that of the AI SDK's own client, which must end with the same texts and calls.
import assert from "node:assert/strict";

const theirItems = (parts) =>
  parts.filter(({ type }) => type !== "step-start").map(({ text, input, output }) => text ?? [input, output]);

const ourItems = ({ turns }) =>
  turns.flatMap(({ rows }) => rows).map((row) => (row.kind === "tool" ? [row.arguments, row.result].map((text) => JSON.parse(text)) : row.text));

export default function* figures({ workload, check, replay, script, quick }) {
  const scale = quick ? 0.2 : 1;
  for (const name of ["tokens", "tools"]) {
    const path = workload(name, scale, "ai-sdk-workloads.mjs");
    const theirs = JSON.parse(script("ai-sdk-client.mjs", path));
    const result = replay(path);
    assert.deepEqual(ourItems(result), theirItems(theirs.parts), `${name}: the results differ`);
    assert.deepEqual(result.problems, []);
    const ours = check(path);
    const note = `${Math.round(ours.cpuSeconds * 1000)} ms; the SDK's client ${Math.round(theirs.cpuSeconds * 1000)} ms`;
    yield { name: `${name}, against the SDK's client`, value: theirs.cpuSeconds / ours.cpuSeconds, unit: "x", atLeast: 20, note };
  }
}
