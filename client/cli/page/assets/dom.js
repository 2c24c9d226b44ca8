// The only ways in which the page writes to its document. None of them parses markup.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children A string becomes text.
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Leaves alone the children that are right already, so that a selection or the focus survives.
 * @param {HTMLElement} parent
 * @param {(Node | string)[]} children
 */
export function fill(parent, children) {
  children.forEach((child, i) => {
    const wanted = typeof child === "string" ? new Text(child) : child;
    const present = parent.childNodes[i];
    if (!present) parent.append(wanted);
    else if (!present.isEqualNode(wanted)) present.replaceWith(wanted);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}
