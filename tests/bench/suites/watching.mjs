// Agents that are watched: opening a long Claude Code session, and the cost of many that do nothing.
import { createHash } from "node:crypto";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";

const AGENTS = 20;
const ids = Array.from({ length: AGENTS }, (_, number) => `agent-${number}`);

/** Turns of eight tool calls, whose results stand twice in their lines, as Claude Code writes them. */
function sessionOf(bytes) {
  const lines = [];
  let size = 0;
  const add = (type, message, more) => {
    const number = lines.length;
    const timestamp = new Date(1_780_000_000_000 + number * 1500).toISOString();
    const common = { parentUuid: `line-${number - 1}`, isSidechain: false, cwd: "/home/dev/project", sessionId: "s", gitBranch: "main" };
    size += lines[lines.push(JSON.stringify({ ...common, type, message, uuid: `line-${number}`, timestamp, ...more })) - 1].length + 1;
  };
  const usage = { input_tokens: 12, output_tokens: 340, cache_read_input_tokens: 56_000, cache_creation_input_tokens: 780 };
  const say = (block, reason) => add("assistant", { id: `message-${lines.length}`, model: "model", content: [block], stop_reason: reason, usage });
  while (size < bytes) {
    add("user", { role: "user", content: `Why does test ${lines.length} fail?` });
    for (let call = 0; call < 8; call++) {
      const id = `call-${lines.length}`;
      const output = Array.from({ length: 10 + 20 * call }, (_, line) => `${line}\tconst value${line} = read("${id}");`).join("\n");
      say({ type: "text", text: "I will read the next file." }, "tool_use");
      say({ type: "tool_use", id, name: "Read", input: { file_path: `src/${id}.js` } }, "tool_use");
      add("user", { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: output }] }, { toolUseResult: { content: output } });
    }
    say({ type: "text", text: "It reads a **stale** value. ".repeat(20) }, "end_turn");
  }
  return `${lines.join("\n")}\n`;
}

function hostFolder(folder) {
  for (const id of ids) {
    const files = { "data.json": JSON.stringify({ id }), claude_session_id_history: "s\n", "plugin/claude/anthropic/projects/p/s.jsonl": sessionOf(1) };
    for (const [name, text] of Object.entries(files)) {
      const path = join(folder, "agents", id, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
  }
  return folder;
}

/** A server whose agents have nothing to say but the keep-alive of every eighth second. */
async function idleServer() {
  const server = createServer((request, response) => {
    if (!request.url.endsWith("/stream")) {
      response.end(JSON.stringify({ events: [{ type: "assistant_message", event_id: "e", text: "Ready" }], offset: 0, total: 1 }));
      return;
    }
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
    const timer = setInterval(() => response.write(": keepalive\n\n"), 8000);
    response.on("close", () => clearInterval(timer));
  });
  server.on("upgrade", (request, socket) => {
    const accept = createHash("sha1").update(`${request.headers["sec-websocket-key"]}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest("base64");
    socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`);
    const emptyPong = Buffer.from([0x8a, 0]);
    socket.on("data", () => socket.write(emptyPong)).on("end", () => socket.destroy()).on("error", () => socket.destroy());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

export default async function* figures({ emptyFolder, measure, measureOnce, quick, scratch }) {
  const session = scratch("session.jsonl");
  writeFileSync(session, sessionOf(100e6));
  const opened = measure("bench_threads", "file", emptyFolder("store-session"), session);
  const size = (statSync(session).size / 1e6).toFixed(0);
  yield { name: `last screen of a Claude Code session of ${size} MB`, value: opened.shownMs, unit: "ms", atMost: 500 };
  yield { name: "all of it", value: opened.loadedMs, unit: "ms", atMost: 2000, note: `${opened.rows} rows` };
  yield { name: "peak resident memory", value: opened.peakMB, unit: "MB", atMost: 120 };

  const server = await idleServer();
  const places = { folder: hostFolder(emptyFolder("mngr-host")), server: `http://127.0.0.1:${server.address().port}` };
  for (const [route, place] of Object.entries(places)) {
    const { percent } = await measureOnce("bench_threads", "watch", emptyFolder("store-watch"), place, AGENTS, quick ? 16 : 64);
    yield { name: `${AGENTS} idle agents watched through a ${route}`, value: percent, unit: "% of a core", atMost: 0.1 };
  }
  server.close();
}
