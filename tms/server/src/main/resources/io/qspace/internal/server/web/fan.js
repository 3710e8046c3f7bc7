// Draws one space or member, and a line to each of the others that it deals with.

import { svg } from './dom.js';

const WIDTH = 1100;
const BOX = { width: 220, height: 60 };
const ROW = 62;
const GAP = 14;
const BEND = { from: BOX.width + 50, to: BOX.width + 130 };
const FAR = WIDTH - BOX.width - 1;

/**
 * The hub and each spoke are `{ title, detail, tone }`. A spoke's `lines` are `{ label, detail, tone, arrow }`, where
 * the arrow is 'out', 'in' or missing.
 */
export function fan(name, hub, spokes) {
  let top = 0;
  const placed = spokes.map(spoke => {
    const place = { ...spoke, top, height: spoke.lines.length * ROW };
    top += place.height + GAP;
    return place;
  });
  const height = Math.max(top - GAP, ROW) + 2;
  const middle = height / 2;
  return svg('svg.fan', { viewBox: `0 0 ${WIDTH} ${height}`, role: 'group', 'aria-label': name },
    placed.map(spoke => spoke.lines.map((each, index) => line(each, middle, 1 + spoke.top + (index + 0.5) * ROW))),
    placed.map(spoke => box(spoke, FAR, 2 + spoke.top, spoke.height - 2)),
    box({ ...hub, tone: 'own' }, 1, middle - BOX.height / 2, BOX.height));
}

function line({ label, detail, tone, arrow }, from, to) {
  const middle = (BEND.from + BEND.to) / 2;
  const text = BEND.to + 30;
  return svg(`g.link.${tone}`,
    svg('title', `${label}. ${detail}`),
    svg('path.wire', { d: `M${BOX.width},${from} H${BEND.from} C${middle},${from} ${middle},${to} ${BEND.to},${to} H${FAR}` }),
    arrow === 'out' && svg('path.head', { d: `M${FAR},${to} l-12,-6 v12z` }),
    arrow === 'in' && svg('path.head', { d: `M${BEND.to + 2},${to} l12,-6 v12z` }),
    svg('text.label', { x: text, y: to - 9 }, clipped(label, 60)),
    svg('text.detail', { x: text, y: to + 18 }, clipped(detail, 72)));
}

const box = ({ title, detail, tone }, x, y, height) =>
  svg(`g.box.${tone}`,
    svg('title', `${title}. ${detail}`),
    svg('rect', { x, y, width: BOX.width, height, rx: 10 }),
    svg('text.label', { x: x + 16, y: y + height / 2 - 4 }, clipped(title, 22)),
    svg('text.detail', { x: x + 16, y: y + height / 2 + 15 }, clipped(detail, 30)));

const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);
