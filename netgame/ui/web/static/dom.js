// Building elements. Text only ever becomes text nodes, so no name or message can be markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** `el("p.note", {title: "x"}, ...children)`. Null and false attributes and children are left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (tag === "button") element.type = "button";
  return fill(element, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/** Each choice is `[label, value]`, or a name or number that is both. */
export function options(choices, chosen) {
  return choices.map((choice) => {
    const [label, value] = Array.isArray(choice) ? choice : [choice, choice];
    return el("option", { value, selected: value === chosen }, label);
  });
}

export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, use(name));
}

export function use(name, attributes = {}) {
  return svg("use", { href: `#art-${name}`, ...attributes });
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...kept(children));
  return element;
}

const kept = (children) => children.flat(2).filter(Boolean);

/** Replace an element's children. The focus moves to the new one with the same `data-key`. */
export function refill(element, ...children) {
  keepingFocus(element, () => element.replaceChildren(...kept(children)));
}

/** The same, but children that have not changed stay, or a click that is under way would be lost. */
export function update(element, ...children) {
  const [stale, fresh] = [[...element.childNodes], kept(children)];
  keepingFocus(element, () => {
    for (const [n, child] of fresh.entries()) {
      if (!stale[n]) element.append(child);
      else if (!stale[n].isEqualNode(child)) stale[n].replaceWith(child);
    }
    for (const child of stale.slice(fresh.length)) child.remove();
  });
}

/** The same, all the way down through `div`s. Styling a card anew costs far more than making it. */
export function mend(element, ...children) {
  keepingFocus(element, () => mendChildren(element, kept(children)));
}

function mendChildren(element, fresh) {
  const stale = [...element.childNodes];
  for (const [n, child] of fresh.entries()) {
    const old = stale[n];
    if (!old) element.append(child);
    else if (
      old.tagName === "DIV" &&
      child.tagName === "DIV" &&
      old.className === child.className
    ) {
      for (const name of new Set([...old.getAttributeNames(), ...child.getAttributeNames()])) {
        const value = child.getAttribute(name);
        if (name === "style" || value === old.getAttribute(name)) continue;
        if (value === null) old.removeAttribute(name);
        else old.setAttribute(name, value);
      }
      mendChildren(old, [...child.childNodes]);
    } else if (!old.isEqualNode(child)) old.replaceWith(child);
  }
  for (const child of stale.slice(fresh.length)) child.remove();
}

function keepingFocus(element, change) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  change();
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Leaves the same words alone, or a screen reader would say them again. */
export function say(element, ...children) {
  const fresh = el("span", {}, ...children);
  if (fresh.textContent !== element.textContent) element.replaceChildren(...fresh.childNodes);
}
