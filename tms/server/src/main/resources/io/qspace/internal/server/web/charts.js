// Line charts of a history: points with a time, a depth, and the rates arrived, left and retried.

import { h, svg } from './dom.js';
import { clock, number, rate } from './format.js';

const SHORTEST_SPAN = 60_000;

/** A longer gap between points is a time in which the space was not served. */
const LONGEST_STEP = 15_000;

const LABELS = { arrived: 'In', left: 'Out', retried: 'Retries', depth: 'Messages' };

export const latest = (points, series) => points.at(-1)?.[series] ?? 0;

export const rateChart = points => chart('Messages per second', points, ['arrived', 'left', 'retried'], rate);

export const depthChart = points => chart('Depth', points, ['depth'], number);

export function sparkline(points) {
  const series = ['arrived', 'left'];
  return plot('spark', points, series, ceiling(points, series));
}

function chart(title, points, series, format) {
  const top = ceiling(points, series);
  const [from, to] = spanOf(points);
  const legend = series.map(name => h(`span.legend.${name}`, LABELS[name], h('b', format(latest(points, name)))));
  return h('section.card',
    h('header', h('h2', title), h('div.actions', legend)),
    h('div.chart', { role: 'img', 'aria-label': `${title}, from ${clock(from)} to ${clock(to)}` },
      h('div.scale', [top, top / 2, 0].map(value => h('span', number(value)))),
      plot('plot', points, series, top),
      h('div.times', [from, (from + to) / 2, to].map(time => h('span', clock(time))))));
}

function plot(kind, points, series, top) {
  const [from, to] = spanOf(points);
  const x = point => ((100 * (point.time - from)) / (to - from)).toFixed(2);
  const runs = unbroken(points);
  const paths = series.filter((name, index) => index === 0 || points.some(point => point[name] > 0)).map(name => {
    const line = run => run.map(point => `${x(point)},${(100 - (100 * point[name]) / top).toFixed(2)}`).join(' ');
    return svg(`g.${name}`,
      svg('path.area', { d: runs.map(run => `M${x(run[0])},100 ${line(run)} V100Z`).join('') }),
      svg('path.line', { d: runs.map(run => `M${line(run)}`).join('') }));
  });
  return svg(`svg.${kind}`, { viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': 'true' },
    kind === 'plot' && svg('path.grid', { d: 'M0,0H100M0,50H100M0,100H100' }),
    paths);
}

function unbroken(points) {
  const runs = [];
  points.forEach((point, index) => {
    if (index === 0 || point.time - points[index - 1].time > LONGEST_STEP) runs.push([]);
    runs.at(-1).push(point);
  });
  return runs;
}

function spanOf(points) {
  const to = points.at(-1)?.time ?? Date.now();
  return [Math.min(points[0]?.time ?? to, to - SHORTEST_SPAN), to];
}

/** Returns a round number, whose half is whole, at or above every value. */
function ceiling(points, series) {
  const most = Math.max(2, ...points.flatMap(point => series.map(name => point[name])));
  const unit = 10 ** Math.floor(Math.log10(most));
  return [2, 3, 4, 6, 8, 10].map(factor => factor * unit).find(top => top >= most && top % 2 === 0);
}
