// One WebSocket keeps the page up to date. After any break it starts over, and the server sends a fresh view.
import { arrange, morph, parse, steadily } from "./morph.js";

const NO_SEAT = 4001;
// In characters, each of which may take three bytes.
const MAX_MESSAGE = 1300;
const hurried = new Map();
const query = new URLSearchParams(location.search);
const looking = { character: query.get("character") ?? "", sheet: query.get("sheet") ?? "" };
const offline = document.getElementById("offline");
let has = document.body.dataset.has;
let socket, silence, retry, connected;
let failures = 0;

export function look(changes) {
  Object.assign(looking, changes);
  const kept = Object.entries(looking).filter(([name, value]) => value && ["character", "sheet"].includes(name));
  history.replaceState(null, "", kept.length ? `?${new URLSearchParams(kept)}` : location.pathname);
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(looking));
}

// The quick way for a command. It gives nothing if the command has not been saved, or may not have been.
export function hurry(command, key) {
  const message = JSON.stringify({ command, key });
  if (socket?.readyState !== WebSocket.OPEN || !offline.hidden || message.length > MAX_MESSAGE) return null;
  socket.send(message);
  return new Promise((answer) => {
    hurried.set(key, answer);
    setTimeout(answer, 1500, 0);
  }).then((root) => (hurried.delete(key), root ? { root } : null));
}

export function connect() {
  clearTimeout(retry);
  drop();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/live?has=${has}`);
  expectWord();
  socket.onopen = () => {
    connected = performance.now();
    socket.send(JSON.stringify(looking));
    socket.send("ping");
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = null;
    offline.hidden = true;
    // A server that answers and then hangs up must not be called four times a second.
    if (performance.now() - connected > 2000) failures = 0;
    if (data === "pong") return;
    const page = JSON.parse(data);
    if (page.title) update(page);
    for (const [key, root] of Object.entries(page.done ?? {})) hurried.get(key)?.(root);
  };
  socket.onclose = ({ code }) => (code === NO_SEAT ? location.reload() : lost());
}

function drop() {
  clearTimeout(silence);
  silence = null;
  hurried.forEach((answer) => answer(0));
  if (!socket) return;
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  socket = null;
}

function lost() {
  drop();
  offline.hidden = false;
  clearTimeout(retry);
  retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 3000));
}

// A socket that a sleeping phone left behind looks open, and says nothing.
function expectWord() {
  silence ??= setTimeout(lost, 4000);
}

export function check() {
  if (!socket) connect();
  else if (socket.readyState === WebSocket.OPEN) {
    socket.send("ping");
    expectWord();
  }
}

setInterval(check, 8000);
addEventListener("online", connect);
addEventListener("offline", lost);
document.addEventListener("visibilitychange", () => document.hidden || check());

const sayings = (element) => [...(element?.querySelectorAll("[data-say]") ?? [])].map((line) => line.dataset.say);

function update({ title, regions }) {
  has = "";
  document.title = title;
  const news = [];
  let newCards = false;
  for (const [name, { order, html, gone = [], past = {} }] of Object.entries(regions)) {
    const region = document.getElementById(name);
    const pane = region.closest(".pane") ?? region;
    steadily(pane, () => {
      const present = new Map([...region.children].map((child) => [child.id, child]));
      const newest = Math.max(0, ...[...present.keys()].map(rootOf));
      const staying = [...present.keys()].filter((id) => !gone.includes(id) && !present.get(id).lingers);
      const children = (order ?? [...Object.keys(html).filter((id) => !present.has(id)), ...staying]).map((id) => {
        const old = present.get(id);
        present.delete(id);
        if (old) old.lingers = false;
        if (!(id in html)) return old;
        const fresh = parse(html[id]);
        const said = sayings(old);
        if (old || rootOf(id) > newest) news.push(...sayings(fresh).filter((words) => !said.includes(words)));
        if (!old && rootOf(id) > newest) newCards = true;
        return old ? morph(old, fresh) : fresh;
      });
      // Old cards drop off the end of the log, but not from under someone who has scrolled back to them.
      const reading = name === "log" && pane.scrollTop > 0;
      const kept = [...present.values()].filter((card) => reading && !card.querySelector(".prompt, .elsewhere:not(.on-a-miss), .offer"));
      present.forEach((child) => kept.includes(child) || child.remove());
      for (const card of kept) {
        card.lingers = true;
        if (card.id in past) morph(card, parse(past[card.id]));
        // Not simply last, since an older card stays in the log for as long as it waits for someone.
        children.splice(children.findLastIndex(({ id }) => rootOf(id) > rootOf(card.id)) + 1, 0, card);
      }
      arrange(region, children);
    });
  }
  if (news.length) document.getElementById("announcer").textContent = news.slice(0, 14).join(". ");
  dispatchEvent(new CustomEvent("updated", { detail: { newCards } }));
}

const rootOf = (id) => Number(id.match(/^card-(\d+)$/)?.[1] ?? 0);
