// The review page. The next cards are already here, so a key never waits for the server.

import * as outbox from "./outbox.js";
import * as group from "./review-group.js";
import { claimOn, editClaim, giveReason, isOpen } from "./review-editor.js";

const KEYS = { a: "accept", r: "reject", s: "skip", u: "undo", f: "fix", n: "add", c: "comment", p: "pass", g: "guideline", "?": "guideline", m: "more" };
const GROUP_KEYS = { enter: "send", arrowdown: "next", arrowup: "previous" };
const DONE = { accept: "Accepted", reject: "Rejected", skip: "Skipped", pass: "Passed to an admin", fix: "Fixed", add: "Added" };
const UNDO_DEPTH = 50;
const TICK_MS = 15000;
const GLANCE_MS = 400; // a second Enter this soon was meant for the card before

const state = JSON.parse(document.getElementById("state").textContent);
const leaseMs = state.leaseSeconds * 1000;
const one = (selector) => document.querySelector(selector);
const table = one("#table");
const guideline = one("#guideline");

const isUnsent = (id) => outbox.unsent().some(({ triple, kind }) => triple === id && kind !== "add");
const idsOn = (card) => card.claims.map(({ id }) => id);
const isFresh = (card) => !idsOn(card).some(isUnsent);
const shares = (card, other) => idsOn(card).some((id) => idsOn(other).includes(id));
let hand = state.cards.filter(isFresh);
let progress = state.progress;
let onTable;
let exhausted = !state.cards.length;
let paused = false;
let shownAt;
let activeAt = Date.now();
let renewedAt = Date.now();
let actions = 0;
let actionsAtLastCount = 0;
const undoable = [];

// Showing

function show() {
  const card = paused ? undefined : hand[0];
  // A group that has only lost a claim keeps its marks.
  const isSame = card && card.id === onTable?.id && card.claims.length <= onTable.claims.length;
  if (!isSame) {
    table.innerHTML = card?.html ?? ""; // escaped by the server's template
    shownAt = performance.now();
    if (card && scrollY > table.offsetTop) scrollTo(0, 0);
  }
  one(".desk").classList.toggle("grouped", group.isShown());
  if (group.isShown()) group.arrange(card.claims);
  onTable = card;
  const rest = paused ? "paused" : !exhausted ? "waiting" : progress.left > 0 ? "held" : "done";
  for (const panel of document.querySelectorAll("[data-rest]")) panel.hidden = Boolean(card) || panel.dataset.rest !== rest;
  for (const part of guideline.querySelectorAll("[data-for]")) {
    part.hidden = Boolean(card) && !table.querySelector(`[data-relation="${part.dataset.for}"]`);
  }
  for (const name of Object.keys(withCard)) one(`[data-do=${name}]`)?.toggleAttribute("disabled", !card);
  one("[data-do=undo]").disabled = paused || !undoable.length;
  one("#round").hidden = !progress.in_round;
  one("[data-do=unskip]").hidden = !progress.skipped;
  for (const count of document.querySelectorAll("[data-count]")) {
    count.textContent = Math.max(0, progress[count.dataset.count]).toLocaleString("en");
  }
  one("progress").value = progress.decided / (progress.decided + Math.max(0, progress.left) || 1) || 0;
}

function warn(textContent) {
  Object.assign(one("#refusal"), { hidden: false, textContent });
}

function tally(kind, step) {
  if (kind === "add") return;
  progress.left -= step;
  progress[kind === "skip" ? "skipped" : "decided"] += step;
  if (kind !== "skip" && kind !== "pass") progress.mine += step;
}

async function recount() {
  const before = actions;
  const response = await fetch(`/review/progress/?hand=${state.hand}&${state.query}`, { redirect: "manual" }).catch(() => {});
  if (!response?.ok) return;
  const counted = await response.json();
  if (before !== actions || outbox.unsent().length) return; // it misses a key pressed meanwhile
  progress = counted;
  actionsAtLastCount = actions;
  show();
}

// Acting

// The element that holds the claim which a key means.
const focused = () => group.current() ?? table.firstElementChild;
const claimText = (holder = focused()) => holder.querySelector(".claim").textContent;
const inWords = (relation) => one(`#editor option[value=${relation}]`).textContent;

function act(kind, details = {}) {
  if (onTable) settle([[focused(), kind, details]], false);
}

// One step, which U takes back whole. Each deed is the element of a claim, what to do with it, and any details.
function settle(deeds, endsCard) {
  const card = onTable;
  const seconds = ((performance.now() - shownAt) / 1000 / (endsCard ? deeds.length : 1)).toFixed(2);
  const done = deeds.map(([holder, kind, details = {}]) => {
    const { id: triple, ticket } = card.claims.find(({ id }) => id === Number(holder.dataset.claim ?? card.id));
    const summary = details.subject ? `${details.subject} ${inWords(details.relation)} ${details.object}` : claimText(holder);
    return { kind, token: outbox.newToken(), triple, ticket, seconds, summary, ...details };
  });
  done.forEach(outbox.add);
  undoable.push({ done, card });
  if (undoable.length > UNDO_DEPTH) undoable.shift();
  const claims = card.claims.filter(({ id }) => !done.some(({ triple, kind }) => triple === id && kind !== "add"));
  if (claims.length && !endsCard) hand[0] = { ...card, claims };
  else hand.shift();
  if (done[0].kind !== "add") shownAt = performance.now();
  moveOn(done, 1, describe(done));
}

function describe(done) {
  if (done.length === 1) return `${DONE[done[0].kind]}: ${done[0].summary}`;
  const counts = Object.entries(DONE).map(([kind, verb]) => [verb, done.filter((each) => each.kind === kind).length]);
  return counts.filter(([, count]) => count).map((pair) => pair.join(" ")).join(" · ");
}

function send() {
  const verdicts = group.verdicts();
  if (!verdicts) one("#last").textContent = "There is more on this card. Send again when you have read it.";
  else if (performance.now() - shownAt > GLANCE_MS || verdicts.some(([, kind]) => kind === "accept")) settle(verdicts, true);
}

function skip() {
  const holders = group.isShown() ? [...table.querySelectorAll("[data-claim]")] : [focused()];
  settle(holders.map((holder) => [holder, "skip"]), true);
}

function undo() {
  if (!undoable.length) return;
  const { done, card } = undoable.pop();
  for (const { token, triple, ticket, summary } of done) outbox.add({ kind: "undo", token, triple, ticket, summary });
  putBack(card);
  moveOn(done, -1, `Undone: ${done.length > 1 ? `${done.length} claims` : done[0].summary}`);
}

function putBack(card) {
  hand = [card, ...hand.filter((other) => !shares(card, other))];
}

function moveOn(done, step, message) {
  actions += 1;
  exhausted = false;
  for (const { kind } of done) tally(kind, step);
  one("#last").textContent = message;
  one("#refusal").hidden = true;
  show();
}

// On a class card a claim has its own sentence.
const withSentences = () => (focused().querySelector(".evidence") || !table.querySelector(".group > .evidence") ? focused() : table);

function fix() {
  const original = claimOn(focused());
  editClaim(withSentences(), original, "Fix and accept", original, (claim) => {
    const unchanged = Object.keys(original).every((name) => claim[name] === original[name]);
    if (unchanged) act("accept");
    else act("fix", claim);
  });
}

function add() {
  const original = claimOn(focused());
  editClaim(withSentences(), original, "Add a fact that was missed", { ...original, object: "" }, (claim) => act("add", claim));
}

function alone(kind) {
  if (group.isShown()) one("#last").textContent = "Mark the right ones with the number keys, then press Enter.";
  else act(kind);
}

function toggle(name) {
  const panel = one(`#${name}`);
  panel.hidden = !panel.hidden;
  one(`[data-do=${name}]`).setAttribute("aria-expanded", !panel.hidden);
  if (!panel.hidden && panel.getBoundingClientRect().top > innerHeight / 2) panel.scrollIntoView({ block: "center" });
}

const withCard = {
  accept: () => alone("accept"),
  reject: () => alone("reject"),
  send: () => group.isShown() && send(),
  next: () => group.step(1),
  previous: () => group.step(-1),
  skip,
  pass: () => act("pass"),
  comment: () => giveReason(claimText(), act),
  more: () => table.querySelector("details")?.toggleAttribute("open"),
  fix,
  add,
};
const always = {
  undo,
  guideline: () => toggle("guideline"),
  filter: () => toggle("filter"),
  unskip: () => outbox.post("/review/unskip/").then(outbox.askForCards).then(recount),
};

function run(name) {
  if (paused || pauseIfAway()) resume();
  else if (name in always) always[name]();
  else if (Number(name)) group.toggle(Number(name));
  else if (onTable) withCard[name]?.();
  activeAt = Date.now();
}

// Keeping the hand

function pauseIfAway() {
  // Before the lease ends, so that nobody votes on a card that has gone to someone else.
  if (!hand.length || isOpen() || Date.now() - activeAt < leaseMs * 0.9) return false;
  release();
  state.hand = outbox.newToken(); // or the release might arrive after the next deal, and undo it
  hand = [];
  paused = true;
  show();
  return true;
}

function resume() {
  paused = exhausted = false;
  show();
  outbox.askForCards();
}

function release() {
  const ids = hand.flatMap(idsOn).filter((id) => !isUnsent(id));
  outbox.post(`/review/release/?hand=${state.hand}&holding=${ids}`).catch(() => {});
}

outbox.page.query = (sending) => {
  const waiting = outbox.unsent().filter((action) => action !== sending);
  const holding = new Set([...hand.flatMap(idsOn), ...waiting.map(({ triple }) => triple)]);
  // Only with the last of a card's actions, so that the new cards take all its verdicts into account.
  const want = paused || (waiting.length && hand.length > 1) ? 0 : Math.max(0, state.size - hand.length);
  return `hand=${state.hand}&holding=${[...holding].slice(0, 200)}&want=${want}&${state.query}`;
};

outbox.page.answered = ({ kept = [], cards = [], notice }, query, action) => {
  if (notice) warn(notice);
  const held = query.get("holding")?.split(",").map(Number) ?? [];
  const isLost = (card) => idsOn(card).some((id) => held.includes(id) && !kept.includes(id) && !isUnsent(id));
  const isNew = (card) => isFresh(card) && !hand.some((other) => shares(card, other));
  // The card in view stays: a key meant for it must not land on another.
  hand = [...hand.filter((card) => card === onTable || !isLost(card)), ...(paused ? [] : cards.filter(isNew))];
  renewedAt = Date.now();
  exhausted = !cards.length && Number(query.get("want")) > 0 && !outbox.unsent().length;
  if (!hand.length && !paused && !outbox.unsent().length) exhausted ? recount() : outbox.askForCards();
  show();
};

outbox.page.refused = (action, error) => {
  const step = undoable.find(({ done }) => done.includes(action));
  if (step) {
    tally(action.kind, -1);
    step.done = step.done.filter((other) => other !== action);
    if (!step.done.length) undoable.splice(undoable.indexOf(step), 1);
    // Its other claims may have been judged meanwhile.
    const rest = hand.find(({ id }) => id === step.card.id)?.claims ?? [];
    if (action.kind === "fix") putBack({ ...step.card, claims: [...rest, { id: action.triple, ticket: action.ticket }] });
  }
  warn(`Not saved: ${action.summary}. ${error}`);
  one("#last").textContent = "";
  show();
  outbox.askForCards();
};

setInterval(() => {
  if (paused || pauseIfAway()) return;
  const writing = isOpen() && Date.now() - renewedAt > leaseMs / 2;
  if (writing || (!hand.length && !document.hidden) || renewedAt < activeAt - TICK_MS) outbox.askForCards();
  else if (actions !== actionsAtLastCount) recount();
}, TICK_MS);

// Listening

addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  // A held key must not decide a run of cards unread, nor press a button again and again.
  if (event.repeat && (key === "enter" || key === " ") && event.target.matches("button")) event.preventDefault();
  const digit = event.code?.match(/^Digit([1-9])$/)?.[1] ?? key?.match(/^[1-9]$/)?.[0];
  const isOwn = key === "enter" && event.target.matches("button, a, summary");
  const name = KEYS[key] ?? (group.isShown() && !isOwn ? (digit ?? GROUP_KEYS[key]) : undefined);
  // Not any field: one in a dialog keeps the focus for a moment after it closes.
  const typing = isOpen() || event.target.matches("#filter :is(input, select)");
  if (event.key === "Escape" && !typing && !guideline.hidden) toggle("guideline");
  if (!name || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  run(name);
});

addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("[data-do]");
  if (!button) return;
  if (clicks) button.blur(); // or a later space, meant to scroll, would press it on another card
  // A double click must not decide the next card unread, or undo two.
  if (clicks > 1 && (button.dataset.do in withCard || button.dataset.do === "undo")) return;
  run(button.dataset.do);
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("submit", () => (activeAt = Date.now()));
}

addEventListener("pagehide", release);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
show();
