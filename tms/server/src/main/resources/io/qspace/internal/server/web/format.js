// Numbers, times and names as people read them.

export const number = value => Math.round(value).toLocaleString('en');

export const count = (value, one, many = `${one}s`) => `${number(value)} ${value === 1 ? one : many}`;

export const rate = value => (value > 0 && value < 10 ? value.toFixed(1) : number(value));

export function age(millis) {
  if (millis > 0 && millis < 1000) return `${millis} ms`;
  const seconds = Math.max(0, Math.floor(millis / 1000));
  const [minutes, hours, days] = [60, 3600, 86400].map(unit => Math.floor(seconds / unit));
  if (days) return `${days} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return minutes ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}

export function bytes(value) {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, value)) / 10));
  return `${power ? rate(value / 1024 ** power) : value} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

export const clock = time => new Date(time).toLocaleTimeString('en-GB');

/** Sweden writes dates as ISO 8601 does. */
export const moment = time => new Date(time).toLocaleString('sv');

/** Turns NO_CONSUMER into No consumer. */
export const words = constant => constant[0] + constant.slice(1).toLowerCase().replaceAll('_', ' ');
