// An ACP agent that ends its turn once its folder has a "go" in it, and otherwise does nothing.
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const results = { initialize: { protocolVersion: 1 }, "session/new": { sessionId: "s" }, "session/prompt": { stopReason: "end_turn" } };
for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line);
  while (method === "session/prompt" && !existsSync("go")) await sleep(200);
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
}
