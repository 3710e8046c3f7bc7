// The space's channels, clusters and replicas, each as a drawing.

import { h } from './dom.js';
import { fan } from './fan.js';
import { age, count, number, words } from './format.js';
import { card, empty, heading, note } from './parts.js';

const CHANNEL_TONES = { RUNNING: 'good', INACTIVE: 'quiet', RETRYING: 'bad' };
const MEMBER_TONES = { SILENT: 'bad', UNKNOWN: 'quiet' };
const SENDERS = ['SDR', 'SVR', 'CLUSSDR'];

const toneOf = state => CHANNEL_TONES[state] ?? 'warn';

const worstOf = tones => ['bad', 'warn', 'good', 'quiet'].find(tone => tones.includes(tone));

const sentence = (...parts) => parts.filter(Boolean).join(' · ');

export const faultsIn = ({ channels, replicas }) =>
  channels.filter(channel => channel.state === 'RETRYING').length +
  (replicas?.members.filter(member => member.role === 'SILENT').length ?? 0);

export function networkPage(space) {
  const { channels, cluster, replicas, withheld } = space.links;
  return [
    heading('Network', 'What this space sees of other spaces, and of its own replicas.'),
    withheld.map(refusal => note('warn', refusal)),
    card('Channels', null, channels.length ? channelsOf(space) : empty('There are no message channels.')),
    cluster.length
      ? grouped(cluster, member => member.cluster).map(([name, members]) => card(`Cluster ${name}`, null, clusterOf(space, members)))
      : card('Clusters', null, empty('The space is in no cluster.')),
    card('Replicas', null, replicas ? replicasOf(replicas) : empty('The space is not replicated.')),
  ];
}

function channelsOf({ name, time, links: { channels } }) {
  const spokes = grouped(channels, channel => channel.peer || channel.address).map(([peer, ends]) => ({
    title: peer || 'Not yet connected',
    detail: ends[0].peer ? ends.find(end => SENDERS.includes(end.type))?.address ?? 'Calls this space' : 'Its name is not yet known',
    tone: worstOf(ends.map(end => toneOf(end.state))),
    lines: ends.map(end => channelLine(end, time)),
  }));
  return [
    fan('Channels', { title: name, detail: 'This space' }, spokes),
    channels.filter(end => end.lastError).map(end => note('bad', h('b', end.channel), ' ', end.lastError)),
  ];
}

const channelLine = ({ channel, type, state, progress, traffic }, now) => ({
  label: sentence(channel, words(state)),
  detail: sentence(
    `${number(traffic.messages)} ${SENDERS.includes(type) ? 'sent' : 'received'}`,
    progress.waiting && `${number(progress.waiting)} waiting${progress.oldest ? ` for ${age(now - progress.oldest)}` : ''}`,
    progress.inDoubt && `${number(progress.inDoubt)} in doubt`,
    traffic.nextAttempt && `next try in ${age(traffic.nextAttempt - now)}`),
  tone: toneOf(state),
  arrow: SENDERS.includes(type) ? 'out' : 'in',
});

function clusterOf(space, members) {
  const standing = member =>
    sentence(member.fullRepository ? 'Full repository' : 'Member', member.suspended && 'Suspended');
  const self = members.find(member => member.self);
  const spokes = grouped(members.filter(member => !member.self), member => member.space).map(([name, ways]) => ({
    title: name,
    detail: standing(ways[0]),
    tone: ways[0].suspended ? 'warn' : worstOf(ways.map(way => toneOf(way.state))),
    lines: ways.map(way => ({ label: sentence(way.channel, words(way.state)), detail: '', tone: toneOf(way.state), arrow: 'out' })),
  }));
  return fan('Cluster', { title: space.name, detail: self ? standing(self) : 'This space' }, spokes);
}

function replicasOf({ seenBy, term, committed, members }) {
  const self = members.find(member => member.id === seenBy);
  const spokes = members.filter(member => member !== self).map(({ id, address, role, lag, silence }) => {
    const tone = MEMBER_TONES[role] ?? 'good';
    const detail = sentence(
      lag !== undefined && (lag ? `${count(lag, 'entry', 'entries')} behind` : `Up to date at entry ${number(committed)}`),
      role === 'SILENT' && silence !== undefined && `last heard ${age(silence)} ago`);
    return { title: id, detail: address, tone, lines: [{ label: words(role), detail, tone, arrow: 'out' }] };
  });
  return fan('Replicas', { title: seenBy, detail: sentence(self && words(self.role), `Term ${number(term)}`) }, spokes);
}

function grouped(items, keyOf) {
  const groups = new Map();
  items.forEach(item => groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]));
  return [...groups];
}
