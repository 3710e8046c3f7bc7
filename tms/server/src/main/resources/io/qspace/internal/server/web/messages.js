// Browsing a queue. The list holds still until it is asked for again.

import { ONCE, redraw, refresh, watch } from './api.js';
import { h } from './dom.js';
import { explanation } from './explanation.js';
import { bytes, count, moment, number } from './format.js';
import { button, card, empty, shown, table } from './parts.js';

const PREVIEW_LENGTH = 200;
const SEARCHES = { correlationId: 'Correlation id', messageId: 'Message id', selector: 'Selector' };

let view = {};

/** Has the next look at a queue start from this search. */
export function search(queue, by, text) {
  view = { queue, by, text, skip: 0 };
}

export function messagesCard(queue) {
  if (view.queue !== queue.name) search(queue.name, 'correlationId', '');
  const answer = watch('messages', { queue: queue.name, [view.by]: view.text, skip: view.skip }, ONCE);
  return card('Messages', searchForm(), shown(answer, page => [list(page), pager(page)]));
}

function searchForm() {
  const onsubmit = event => {
    event.preventDefault();
    const fields = new FormData(event.target);
    search(view.queue, fields.get('by'), fields.get('text').trim());
    refresh();
  };
  return h('form.actions', { onsubmit },
    h('select', { name: 'by', 'aria-label': 'Search by' },
      Object.entries(SEARCHES).map(([value, label]) => h('option', { value, selected: value === view.by }, label))),
    h('input.wide', { type: 'search', name: 'text', value: view.text, 'aria-label': 'Search for' }),
    h('button.plain', 'Browse'));
}

function list({ messages }) {
  if (!messages.length) return empty(view.text ? 'No available message matches.' : 'No message is available.');
  return table(
    ['Enqueued', 'Correlation id', '#Priority', '#Failed', '#Size', 'Body'],
    messages.flatMap(message => [row(message), message.id === view.opened && details(message)]));
}

function pager({ messages, more, pageSize }) {
  const turn = pages => () => ((view.skip += pages * pageSize), redraw());
  const range = messages.length ? `${number(view.skip + 1)} to ${number(view.skip + messages.length)}. ` : '';
  return h('footer',
    h('small', `${range}Messages that are held, delayed or awaiting a retry are not listed.`),
    h('div.actions', view.skip > 0 && button('Previous', turn(-1)), more && button('Next', turn(1))));
}

function row(message) {
  const opened = message.id === view.opened;
  const onclick = () => ((view.opened = opened ? undefined : message.id), redraw());
  return h('tr.opens', { 'data-key': message.id, onclick },
    h('td', h('button.disclose', { type: 'button', 'aria-expanded': String(opened) }, moment(message.enqueuedAt))),
    h('td.mono.clipped', message.correlationId),
    h('td.number', message.priority),
    h('td.number', message.failure?.deliveryCount ?? message.deliveryCount - 1),
    h('td.number', bytes(message.size)),
    h('td.mono.clipped.rest', message.text?.slice(0, PREVIEW_LENGTH) ?? h('i', message.base64 ? 'binary' : 'none')));
}

function details(message) {
  const { text, base64, size, cut, properties, propertyTypes, failure, ...headers } = message;
  return h('tr.details', h('td', { colspan: 6 },
    h('div.pair',
      h('div', fields('Headers', headers), fields('Properties', properties), fields('Failure', failure ?? {})),
      h('div',
        h('h3', base64 ? 'Body, in Base64' : 'Body'),
        h('pre', text ?? base64 ?? ''),
        cut && h('small', `The start of ${count(size, 'byte')}; qspace browse gives it whole.`),
        h('h3', 'Why it waits'),
        explanation({ queue: message.queue, message: message.id })))));
}

const fields = (title, values) =>
  Object.keys(values).length > 0 && [
    h('h3', title),
    h('dl', Object.entries(values).map(([name, value]) => [h('dt', name), h('dd', String(value))])),
  ];
