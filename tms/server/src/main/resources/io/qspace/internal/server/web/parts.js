// The pieces that every page is made of. A tone is one of good, warn, bad and quiet.

import { h } from './dom.js';

export const pill = (tone, text) => h(`span.pill.${tone}`, text);

export const note = (tone, ...content) => h(`p.note.${tone}`, ...content);

export const empty = text => h('p.empty', text);

export const button = (label, onclick, kind = 'plain') => h(`button.${kind}`, { type: 'button', onclick }, label);

export const heading = (title, subtitle, ...actions) =>
  h('div.heading', h('div', h('h1', title), subtitle && h('p', subtitle)), h('div.actions', actions));

export const card = (title, tools, ...content) =>
  h('section.card', h('header', h('h2', title), h('div.actions', tools)), ...content);

export const tile = (label, value, detail, tone = 'plain') =>
  h(`div.tile.${tone}`, h('span', label), h('strong', value), h('small', detail));

/** A column whose title starts with # is of numbers. */
export const table = (titles, rows) =>
  h('div.scroll', h('table',
    h('thead', h('tr', titles.map(title => (title.startsWith('#') ? h('th.number', title.slice(1)) : h('th', title))))),
    h('tbody', rows)));

export const queueHref = name => `#/queues/${encodeURIComponent(name)}`;

export const queueLink = name => h('a.name', { href: queueHref(name) }, name);

/** Shows an answer of `watch`, or why there is none. */
export const shown = ({ data, error }, show) =>
  data ? show(data) : error ? note('bad', error.message) : empty('Loading…');
