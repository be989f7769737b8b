// Brings part of the page up to date in place, leaving alone what its reader is doing.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

// A tick or typed words must stay with their own option or field, wherever that has moved to.
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const purpose = node.matches("form") ? node.dataset.do : node.matches(".choice") && node.firstElementChild.value;
  return [node.nodeName, purpose, ...["id", "type", "name"].map((name) => node.getAttribute(name))].join();
}

// Gives the node that now stands for `fresh`. An element can't change its tag, as from a plain row to a form.
export function morph(old, fresh) {
  if (old.nodeName !== fresh.nodeName) {
    old.replaceWith(fresh);
    return fresh;
  }
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!old.isEqualNode(fresh)) morphElement(old, fresh);
  return old;
}

function morphElement(old, fresh) {
  const before = control(old);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
  const spare = [...old.childNodes].map((child) => [identity(child), child]);
  const wanted = [...fresh.childNodes].map((child) => {
    const sought = identity(child);
    const at = spare.findIndex(([candidate]) => candidate === sought);
    if (at < 0) return child;
    const [[, kept]] = spare.splice(at, 1);
    return morph(kept, child);
  });
  spare.forEach(([, child]) => child.remove());
  arrange(old, wanted);
  if (before) settle(old, before);
}

function control(element) {
  if (!element.matches("input, textarea, select")) return null;
  const typing = element === document.activeElement && !element.matches("select, [type=checkbox], [type=radio]");
  return { given: given(element), value: element.value, typed: typing && element.value !== given(element) };
}

function given(element) {
  if (element.matches("select")) return element.querySelector("[selected]")?.value ?? element.options[0]?.value;
  return element.matches("[type=checkbox], [type=radio]") ? element.defaultChecked : element.defaultValue;
}

// A control follows the server only when the server's value has changed, and never while someone types in it.
function settle(element, before) {
  const now = given(element);
  if (typeof now === "boolean") {
    if (now !== before.given) element.checked = now;
    return;
  }
  const value = now === before.given || before.typed ? before.value : now;
  if (element.value !== value) element.value = value;
}

// Moving an element drops its focus, so the others are moved around the one that has it.
export function arrange(parent, children) {
  const fixed = children.findIndex((child) => child.parentNode === parent && child.contains(document.activeElement));
  let previous = null;
  children.forEach((child, at) => {
    const place = previous ? previous.nextSibling : parent.firstChild;
    if (child !== place && at !== fixed) parent.insertBefore(child, place);
    previous = child;
  });
}

// Scrolling goes by whole pixels. What is rounded away is made up next time, or the page would creep.
const owed = new WeakMap();

// Runs `change`, and scrolls so that what the reader was looking at stays where it was.
export function steadily(pane, change) {
  const top = pane.getBoundingClientRect().top;
  const inView = (element) => element.getBoundingClientRect().bottom > top + 8;
  const active = pane.contains(document.activeElement) && document.activeElement.matches("input, textarea, select");
  const anchors = [
    ...(active ? [document.activeElement] : []),
    ...pane.querySelectorAll(pane.scrollTop > 0 ? ":scope > div[id] > *" : ".prompt"),
  ].filter(inView);
  const places = anchors.slice(0, 4).map((element) => [element, element.getBoundingClientRect().top]);
  change();
  const [anchor, was] = places.find(([element]) => element.isConnected) ?? [];
  if (!anchor || !pane.offsetParent) return;
  const wanted = pane.scrollTop + anchor.getBoundingClientRect().top - was + (owed.get(pane) ?? 0);
  pane.scrollTop = Math.round(wanted);
  owed.set(pane, wanted - Math.round(wanted));
}
