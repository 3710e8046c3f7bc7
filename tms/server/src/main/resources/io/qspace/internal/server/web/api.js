// Talks to the server, and keeps the answers that the page is showing.

export const LIVE = 1500;
export const SLOW = 9000;
export const ONCE = Infinity;

const TOKEN = 'qspace-token';
const PATIENCE = 60_000;

const answers = new Map();
let listener = () => {};

export function onAnswer(action) {
  listener = action;
}

/**
 * Returns the latest `{ data, error }` for a question, both missing at first. It asks again if that is older than
 * `maxAge`, and the listener hears of the answer.
 */
export function watch(name, values = {}, maxAge = LIVE) {
  const path = `${name}?${new URLSearchParams(values)}`;
  if (!answers.has(path)) answers.set(path, { outdated: true });
  const answer = answers.get(path);
  answer.watched = true;
  if (!answer.asking && (answer.outdated || Date.now() - answer.at > restFor(answer, maxAge))) {
    const asked = Date.now();
    Object.assign(answer, { asking: true, outdated: false });
    call(path)
      .then(data => ({ data, error: undefined }), error => ({ data: undefined, error }))
      .then(outcome => {
        Object.assign(answer, outcome, { asking: false, at: Date.now(), took: Date.now() - asked });
        listener();
      });
  }
  return answer;
}

/** A question that reads a deep queue is repeated so seldom that it takes a tenth of the space's time at most. */
const restFor = ({ error, took }, maxAge) => (maxAge === LIVE ? LIVE : Math.max(error ? LIVE : maxAge, 9 * took));

/** Drops the answers that nobody has watched since the last call. */
export function dropUnwatched() {
  for (const [path, answer] of answers) {
    if (!answer.watched) answers.delete(path);
    answer.watched = false;
  }
}

export function refresh() {
  answers.forEach(answer => (answer.outdated = true));
  listener();
}

export const redraw = () => listener();

export const post = (name, values = {}) => call(name, { method: 'POST', body: new URLSearchParams(values) });

export async function signIn(user, password) {
  sessionStorage.setItem(TOKEN, (await post('sign-in', { user, password })).token);
  startAfresh();
}

export async function signOut() {
  try {
    await post('sign-out');
  } finally {
    sessionStorage.removeItem(TOKEN);
    startAfresh();
  }
}

function startAfresh() {
  answers.clear();
  listener();
}

async function call(path, options) {
  const token = sessionStorage.getItem(TOKEN);
  const headers = { 'X-QSpace-Console': '1', ...(token && { Authorization: `Bearer ${token}` }) };
  const signal = options ? undefined : AbortSignal.timeout(PATIENCE);
  const response = await fetch(`api/${path}`, { ...options, headers, signal }).catch(() => {
    throw new Error(`The console's server does not answer${options ? '; look whether the change was made' : ''}`);
  });
  if (!response.ok) throw Object.assign(new Error((await response.text()).trim()), { status: response.status });
  return response.json();
}
