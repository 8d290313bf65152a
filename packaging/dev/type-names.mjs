// Usage: type-names.mjs FILE...
// Two types of one name, in libraries that never include each other, compile and link. They then share whichever
// destructor the linker met first, and crash.
import { readFileSync } from "node:fs";

const fileOf = new Map();
for (const file of process.argv.slice(2)) {
  const scopes = [];
  for (const line of readFileSync(file, "utf8").split("\n")) {
    const opened = line.match(/^namespace ?([\w:]*) \{$/);
    if (opened) scopes.push(opened[1]);
    if (line.startsWith("} // namespace")) scopes.pop();
    const type = line.match(/^(?:class|struct|enum class) (\w+)(?: final)?(?: :| \{|$)/)?.[1];
    if (!type || scopes.includes("")) continue;
    const name = [...scopes, type].join("::");
    if (fileOf.has(name) && fileOf.get(name) !== file) {
      console.error(`${file}: ${name} is also defined in ${fileOf.get(name)}.`);
      process.exitCode = 1;
    }
    fileOf.set(name, file);
  }
}
