// The form for a space's user name and password.

import { redraw, signIn } from './api.js';
import { h } from './dom.js';
import { note } from './parts.js';

let refusal;
let busy = false;

export const signInPage = () =>
  h('form.card.signin', { onsubmit },
    h('h1', h('img', { src: 'logo.svg', alt: '' }), 'QSpace'),
    h('p', 'Sign in as one of the space’s users.'),
    h('label', 'User', h('input', { name: 'user', autocomplete: 'username', autocapitalize: 'none', required: true, autofocus: true })),
    h('label', 'Password', h('input', { name: 'password', type: 'password', autocomplete: 'current-password', required: true })),
    h('button.primary', { disabled: busy }, 'Sign in'),
    refusal && note('bad', refusal));

async function onsubmit(event) {
  event.preventDefault();
  const fields = new FormData(event.target);
  [busy, refusal] = [true, undefined];
  redraw();
  await signIn(fields.get('user'), fields.get('password')).catch(error => (refusal = error.message));
  busy = false;
  redraw();
}
