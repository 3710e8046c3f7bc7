// The first page: the whole space at a glance, and a row for each queue.

import { redraw } from './api.js';
import { depthChart, latest, rateChart, sparkline } from './charts.js';
import { h } from './dom.js';
import { age, bytes, count, number, rate } from './format.js';
import { card, empty, heading, note, pill, queueLink, table, tile } from './parts.js';

const MOST_ROWS = 200;
const ROLES = { ERROR: 'Error queue', TRANSMISSION: 'Transmission queue' };

/** A queue that has lost no message for this long, while its oldest waited, is stalled. */
const STALL_MILLIS = 30_000;

let filter = '';
let showsSystem = false;

export const parkedIn = space => sum(space.queues.filter(queue => queue.role === 'ERROR'), 'depth');

export const describe = queue => queue.description || ROLES[queue.role];

/** Returns a tone and a word. It is a first guess from the figures; the queue's page asks the space itself. */
export function stateOf(queue) {
  const recent = queue.history.filter(point => point.time > queue.history.at(-1).time - STALL_MILLIS);
  const lately = series => recent.some(point => point[series] > 0);
  if (queue.paused) return ['warn', 'Paused'];
  if (queue.role === 'ERROR' && queue.depth) return ['bad', 'Parked messages'];
  if (queue.depth >= queue.capacity) return ['bad', 'Full'];
  if (queue.role === 'SYSTEM') return ['quiet', 'System'];
  if (!queue.allowsGets) return ['warn', 'Get inhibited'];
  if (!queue.takesPuts) return ['warn', 'Put inhibited'];
  if (lately('retried')) return ['warn', 'Retrying'];
  if (lately('left')) return ['good', 'Flowing'];
  if (!queue.depth) return ['quiet', 'Idle'];
  if (!queue.readers && queue.role !== 'TRANSMISSION') return ['warn', 'No consumer'];
  return queue.oldest > STALL_MILLIS ? ['warn', 'Stalled'] : ['quiet', 'Waiting'];
}

export function queuesPage(space) {
  return [
    heading('Queues'),
    space.deliveryPaused && note('bad', 'Delivery is paused since a restore. Check the space, then run qspace resume.'),
    tiles(space),
    h('div.pair', rateChart(space.history), depthChart(space.history)),
    card('Local queues', tools(), rows(space.queues.filter(isWanted).sort((a, b) => isBuiltIn(a) - isBuiltIn(b)))),
  ];
}

function tiles({ queues, inDoubt, disk }) {
  const working = queues.filter(queue => queue.role === 'APPLICATION' || queue.role === 'TRANSMISSION');
  const oldest = working.reduce((first, queue) => (queue.oldest > (first?.oldest ?? 0) ? queue : first), undefined);
  const parked = parkedIn({ queues });
  return h('div.tiles',
    tile('Waiting', number(sum(working, 'depth')), `on ${count(working.filter(queue => queue.depth).length, 'queue')}`),
    tile('Oldest', oldest ? age(oldest.oldest) : '–', oldest ? queueLink(oldest.name) : 'nothing is due'),
    tile('Parked', number(parked), h('a', { href: '#/errors' }, 'on error queues'), parked ? 'bad' : 'plain'),
    tile('In doubt', number(inDoubt.branches),
      h('a', { href: '#/transactions' }, inDoubt.branches ? `oldest for ${age(inDoubt.oldest)}` : 'prepared branches')),
    tile('Log on disk', bytes(disk.logBytes), h('a', { href: '#/disk' }, `${bytes(disk.freeBytes)} free`)));
}

function tools() {
  const onchange = event => ((showsSystem = event.target.checked), redraw());
  const oninput = event => ((filter = event.target.value), redraw());
  return [
    h('label.check', h('input', { type: 'checkbox', checked: showsSystem, onchange }), 'System queues'),
    h('input', { type: 'search', value: filter, placeholder: 'Filter by name', 'aria-label': 'Filter', oninput }),
  ];
}

const isBuiltIn = queue => queue.name.startsWith('SYSTEM.');

function isWanted(queue) {
  const dull = queue.role === 'SYSTEM' || (isBuiltIn(queue) && !queue.depth);
  return (showsSystem || !dull) && queue.name.toLowerCase().includes(filter.trim().toLowerCase());
}

function rows(queues) {
  if (!queues.length) return empty(filter ? 'No queue has such a name.' : 'There are no queues that you may display.');
  return [
    table(
      ['Queue', 'State', '#Depth', '#Oldest', '#Consumers', '#In/s', '#Out/s', 'Last 2 minutes'],
      queues.slice(0, MOST_ROWS).map(row)),
    queues.length > MOST_ROWS && empty(`${number(queues.length - MOST_ROWS)} more; filter by name to see them.`),
  ];
}

const row = queue =>
  h('tr', { 'data-key': queue.name },
    h('td', queueLink(queue.name), h('small', describe(queue))),
    h('td', pill(...stateOf(queue))),
    h('td.number.strong', number(queue.depth)),
    h('td.number', queue.oldest ? age(queue.oldest) : '–'),
    h('td.number', number(queue.readers)),
    h('td.number', rate(latest(queue.history, 'arrived'))),
    h('td.number', rate(latest(queue.history, 'left'))),
    h('td.drawn', sparkline(queue.history)));

const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);
