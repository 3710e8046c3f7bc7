// What qspace explain says, of a queue, a message or the space.

import { SLOW, watch } from './api.js';
import { h } from './dom.js';
import { clock, words } from './format.js';
import { card, heading, pill, shown } from './parts.js';

export function explanation(subject) {
  const answer = watch('explanation', subject, SLOW);
  return shown(answer, ({ summary, findings }) =>
    h('div.explanation', h('p', summary, ' ', h('small', `As of ${clock(answer.at)}`)), findings.map(finding)));
}

export const diskPage = () => [heading('Disk'), card('What holds the log', null, explanation({}))];

const finding = ({ cause, needsAttention, text, remedies }) =>
  h('div.finding',
    h('div', pill(needsAttention ? 'warn' : 'quiet', words(cause))),
    h('div', h('p', text), remedies.map(({ purpose, command }) => h('div.remedy', h('small', purpose), h('code', command)))));
