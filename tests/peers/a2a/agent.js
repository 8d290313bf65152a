// One scripted agent for both protocol versions. `dialect` builds the library's event objects.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { AgentEvent } from '@a2a-js/sdk/server';

const delay = Number(process.env.PEER_DELAY_MS ?? 15);
const pixel = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const words = /\b(message|status|reasoning|tools|approval|auth|artifacts|error|crash|reject|slow|flaky|surface)\b/;
const ticks = Array.from({ length: 30 }, (_, i) => `tick${i + 1}`).join(' ');
const booking = [
  { version: 'v0.9', createSurface: { surfaceId: 'booking', catalogId: 'basic' } },
  { version: 'v0.9', updateComponents: { surfaceId: 'booking', components: [
    { id: 'root', component: 'Button', child: 'label', action: { event: { name: 'noon' } } },
    { id: 'label', component: 'Text', text: 'At noon' }] } },
];

export const v1 = {
  role: 'ROLE_AGENT',
  state: (name) => `TASK_STATE_${name.toUpperCase().replace('-', '_')}`,
  part: (part) => part,
  textOf: (part) => (part.content?.$case === 'text' ? part.content.value : ''),
  dataOf: (part) => (part.content?.$case === 'data' ? part.content.value : undefined),
  message: (value) => AgentEvent.message(Message.fromJSON(value)),
  task: (value) => AgentEvent.task(Task.fromJSON(value)),
  resume: (task) => AgentEvent.task(task), // 1.0 wants a task first in every stream
  status: (value) => AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON(value)),
  artifact: (value) => AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON(value)),
};

export const v03 = {
  role: 'agent',
  state: (name) => name,
  part: ({ raw, url, filename, mediaType, ...rest }) => (raw || url
    ? { kind: 'file', file: { bytes: raw, uri: url, name: filename, mimeType: mediaType } }
    : { kind: 'text' in rest ? 'text' : 'data', ...rest }),
  textOf: (part) => part.text ?? '',
  dataOf: (part) => part.data,
  message: (value) => value,
  task: (value) => ({ kind: 'task', ...value }),
  status: (value) => ({ kind: 'status-update', ...value, final: value.status.state !== 'working' }),
  artifact: (value) => ({ kind: 'artifact-update', ...value }),
};

export function scriptedAgent(dialect) {
  const open = new Map(); // task id -> context id, until the task ends

  function publisher(bus, taskId, contextId) {
    const message = (parts, ids = { taskId, contextId }) => (
      { kind: 'message', messageId: randomUUID(), role: dialect.role, parts: parts.map(dialect.part), ...ids });
    const status = (state, ...parts) => {
      if (!/working|required/.test(state)) open.delete(taskId);
      bus.publish(dialect.status({ taskId, contextId, status: {
        state: dialect.state(state), message: parts.length ? message(parts) : undefined, timestamp: new Date().toISOString() } }));
    };
    const artifact = (artifactId, parts, flags) => bus.publish(dialect.artifact(
      { taskId, contextId, artifact: { artifactId, name: artifactId, parts: parts.map(dialect.part) }, ...flags }));
    return { message, status, artifact };
  }

  return {
    async execute({ taskId, contextId, task, userMessage }, bus) {
      const { message, status, artifact } = publisher(bus, taskId, contextId);
      const text = userMessage.parts.map(dialect.textOf).join(' ').toLowerCase();
      const action = userMessage.parts.map(dialect.dataOf).find((data) => data?.action)?.action;
      const word = action ? 'action' : task ? 'resume' : text.match(words)?.[1];
      async function answer(whole, pause = delay) {
        const pieces = whole.match(/\S+\s*/gu);
        for (const [index, piece] of pieces.entries()) {
          await sleep(pause);
          if (!open.has(taskId)) return;
          artifact('answer', [{ text: piece }], { append: index > 0, lastChunk: index === pieces.length - 1 });
        }
        status('completed');
      }

      if (word === 'message') {
        bus.publish(dialect.message(message([{ text: 'A direct reply, with no task.' }], { contextId })));
        return bus.finished();
      }
      open.set(taskId, contextId);
      if (!task) {
        const created = dialect.task({ id: taskId, contextId, status: { state: dialect.state('submitted') } });
        (created.data ?? created).history = [userMessage];
        bus.publish(created);
      } else if (dialect.resume) bus.publish(dialect.resume(task));
      status('working');
      await sleep(delay);

      switch (word) {
        case 'status': status('completed', { text: 'The answer is in the last status.' }); break;
        case 'reasoning':
          status('working', { text: 'Six sevens make forty-two.', metadata: { adk_thought: true } });
          await answer('The answer is 42.');
          break;
        case 'tools':
          status('working', { text: 'Let me check.' });
          status('working', { data: { id: 'call_1', name: 'weather', args: { city: 'Zürich' } }, metadata: { adk_type: 'function_call' } });
          status('working', { data: { id: 'call_1', name: 'weather', response: { celsius: 21 } }, metadata: { adk_type: 'function_response' } });
          await answer('It is 21 °C in Zürich.');
          break;
        case 'approval': status('input-required', { text: 'Delete old.log? Answer yes or no.' }); break;
        case 'auth': status('auth-required', { text: 'Sign in to the calendar, then answer yes.' }); break;
        case 'resume': await answer(/\b(yes|approved?)\b/.test(text) ? 'Approved, and done.' : 'Nothing was changed.'); break;
        case 'artifacts':
          artifact('report', [{ text: 'Tides follow ' }]);
          artifact('summary', [{ text: 'A draft.' }]);
          artifact('report', [{ text: 'the moon.' }], { append: true, lastChunk: true });
          artifact('summary', [{ text: 'The final summary.' }], { lastChunk: true }); // replaces the draft
          artifact('table', [{ data: { high: '06:12', low: '12:25' } }], { lastChunk: true });
          artifact('files', [{ raw: pixel, filename: 'chart.png', mediaType: 'image/png' },
            { url: 'https://example.com/almanac.pdf', filename: 'almanac.pdf', mediaType: 'application/pdf' }], { lastChunk: true });
          status('completed');
          break;
        case 'error':
          artifact('answer', [{ text: 'Starting to answer' }]);
          status('failed', { text: 'Rate limit reached' });
          break;
        case 'crash': open.delete(taskId); throw new Error('The agent crashed');
        case 'reject': status('rejected', { text: 'That is not something I do.' }); break;
        case 'slow': await answer(ticks, 200); break;
        case 'flaky': await answer(ticks, 15); break;
        case 'surface':
          status('input-required', { text: 'Pick a time.' }, ...booking.map((data) => ({ data, metadata: { mimeType: 'application/a2ui+json' } })));
          break;
        case 'action': await answer(`You chose ${action.name}.`); break;
        default: await answer('Hello from **A2A**. Grüße, 世界 🌍');
      }
      bus.finished();
    },
    async cancelTask(taskId, bus) {
      publisher(bus, taskId, open.get(taskId)).status('canceled');
    },
  };
}
