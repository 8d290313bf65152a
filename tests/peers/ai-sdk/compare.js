// Usage: node compare.js RECORDING
// Each assistant message of the last request must be what the SDK's own client makes of the response to the request before it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { AbstractChat, DefaultChatTransport } from 'ai';

const links = new Map();
for (const line of readFileSync(process.argv[2], 'utf8').trim().split('\n').slice(1)) {
  const { link, request, data, base64 } = JSON.parse(line);
  if (request) links.set(link, { body: JSON.parse(request.body), bytes: [] });
  else if (data ?? base64) links.get(link).bytes.push(data ? Buffer.from(data) : Buffer.from(base64, 'base64'));
}

async function messageOf({ bytes }) {
  const state = {
    messages: [],
    snapshot: (value) => structuredClone(value),
    pushMessage: (message) => state.messages.push(message),
    replaceMessage: (index, message) => (state.messages[index] = message),
  };
  const transport = new DefaultChatTransport({ fetch: async () => new Response(new Blob(bytes)) });
  const chat = new (class extends AbstractChat {})({ state, transport, generateId: () => '' });
  await chat.sendMessage({ text: 'Go' });
  return JSON.parse(JSON.stringify(chat.lastMessage));
}

const exchanges = [...links.values()];
const sent = exchanges.pop().body.messages.filter(({ role }) => role === 'assistant');
assert.equal(sent.length, exchanges.length);
for (const [index, exchange] of exchanges.entries()) {
  const theirs = await messageOf(exchange);
  // Without an id from the route, each client makes up its own.
  assert.deepEqual(sent[index], { ...theirs, id: theirs.id || sent[index].id });
}
console.log(`${sent.length} messages agree`);
