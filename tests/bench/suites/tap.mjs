// The tap, recording, between a server and a client that share this process and so one clock.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer, request } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { percentile } from "../tools.mjs";

const STREAMS = 100;
const frame = (delta) => `data: ${JSON.stringify({ type: "TEXT_MESSAGE_CONTENT", messageId: "m", delta })}\n\n`;

async function startUpstream() {
  const waiting = new Map();
  const server = createServer(async (incoming, response) => {
    const { threadId } = await json(incoming);
    response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
    waiting.set(threadId, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  /** Starts a run at `url`, and returns both ends of its response. */
  async function open(url, threadId) {
    const asking = request(url, { method: "POST", agent: false }).end(JSON.stringify({ threadId, runId: "r", messages: [] }));
    const [reader] = await once(asking, "response");
    return { threadId, reader, writer: waiting.get(threadId) };
  }
  return { server, open, url: `http://127.0.0.1:${server.address().port}` };
}

/** How long each event takes from its write to its read, one at a time. */
async function latencies({ reader, writer }, count) {
  const times = [];
  for (let i = 0; i < count; i++) {
    const start = performance.now();
    writer.write(frame(`token ${i} `));
    await once(reader, "data");
    times.push(performance.now() - start);
    await sleep(1);
  }
  writer.end();
  return times;
}

/** Sends as fast as the stream takes it, and returns the digests of what was sent and what arrived. */
async function flood({ threadId, reader, writer }, count) {
  const [sent, arrived] = [createHash("sha256"), createHash("sha256")];
  const ended = once(reader.on("data", (bytes) => arrived.update(bytes)), "end");
  for (let i = 0; i < count; i++) {
    const bytes = frame(`${threadId} ${i} 日本語 `.repeat(1 + (i % 40)));
    sent.update(bytes);
    if (!writer.write(bytes)) await once(writer, "drain");
  }
  writer.end();
  await ended;
  return { threadId, sent: sent.digest("hex"), arrived: arrived.digest("hex") };
}

function recordedDigests(path) {
  const [hashes, byLink] = [new Map(), new Map()];
  for (const line of readFileSync(path, "utf8").trimEnd().split("\n")) {
    const { link, conversation, data, base64 } = JSON.parse(line);
    if (conversation) hashes.set(conversation.id, byLink.set(link, createHash("sha256")).get(link));
    if (data ?? base64) byLink.get(link).update(data ?? Buffer.from(base64, "base64"));
  }
  return new Map([...hashes].map(([id, hash]) => [id, hash.digest("hex")]));
}

export default async function* figures({ program, quick, scratch }) {
  const upstream = await startUpstream();
  const path = scratch("tap.sightglass");
  const tap = spawn(program("sightglass-cli"), ["tap", upstream.url, "--record", path], { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [greeting] = await once(createInterface(tap.stdout), "line");
    const [url] = greeting.match(/http:\S+/);
    const events = quick ? 500 : 2000;

    const direct = await latencies(await upstream.open(upstream.url, "direct"), events);
    const tapped = await latencies(await upstream.open(url, "tapped"), events);
    const added = (share) => percentile(tapped, share) - percentile(direct, share);
    yield { name: "added to an event, median", value: added(0.5), unit: "ms", atMost: 1 };
    yield { name: "added to an event, 99th percentile", value: added(0.99), unit: "ms" };

    const streams = await Promise.all(Array.from({ length: STREAMS }, (_, i) => upstream.open(url, `thread-${i}`)));
    const results = await Promise.all(streams.map((stream) => flood(stream, events)));
    const [, peakKiB] = readFileSync(`/proc/${tap.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/);
    const recorded = recordedDigests(path);
    assert.equal(new Set(results.map(({ sent }) => sent)).size, STREAMS);
    const intact = results.filter(({ threadId, sent, arrived }) => arrived === sent && recorded.get(threadId) === sent);
    yield { name: "intact at the client and in the recording", value: intact.length, unit: "streams", atLeast: STREAMS };
    yield { name: "peak resident memory", value: (peakKiB * 1024) / 1e6, unit: "MB", atMost: 100 };
  } finally {
    tap.kill();
    upstream.server.close();
    rmSync(path, { force: true });
  }
}
