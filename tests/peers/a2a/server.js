// Several agents on one port; README.md lists them.
import express from 'express';
import * as core1 from '@a2a-js/sdk/server';
import * as http1 from '@a2a-js/sdk/server/express';
import * as core03 from 'a2a-sdk-03/server';
import * as http03 from 'a2a-sdk-03/server/express';
import { scriptedAgent, v03, v1 } from './agent.js';

const app = express();
// Breaks the connection of a message with that word, while its task goes on.
app.use(express.json({ limit: '30mb' }), (request, _response, next) => {
  if (/\bflaky\b/.test(JSON.stringify(request.body ?? ''))) setTimeout(() => request.socket.destroy(), 150);
  next();
});
const common = {
  name: 'Scripted agent',
  description: 'Picks a scenario by a word in the message',
  version: '1.0.0',
  capabilities: { streaming: true, pushNotifications: false },
  defaultInputModes: ['text/plain', 'application/json'],
  defaultOutputModes: ['text/plain', 'application/json'],
  skills: [{ id: 'demo', name: 'Demo', description: 'Scripted scenarios', tags: ['test'], examples: ['tools', 'approval'] }],
};

function mount(prefix, core, http, dialect, card, extra) {
  const requestHandler = new core.DefaultRequestHandler({ ...common, ...card }, new core.InMemoryTaskStore(), scriptedAgent(dialect));
  const options = { requestHandler, userBuilder: http.UserBuilder.noAuthentication, ...extra };
  app.use(`${prefix}/.well-known/agent-card.json`, http.agentCardHandler({ agentCardProvider: requestHandler, ...extra }));
  app.use(`${prefix}/rpc`, http.jsonRpcHandler(options));
  app.use(`${prefix}/rest`, http.restHandler(options));
}

const server = app.listen(Number(process.argv[2]), '127.0.0.1', (error) => {
  if (error) throw error;
  const base = `http://127.0.0.1:${server.address().port}`;
  const at = (path, protocolVersion, protocolBinding = 'JSONRPC') => ({ url: base + path, protocolBinding, protocolVersion });
  mount('', core1, http1, v1, { supportedInterfaces: [at('/rpc', '1.0'), at('/rest', '1.0', 'HTTP+JSON')] });
  mount('/v03', core03, http03, v03, { protocolVersion: '0.3.0', url: `${base}/v03/rpc`, preferredTransport: 'JSONRPC',
    additionalInterfaces: [{ url: `${base}/v03/rest`, transport: 'HTTP+JSON' }] });
  mount('/v03blocking', core03, http03, v03, { protocolVersion: '0.3.0', url: `${base}/v03blocking/rpc`, capabilities: { streaming: false } });
  mount('/both', core1, http1, v1, { supportedInterfaces: [at('/both/rpc', '1.0'), at('/both/rpc', '0.3')] },
    { legacyCompat: { enabled: true } });
  mount('/blocking', core1, http1, v1, { supportedInterfaces: [at('/blocking/rpc', '1.0'), at('/blocking/rest', '1.0', 'HTTP+JSON')],
    capabilities: { streaming: false } });
  console.log(`READY ${base}`);
});
