// An ACP agent that answers each request at once, and otherwise does nothing.
import { createInterface } from "node:readline";

const results = { initialize: { protocolVersion: 1 }, "session/new": { sessionId: "s" }, "session/prompt": { stopReason: "end_turn" } };
for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line);
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] }));
}
