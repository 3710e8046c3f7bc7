// The one way in which the page changes a space: it asks, and only then sends the change as confirmed.

import { post, refresh } from './api.js';
import { h } from './dom.js';
import { button, note } from './parts.js';

/** `done` words the server's answer. A change is `grave` if it cannot be undone. */
export function propose({ name, values, question, detail, verb, grave = false, done }) {
  const problem = h('div', { role: 'alert' });
  const cancel = button('Cancel', () => dialog.close());
  const confirm = button(verb, make, grave ? 'grave' : 'primary');
  const dialog = h('dialog', { 'aria-label': question },
    h('h2', question),
    detail,
    h('p.hint', 'The audit trail will record this.'),
    problem,
    h('div.actions', cancel, confirm));

  async function make() {
    confirm.disabled = true;
    try {
      notify('good', done(await post(name, { ...values, confirmed: 'yes' })));
      dialog.close();
    } catch (error) {
      if (dialog.open) problem.replaceChildren(note('bad', error.message));
      else notify('bad', error.message);
      cancel.textContent = 'Close';
    }
    refresh();
  }

  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

/** The notice stays until it is dismissed, the next one comes, or the page changes. */
export function notify(tone, text) {
  document.getElementById('notices').replaceChildren(note(tone, h('span', text), button('Dismiss', dismiss)));
}

export const dismiss = () => document.getElementById('notices').replaceChildren();
