// POST /api/chat and /assistant (ai 7), /v6/api/chat and /v5/api/chat: the route an application writes for useChat.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import * as ai7 from 'ai';
import * as ai6 from 'ai6';
import * as ai5 from 'ai5';
import { z } from 'zod';
import { scriptedModel } from './model.js';

const routes = { '/api/chat': [ai7, 7], '/assistant': [ai7, 7], '/v6/api/chat': [ai6, 6], '/v5/api/chat': [ai5, 5] };
const words = /\b(reasoning|tools|parallel|progress|approval|batch|signed|policy|client|sources|data|error|refuse|abort|slow)\b/;

const tools = {
  weather: {
    inputSchema: z.object({ city: z.string() }),
    async execute({ city }) {
      if (city === 'Atlantis') throw new Error('No such city');
      return { city, celsius: 21 };
    },
  },
  build: {
    inputSchema: z.object({ target: z.string() }),
    async *execute() {
      yield { percent: 50 };
      yield { percent: 100 };
    },
  },
  delete_file: {
    inputSchema: z.object({ path: z.string() }),
    needsApproval: true,
    execute: async ({ path }) => ({ deleted: path }), // touches nothing
  },
  get_location: { inputSchema: z.object({}) }, // no execute: the client answers
};

async function chat(ai, major, request, response) {
  const messages = await ai.validateUIMessages({ messages: (await json(request)).messages });
  const text = messages.findLast((m) => m.role === 'user').parts.map((part) => part.text ?? '').join(' ');
  const word = text.toLowerCase().match(words)?.[1] ?? 'text';

  const stop = new AbortController();
  response.on('close', () => stop.abort());
  if (word === 'abort') setTimeout(() => stop.abort(), 900);

  const result = ai.streamText({
    model: scriptedModel(word, major),
    messages: await ai.convertToModelMessages(messages),
    tools,
    stopWhen: ai.stepCountIs(5),
    abortSignal: stop.signal,
    onError() {},
    ...(word === 'signed' && { experimental_toolApprovalSecret: 'a test value, not a secret' }),
    ...(word === 'policy' && { toolApproval: { delete_file: { type: 'denied', reason: 'Read-only workspace' } } }),
  });
  const uiStream = (options) => (major >= 7
    ? ai.toUIMessageStream({ stream: result.stream, tools, ...options })
    : result.toUIMessageStream(options));

  const stream = word !== 'data' ? uiStream({ sendSources: true }) : ai.createUIMessageStream({
    originalMessages: messages,
    async execute({ writer }) {
      writer.write({ type: 'data-notice', data: 'Looking it up', transient: true });
      writer.write({ type: 'data-weather', id: 'w1', data: { status: 'loading' } });
      const messageMetadata = ({ part }) => (part.type === 'finish' ? { totalTokens: part.totalUsage.totalTokens }
        : part.type === 'finish-step' ? { model: 'scripted' } : undefined);
      for await (const chunk of uiStream({ messageMetadata })) writer.write(chunk);
      writer.write({ type: 'data-weather', id: 'w1', data: { status: 'done', celsius: 21 } });
    },
  });
  await ai.pipeUIMessageStreamToResponse({ response, stream });
}

const server = createServer(async (request, response) => {
  const route = routes[request.url];
  if (!route) return response.writeHead(404).end('Not found');
  if (request.method !== 'POST') return response.writeHead(405).end();
  try {
    await chat(...route, request, response);
  } catch (error) {
    if (!response.headersSent) response.writeHead(400, { 'content-type': 'text/plain' });
    response.end(error.message);
  }
});
server.listen(Number(process.argv[2]), '127.0.0.1', () => console.log(`READY http://127.0.0.1:${server.address().port}`));
