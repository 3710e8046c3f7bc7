// Chooses the page by the address, and draws it again whenever there is something new.

import { dropUnwatched, onAnswer, signOut, watch } from './api.js';
import { dismiss } from './changes.js';
import { h, patch } from './dom.js';
import { errorsPage } from './errors.js';
import { diskPage } from './explanation.js';
import { findPage } from './find.js';
import { clock, number } from './format.js';
import { faultsIn, networkPage } from './network.js';
import { button, note } from './parts.js';
import { queuePage } from './queue.js';
import { parkedIn, queuesPage } from './queues.js';
import { signInPage } from './signin.js';
import { transactionsPage } from './transactions.js';

const STEP_MILLIS = 2000;
const LATE_MILLIS = 10_000;

/** A branch that is prepared for less than this is just committing. */
const DOUBT_MILLIS = 5000;

const PAGES = [
  { path: 'queues', title: 'Queues', show: (space, name) => (name ? queuePage(space, name) : queuesPage(space)) },
  { path: 'errors', title: 'Errors', show: errorsPage, alerts: parkedIn },
  {
    path: 'transactions',
    title: 'Transactions',
    show: transactionsPage,
    alerts: ({ inDoubt }) => (inDoubt.oldest > DOUBT_MILLIS ? inDoubt.branches : 0),
  },
  { path: 'network', title: 'Network', show: networkPage, alerts: space => faultsIn(space.links) },
  { path: 'disk', title: 'Disk', show: diskPage },
  { path: 'find', title: 'Find', show: findPage },
];

function draw() {
  const { data, error, at } = watch('space');
  const space = data && { ...data, queues: data.queues.map(flattened), late: Date.now() - at > LATE_MILLIS };
  document.title = space ? `${space.name} · QSpace` : 'QSpace';
  patch(document.getElementById('app'), error?.status === 401 ? [signInPage()] : frame(space, error));
  dropUnwatched();
}

const flattened = ({ queue: { measures, ...settings }, history }) => ({ ...measures, ...settings, history });

function frame(space, error) {
  const [, path, argument = ''] = location.hash.split('/');
  const page = PAGES.find(each => each.path === path) ?? PAGES[0];
  return [
    h('header.bar',
      h('a.brand', { href: '#/' }, h('img', { src: 'logo.svg', alt: '' }), 'QSpace'),
      h('span.space', space?.name),
      h('nav', PAGES.map(each => tab(each, each === page, space))),
      space && h(space.late ? 'span.live.late' : 'span.live', `${space.late ? 'As of' : 'Live'} ${clock(space.time)}`),
      space?.user && h('span.user', space.user),
      (space?.user || error?.status === 403) && button('Sign out', signOut)),
    h('main', { 'data-key': location.hash },
      error && note('bad', error.message),
      space && page.show(space, decoded(argument))),
  ];
}

function tab(page, current, space) {
  const alerts = space && page.alerts?.(space);
  return h('a', { href: `#/${page.path}`, 'aria-current': current && 'page' },
    page.title,
    alerts > 0 && h('span.badge', number(alerts)));
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

onAnswer(draw);
addEventListener('hashchange', dismiss);
addEventListener('hashchange', draw);
document.addEventListener('visibilitychange', draw);
setInterval(() => document.hidden || draw(), STEP_MILLIS);
draw();
