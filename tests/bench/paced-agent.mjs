// An AG-UI agent on loopback that answers with the Markdown of the tokens workload, at a steady pace.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const TICK_MS = 5;

export async function pacedAgent({ workload }, { tokensPerSecond, tokensPerAnswer }) {
  const tokens = readFileSync(workload("tokens"), "utf8")
    .split("\n\n")
    .filter((frame) => frame.includes("TEXT_MESSAGE_CONTENT"))
    .map((frame) => JSON.parse(frame.slice("data: ".length)).delta);
  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const { threadId, runId } = JSON.parse(Buffer.concat(chunks));
    const send = (event) => response.write(`data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    send({ type: "RUN_STARTED", threadId, runId });
    const start = performance.now();
    let sent = 0;
    const timer = setInterval(() => {
      const due = Math.min(((performance.now() - start) * tokensPerSecond) / 1000, tokensPerAnswer);
      for (; sent < due; sent++) send({ type: "TEXT_MESSAGE_CHUNK", messageId: runId, delta: tokens[sent] });
      if (sent < tokensPerAnswer) return;
      clearInterval(timer);
      send({ type: "RUN_FINISHED", threadId, runId });
      response.end();
    }, Math.max(TICK_MS, 1000 / tokensPerSecond));
    response.on("close", () => clearInterval(timer));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}
