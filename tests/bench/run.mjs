// Usage: ./dev bench [SUITE]... [--quick]
// Prints the figures of each module in suites/, and exits with 1 if any misses its goal.
// A suite's default export is a generator that takes the tools of tools.mjs and yields
// { name, value, unit, atLeast or atMost, note }, of which the goal and the note are optional.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { toolsFor } from "./tools.mjs";

const known = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(/\.mjs$/, ""));
const { values, positionals } = parseArgs({ allowPositionals: true, strict: false });
const { quick = false, ...otherOptions } = values;
if (Object.keys(otherOptions).length > 0 || positionals.some((name) => !known.includes(name))) {
  console.error(`Usage: ./dev bench [${known.join("|")}]... [--quick]`);
  process.exit(2);
}

const amount = (value, unit) => `${value.toLocaleString("en-US", { maximumSignificantDigits: 3 })} ${unit}`;

function verdictOn({ value, unit, atLeast, atMost }) {
  if (atLeast === undefined && atMost === undefined) return "";
  const isMet = atLeast === undefined ? value <= atMost : value >= atLeast;
  if (!isMet) process.exitCode = 1;
  return `${isMet ? "meets" : "MISSES"} ${amount(atLeast ?? atMost, unit)}`;
}

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}`);
const tools = toolsFor(process.env.SIGHTGLASS_BUILD_DIR, { quick });
for (const suite of positionals.length > 0 ? positionals : known) {
  const { default: figures, onlyWhenNamed } = await import(`./suites/${suite}.mjs`);
  if (onlyWhenNamed && positionals.length === 0) continue;
  console.log(`\n${suite}`);
  for await (const figure of figures(tools)) {
    const { name, value, unit, note = "" } = figure;
    console.log(`  ${name.padEnd(48)}${amount(value, unit).padStart(12)}  ${verdictOn(figure).padEnd(16)}${note}`.trimEnd());
  }
}
