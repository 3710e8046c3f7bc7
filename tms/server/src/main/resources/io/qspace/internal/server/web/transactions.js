// The XA branches, and settling one without its coordinator.

import { watch } from './api.js';
import { propose } from './changes.js';
import { h } from './dom.js';
import { age, number, words } from './format.js';
import { button, card, empty, heading, note, pill, queueLink, shown, table } from './parts.js';

const isPrepared = branch => branch.state === 'PREPARED';
const isHeuristic = branch => branch.state.startsWith('FORCED');
const isOpen = branch => !isPrepared(branch) && !isHeuristic(branch);

export const transactionsPage = space => [
  heading('Transactions', 'A prepared branch holds its messages until its coordinator decides, however long that takes.'),
  shown(watch('branches'), ({ branches }) => [
    section('In doubt', branches.filter(isPrepared), space) || card('In doubt', null, empty('No branch is in doubt.')),
    section('Settled by an operator', branches.filter(isHeuristic), space),
    section('Under way', branches.filter(isOpen), space),
  ]),
];

const section = (title, branches, space) =>
  branches.length > 0 &&
  card(title, null, table(
    ['Branch', 'State', '#For', 'Owner', 'Work', ''],
    branches.sort((a, b) => a.since - b.since).map(branch => row(branch, space))));

const row = (branch, space) =>
  h('tr', { 'data-key': branch.branch },
    h('td.mono.xid', branch.branch),
    h('td', pill(isOpen(branch) ? 'quiet' : 'warn', words(branch.state)), branch.inherited && h('small', 'Waits for an operator')),
    h('td.number', age(space.time - branch.since)),
    h('td', branch.owner),
    h('td', branch.contents.map(work => h('div', queueLink(work.queue), ' ', effectOf(work)))),
    h('td', h('div.actions',
      isPrepared(branch) && [settle(branch, 'commit', 'Commit', 'Committed'), settle(branch, 'rollback', 'Roll back', 'Rolled back')],
      isHeuristic(branch) && forget(branch))));

const effectOf = ({ enqueues, dequeues }) =>
  [enqueues && `adds ${number(enqueues)}`, dequeues && `takes ${number(dequeues)}`].filter(Boolean).join(', ');

const settle = ({ branch, contents }, name, verb, past) =>
  button(verb, () => propose({
    name,
    values: { branch },
    question: `${verb} this branch without its coordinator?`,
    detail: [
      h('pre', [branch, ...contents.map(work => `${work.queue}: ${effectOf(work)}`)].join('\n')),
      note('warn', 'First find out what the other resources of the transaction did. A different outcome here loses or doubles work, and cannot be undone.'),
    ],
    verb,
    grave: true,
    done: () => `${past} the branch. It stays listed until it is forgotten.`,
  }));

const forget = ({ branch }) =>
  button('Forget', () => propose({
    name: 'forget',
    values: { branch },
    question: 'Forget this branch?',
    detail: [h('pre', branch), h('p', 'If its coordinator comes back, it will not learn what was decided.')],
    verb: 'Forget',
    grave: true,
    done: () => 'Forgot the branch.',
  }));
