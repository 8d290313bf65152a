// Replays an SSE file through the AI SDK's own chat client, and prints its CPU time and the parts that it built.
//
//   node ai-sdk-client.mjs file.sse
//
// The setting favours the client: no socket, start-up left out, and a state that neither renders nor copies the message
// after each chunk, as that of useChat does.
import { readFileSync } from "node:fs";

process.env.NODE_ENV = "production";
const { AbstractChat, DefaultChatTransport } = await import("ai");

const READ_BYTES = 65536;
const bytes = readFileSync(process.argv[2]);

async function respondFromMemory() {
  let offset = 0;
  const body = new ReadableStream({
    async pull(controller) {
      await new Promise(setImmediate);
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, (offset += READ_BYTES)));
    },
  });
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

const state = {
  status: "ready",
  messages: [],
  snapshot: (value) => value,
  pushMessage: (message) => state.messages.push(message),
  replaceMessage: (index, message) => (state.messages[index] = message),
};
const chat = new (class extends AbstractChat {})({ state, transport: new DefaultChatTransport({ fetch: respondFromMemory }) });

const before = process.cpuUsage();
await chat.sendMessage({ text: "Go" });
const { user, system } = process.cpuUsage(before);
if (chat.error) throw chat.error;
console.log(JSON.stringify({ cpuSeconds: (user + system) / 1e6, parts: chat.lastMessage.parts }));
