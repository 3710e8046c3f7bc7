// Where a message is, on whichever queue, by its id or correlation id.

import { SLOW, watch } from './api.js';
import { h } from './dom.js';
import { moment } from './format.js';
import { search } from './messages.js';
import { card, empty, heading, queueHref, shown, table } from './parts.js';

export const findPage = (space, id) => [
  heading('Find a message', 'On any queue that you may browse, or among the copies that queues keep.'),
  card(id ? 'Where it is' : 'Which message?', form(id),
    id && shown(watch('sightings', { id }, SLOW), sightings =>
      sightings.length
        ? table(['Queue', 'Enqueued', 'Standing'], sightings.map(row))
        : empty('No message has this id or correlation id, and no copy of one was kept.'))),
];

const form = id =>
  h('form.actions', { onsubmit },
    h('input.wide', { type: 'search', name: 'id', value: id, placeholder: 'Correlation id or message id', 'aria-label': 'Id' }),
    h('button.primary', 'Find'));

function onsubmit(event) {
  event.preventDefault();
  location.hash = `#/find/${encodeURIComponent(new FormData(event.target).get('id').trim())}`;
}

const row = ({ queue, id, enqueuedAt, text }) =>
  h('tr',
    h('td', h('a.name', { href: queueHref(queue), onclick: () => search(queue, 'messageId', id) }, queue)),
    h('td.number', moment(enqueuedAt)),
    h('td.rest', text, h('small.mono', id)));
