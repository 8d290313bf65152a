// Usage: front-end.mjs ag-ui|runs|v3 URL GRAPH MESSAGE [ANSWER]
// Plays an app that is built on @ag-ui/client, or on one of the LangGraph SDK's two streams. It says MESSAGE in a new
// thread, gives ANSWER (JSON) to any interrupt, and prints { threadId, interrupts, events, messages } as it has them then.
// SIGHTGLASS_LOCKED_PEER_KEY, if set, is sent as a credential.
import { HttpAgent } from "@ag-ui/client";
import { Client } from "@langchain/langgraph-sdk";
import { randomUUID } from "node:crypto";

const [kind, url, graph, content, answerText] = process.argv.slice(2);
const answer = answerText && JSON.parse(answerText);
const key = process.env.SIGHTGLASS_LOCKED_PEER_KEY;
const events = [];
let interrupts = 0;

async function overAgUi() {
  const agent = new HttpAgent({ url, headers: key ? { Authorization: `Bearer ${key}` } : {} });
  agent.subscribe({ onEvent: ({ event }) => void events.push(event.type) });
  agent.addMessage({ id: randomUUID(), role: "user", content });
  await agent.runAgent();
  while (answer && agent.pendingInterrupts.length > 0) {
    interrupts += agent.pendingInterrupts.length;
    await agent.runAgent({ resume: agent.pendingInterrupts.map(({ id }) => ({ interruptId: id, status: "resolved", payload: answer })) });
  }
  return { threadId: agent.threadId, messages: agent.messages };
}

const sdk = () => new Client({ apiUrl: url, apiKey: key ?? null });
const input = { messages: [{ type: "human", content }] };

async function overRunStream() {
  const client = sdk();
  const { thread_id: threadId } = await client.threads.create();
  let values;
  for (let request = { input }; request; ) {
    const stream = client.runs.stream(threadId, graph, { ...request, streamMode: ["values", "messages-tuple", "updates"] });
    request = undefined;
    for await (const { event, data } of stream) {
      events.push(event);
      if (event !== "values") continue;
      if (!data.__interrupt__) values = data;
      else if (answer) request = { command: { resume: answer } };
    }
    if (request) interrupts++;
  }
  return { threadId, messages: values.messages };
}

async function overThreadStream() {
  const threadId = randomUUID();
  const thread = sdk().threads.stream(threadId, { assistantId: graph });
  await thread.run.start({ input });
  const reading = (async () => {
    for await (const message of thread.messages) events.push(await message.text);
  })();
  const { messages } = await thread.output;
  await reading;
  await thread.close();
  return { threadId, messages: messages.map((message) => message.toJSON().kwargs) };
}

const converse = { "ag-ui": overAgUi, runs: overRunStream, v3: overThreadStream }[kind];
const result = await converse();
console.log(JSON.stringify({ ...result, interrupts, events }));
