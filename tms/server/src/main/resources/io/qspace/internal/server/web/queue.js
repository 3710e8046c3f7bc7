// One queue: why its messages wait, its charts, and the messages themselves.

import { watch } from './api.js';
import { propose } from './changes.js';
import { depthChart, rateChart } from './charts.js';
import { h } from './dom.js';
import { explanation } from './explanation.js';
import { age, bytes, number } from './format.js';
import { messagesCard } from './messages.js';
import { button, card, heading, note, pill, tile } from './parts.js';
import { describe, stateOf } from './queues.js';

export function queuePage(space, name) {
  const queue = space.queues.find(each => each.name === name);
  if (!queue) return [heading(name), note('warn', 'There is no such local queue, or you may not display it.')];
  const history = watch('history', { queue: name }).data ?? [];
  return [
    heading([name, pill(...stateOf(queue))], describe(queue), queue.paused ? resume(name) : pause(name)),
    h('div.tiles',
      tile('Depth', number(queue.depth), queue.capacity === undefined ? 'no limit' : `of ${number(queue.capacity)}`),
      tile('Oldest', queue.oldest ? age(queue.oldest) : '–', 'since it became due'),
      tile('Consumers', number(queue.readers), 'sessions open for input'),
      tile('Retries', number(queue.flow.retried), `${number(queue.flow.parked)} parked since the start`),
      tile('Size', bytes(queue.bytes), 'as stored')),
    card('Why messages wait', null, explanation({ queue: name })),
    h('div.pair', rateChart(history), depthChart(history)),
    messagesCard(queue),
  ];
}

const pause = queue =>
  button('Pause consumers', () => propose({
    name: 'pause',
    values: { queue },
    question: `Pause the consumers of ${queue}?`,
    detail: h('p', 'They finish what they have, and get nothing more until you resume them. Senders go on.'),
    verb: 'Pause',
    done: () => `Paused the consumers of ${queue}.`,
  }));

const resume = queue =>
  button('Resume consumers', () => propose({
    name: 'resume',
    values: { queue },
    question: `Resume the consumers of ${queue}?`,
    detail: h('p', 'They get the waiting messages at once.'),
    verb: 'Resume',
    done: () => `Resumed the consumers of ${queue}.`,
  }), 'primary');
