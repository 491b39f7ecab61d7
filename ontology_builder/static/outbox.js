// Sends the annotator's actions in order, and keeps each in the browser's storage until the server has answered.
// Every page loads this, so what is unsent goes out after a reload, a lost connection or a new login.

const user = document.body.dataset.user;
const PREFIX = `outbox ${user} `;
const TIMEOUT_MS = 20000;
const SLOW_MS = 2000;
const LONGEST_WAIT_MS = 8000;
const KEEPALIVE_BYTES = 30000; // a request that outlives its page must be small, or it is never sent
const banner = document.getElementById("outbox");

const queue = Object.keys(localStorage)
  .filter((key) => key.startsWith(PREFIX))
  .map((key) => JSON.parse(localStorage.getItem(key)))
  .sort((a, b) => a.order - b.order);
let sending = false;
let failures = 0;
let retry;
let asked = false;
let loggedOut = false;

// The review page replaces these, to have its hand filled by the same requests.
export const page = {
  query: () => `hand=${newToken()}`,
  answered() {},
  refused: (action, error) => show(`Not saved: ${action.summary}. ${error}`, { level: "error" }),
};

export const unsent = () => queue;

export function newToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function add(action) {
  action.order = Math.max(Date.now(), (queue.at(-1)?.order ?? 0) + 1);
  queue.push(action);
  localStorage.setItem(keyOf(action), JSON.stringify(action));
  if (failures) showUnsent();
  else setTimeout(send); // after the next card is on the screen
}

export function askForCards() {
  asked = true;
  if (!failures) send();
}

export function post(path, fields = {}) {
  // Read each time, because a new login changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  const body = new URLSearchParams({ ...fields, user });
  return fetch(path, {
    method: "POST",
    headers: { "X-CSRFToken": token },
    body,
    redirect: "manual",
    keepalive: String(body).length < KEEPALIVE_BYTES,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

const keyOf = (action) => `${PREFIX}${action.kind} ${action.token}`;

async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  try {
    while (queue.length || asked) await sendOne(queue[0]);
  } catch {
    asked = true;
    showUnsent();
    retry = setTimeout(send, Math.min(250 * 2 ** ++failures, LONGEST_WAIT_MS));
  } finally {
    sending = false;
  }
}

async function sendOne(action) {
  asked = false;
  const query = page.query(action);
  const slow = setTimeout(showUnsent, SLOW_MS);
  const response = await post(`/review/step/?${query}`, action).finally(() => clearTimeout(slow));
  loggedOut = response.type === "opaqueredirect" || response.status === 403;
  // Only the product's own answer settles an action. A proxy's error page is not JSON, and throws.
  if (response.status !== 200 && response.status !== 400) throw new Error(response.statusText);
  const answer = await response.json();
  failures = 0;
  banner.querySelector(".warning")?.remove();
  if (action) {
    localStorage.removeItem(keyOf(action));
    queue.shift();
    if (answer.error) page.refused(action, answer.error);
  }
  if (!answer.error) page.answered(answer, new URLSearchParams(query), action);
}

function showUnsent() {
  const count = queue.length ? `${queue.length} unsent, kept in this browser. ` : "";
  if (loggedOut) show(`${count}Your login has expired. `, { login: true });
  else show(`${count}The server is not answering. Trying again…`);
}

function show(text, { level = "warning", login = false } = {}) {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${level}`, textContent: text });
  if (login) {
    const href = `/login/?next=${encodeURIComponent(location.pathname + location.search)}`;
    notice.append(Object.assign(document.createElement("a"), { href, textContent: "Log in again" }));
  }
  if (banner.textContent !== notice.textContent) banner.replaceChildren(notice);
}

addEventListener("online", send);
addEventListener("focus", send);
addEventListener("DOMContentLoaded", send);
