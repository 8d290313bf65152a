// Usage: includes.mjs BUILD_DIR
// Every header is on the include path, so the compiler cannot tell when one folder reaches into another.
// This checks that each include of the product has a link behind it, and that protocols keep to themselves.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

const folder = join(process.argv[2], "targets");
const targets = new Map();
const ownerOf = new Map();
for (const name of readdirSync(folder)) {
  const [sources, links, passedOn] = readFileSync(join(folder, name), "utf8").split("\n").map((line) => line.split(";"));
  targets.set(name, { links, passedOn });
  for (const source of sources.map((path) => relative(".", resolve(path))))
    if (/^(app|core|ui)\//.test(source) && existsSync(source)) ownerOf.set(source, name);
}

function reachOf(name) {
  const reach = new Set([name, ...targets.get(name).links]);
  // A set also visits what is added meanwhile.
  for (const each of reach) targets.get(each)?.passedOn.forEach((link) => reach.add(link));
  return reach;
}

const protocolOf = (path) => path.match(/^core\/protocols\/(\w+)\//)?.[1];

function faultIn(source, header) {
  // AG-UI is also the vocabulary.
  if (![undefined, "agui", "common", protocolOf(source)].includes(protocolOf(header))) return "only a protocol's own folder may know it";
  const [user, owner] = [ownerOf.get(source), ownerOf.get(header)];
  return owner && !reachOf(user).has(owner) ? `${user} does not link ${owner}` : undefined;
}

for (const source of ownerOf.keys()) {
  for (const [, header] of readFileSync(source, "utf8").matchAll(/^#include "(.+)"/gm)) {
    const fault = faultIn(source, header);
    if (fault) {
      console.error(`${source} includes ${header}, but ${fault}.`);
      process.exitCode = 1;
    }
  }
}
