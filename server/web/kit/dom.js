// Builds and updates elements. A string is only ever a text node, so users' text stays text.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute */
/** @typedef {Record<string, Attribute>} Attributes */

/** @type {WeakMap<Node, string[]>} The names of each element's handlers, such as `onclick`. */
const handlerNames = new WeakMap();

/**
 * An HTML element. A function is a handler (`onclick`), and `--name` is a CSS property.
 * False and null leave an attribute out, except that `aria-*` spells its booleans.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * An SVG element, as in `h`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Makes `parent` hold `children`, keeping the elements that are already there where it can, so
 * that focus, scrolling, typed text, open details and a click in progress all survive.
 * `data-key` tells apart siblings of one tag. Handlers find their element in the event.
 * @param {Element} parent
 * @param {...Child} children
 */
export function update(parent, ...children) {
  reconcile(parent, nodesOf(children));
}

/**
 * A handler that ignores the second click of a double click, which may land on another button.
 * @param {() => unknown} action
 * @returns {(event: MouseEvent) => void}
 */
export function singleClick(action) {
  return (event) => {
    if (event.detail <= 1) action();
  };
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  const handlers = [];
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") {
      Reflect.set(element, name, value);
      handlers.push(name);
    } else if (name.startsWith("--")) {
      element.style.setProperty(name, String(value));
    } else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else if (value) {
      element.setAttribute(name, "");
    }
  }
  if (handlers.length > 0) handlerNames.set(element, handlers);
  for (const node of nodesOf(children)) element.append(node);
  return element;
}

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
function nodesOf(children) {
  return children
    .flat(3)
    .filter((child) => child !== false && child !== null && child !== undefined && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0] ?? ""}`;
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function reconcile(parent, wanted) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (wanted.includes(node)) continue;
    const alike = spare.get(identity(node)) ?? [];
    alike.push(node);
    spare.set(identity(node), alike);
  }
  const placed = wanted.map((node) => {
    const old = node.parentNode === parent ? undefined : spare.get(identity(node))?.shift();
    if (old) copyInto(old, node);
    return old ?? node;
  });
  for (const node of [...spare.values()].flat()) parent.removeChild(node);
  placed.forEach((node, index) => {
    const present = parent.childNodes[index] ?? null;
    if (present !== node) parent.insertBefore(node, present);
  });
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function copyInto(old, fresh) {
  if (!isStyled(old) || !isStyled(fresh)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "open" || old.getAttribute(name) === value) continue;
    // The content security policy forbids setting `style` as an attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  const handlers = handlerNames.get(fresh) ?? [];
  for (const name of [...(handlerNames.get(old) ?? []), ...handlers]) {
    Reflect.set(old, name, Reflect.get(fresh, name));
  }
  handlerNames.set(old, handlers);
  reconcile(old, [...fresh.childNodes]);
}

/** @param {Node} node */
function isStyled(node) {
  return node instanceof HTMLElement || node instanceof SVGElement;
}
