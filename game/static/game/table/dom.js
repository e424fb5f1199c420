/** Every part of the table is a function from state to elements; `patch` brings the page in line. */

/** @typedef {Node | string | number | null | undefined | false} Child */

const SVG_TAGS = new Set(["svg", "use", "circle", "rect", "text"]);

/**
 * Strings become text nodes, so nothing that a user wrote can turn into markup.
 * @param {string} tag
 * @param {Record<string, string | number | boolean | null>} attributes Null leaves one out.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes, ...children) {
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null) setAttribute(element, name, String(value));
  }
  element.append(...toNodes(children.flat()));
  return element;
}

/** @param {(string | false)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * @param {string} action What `actions.js` does when it is pressed.
 * @param {string} label
 * @param {string} [style]
 * @param {Record<string, string | number | boolean>} [attributes]
 */
export function button(action, label, style = "", attributes = {}) {
  return h("button", { class: `button ${style}`, "data-action": action, ...attributes }, label);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Changes only what differs, so that a tap under way, the focus and animations all survive.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  const unused = new Map([...parent.childNodes].map((node) => [node, identity(node)]));
  const wanted = toNodes(children).map((fresh) => {
    const wantedIdentity = identity(fresh);
    const old = [...unused.keys()].find((node) => unused.get(node) === wantedIdentity);
    if (!old) return fresh;
    unused.delete(old);
    patchNode(old, fresh);
    return old;
  });
  for (const node of unused.keys()) node.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node)
      parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * A control never turns into another one under the player's finger.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const keys = ["data-key", "data-move", "data-action"].map((name) => node.getAttribute(name));
  return [node.nodeName, node.classList[0], ...keys].join();
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
export function patchNode(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old instanceof Element && fresh instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) setAttribute(old, name, value);
    }
    patch(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
}

/**
 * The content security policy refuses a style attribute, but allows the same through the CSSOM.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  if (name === "style" && element instanceof HTMLElement) element.style.cssText = value;
  else element.setAttribute(name, value);
}

/** @param {Child[]} children */
function toNodes(children) {
  return children
    .filter((child) => child !== null && child !== undefined && child !== false)
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}
