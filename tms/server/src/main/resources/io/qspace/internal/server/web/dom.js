// Builds and updates the page. A string only ever becomes a text node, so nothing that users wrote is read as markup.

const HANDLERS = ['onclick', 'oninput', 'onchange', 'onsubmit'];

/** Makes an element: `h('td.number', { title }, child, ...)`. Children that are false, null or undefined are left out. */
export const h = (selector, ...rest) => build('http://www.w3.org/1999/xhtml', selector, rest);

export const svg = (selector, ...rest) => build('http://www.w3.org/2000/svg', selector, rest);

/** Makes a parent's children like these. It keeps the nodes that it can, and with them focus, selection and typing. */
export function patch(parent, wanted) {
  wanted.forEach((node, index) => {
    const present = parent.childNodes[index];
    if (!present) {
      parent.append(node);
    } else if (present.nodeName !== node.nodeName || present.dataset?.key !== node.dataset?.key) {
      present.replaceWith(node);
    } else if (node instanceof Text) {
      if (present.data !== node.data) present.data = node.data;
    } else {
      update(present, node);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(present, node) {
  for (const name of present.getAttributeNames()) {
    if (!node.hasAttribute(name)) present.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (present.getAttribute(name) !== value) present.setAttribute(name, value);
  }
  for (const name of HANDLERS) present[name] = node[name];
  patch(present, [...node.childNodes]);
}

function build(namespace, selector, rest) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElementNS(namespace, tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.setAttribute('class', classes.join(' '));
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (isPresent(value)) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...rest.flat(Infinity).filter(isPresent));
  return element;
}

const isPresent = value => value !== false && value !== null && value !== undefined;
