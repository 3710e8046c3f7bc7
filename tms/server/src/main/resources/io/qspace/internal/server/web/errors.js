// What is parked on the error queues, by origin and cause, and its replay.

import { SLOW, post, watch } from './api.js';
import { notify, propose } from './changes.js';
import { h } from './dom.js';
import { age, count, number, words } from './format.js';
import { search } from './messages.js';
import { button, card, empty, heading, pill, queueHref, queueLink, shown, table } from './parts.js';

export function errorsPage(space) {
  const queues = space.queues.filter(queue => queue.role === 'ERROR' && queue.depth);
  return [
    heading('Errors', 'Messages whose retries are used up, or that could not be delivered. Mend the cause, then replay them.'),
    queues.length
      ? queues.map(({ name }) =>
          card(queueLink(name), null, shown(watch('failures', { queue: name }, SLOW), found => groups(space, name, found))))
      : h('section.card', empty('Nothing is parked.')),
  ];
}

const groups = (space, queue, found) => [
  found.groups.length > 0 &&
    table(['Origin', 'Cause', '#Messages', '#Oldest', ''], found.groups.map(({ group, selector }) => row(space, queue, { ...group, selector }))),
  found.others > 0 && empty(`${count(found.others, 'message')} with no record of a failure.`),
];

const row = (space, queue, group) =>
  h('tr', { 'data-key': group.selector },
    h('td', queueLink(group.origin)),
    h('td.rest', pill('quiet', words(group.kind)), h('p.mono.cause', group.cause)),
    h('td.number.strong', number(group.messages)),
    h('td.number', age(space.time - group.oldest)),
    h('td', h('div.actions',
      h('a.button', { href: queueHref(queue), onclick: () => search(queue, 'selector', group.selector) }, 'Browse'),
      button('Replay', () => replay(queue, group), 'primary'))));

/** A dry run finds the number to ask about, and any refusal. */
async function replay(queue, { origin, selector, cause }) {
  const values = { queue, origin, selector };
  try {
    const { messages } = await post('try-replay', values);
    propose({
      name: 'replay',
      values,
      question: `Replay ${count(messages, 'message')} to ${origin}?`,
      detail: [h('p', `They leave ${queue} and are delivered afresh. Their last failure was like this:`), h('pre', cause)],
      verb: 'Replay',
      done: edited => `Replayed ${count(edited.messages, 'message')} to ${origin}.`,
    });
  } catch (error) {
    notify('bad', error.message);
  }
}
