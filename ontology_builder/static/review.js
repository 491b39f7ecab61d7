// The review page. The next cards are already here, so a key never waits for the server.

import * as outbox from "./outbox.js";
import { claimOn, editClaim, giveReason, isOpen } from "./review-editor.js";

const KEYS = { a: "accept", r: "reject", s: "skip", u: "undo", f: "fix", n: "add", c: "comment", p: "pass", g: "guideline", "?": "guideline", m: "more" };
const DONE = { accept: "Accepted", reject: "Rejected", skip: "Skipped", pass: "Passed to an admin", fix: "Fixed", add: "Added" };
const UNDO_DEPTH = 50;
const TICK_MS = 15000;

const state = JSON.parse(document.getElementById("state").textContent);
const leaseMs = state.leaseSeconds * 1000;
const one = (selector) => document.querySelector(selector);
const table = one("#table");
const guideline = one("#guideline");

const isUnsent = (id) => outbox.unsent().some(({ triple, kind }) => triple === id && kind !== "add");
let hand = state.cards.filter(({ id }) => !isUnsent(id));
let progress = state.progress;
let onTable;
let exhausted = state.cards.length < state.size;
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
  if (!card || card !== onTable) {
    table.innerHTML = card?.html ?? ""; // escaped by the server's template
    shownAt = performance.now();
    if (card && scrollY > table.offsetTop) scrollTo(0, 0);
  }
  onTable = card;
  const rest = paused ? "paused" : !exhausted ? "waiting" : progress.left > 0 ? "held" : "done";
  for (const panel of document.querySelectorAll("[data-rest]")) panel.hidden = Boolean(card) || panel.dataset.rest !== rest;
  for (const part of guideline.querySelectorAll("[data-for]")) {
    part.hidden = Boolean(card) && part.dataset.for !== table.firstElementChild.dataset.relation;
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

const claimText = () => table.querySelector(".claim").textContent;
const inWords = (relation) => one(`#editor option[value=${relation}]`).textContent;

function act(kind, details = {}) {
  const card = onTable;
  if (!card) return;
  const claim = details.subject ? `${details.subject} ${inWords(details.relation)} ${details.object}` : claimText();
  const seconds = ((performance.now() - shownAt) / 1000).toFixed(2);
  const action = { kind, token: outbox.newToken(), triple: card.id, ticket: card.ticket, seconds, summary: claim, ...details };
  outbox.add(action);
  undoable.push({ action, card });
  if (undoable.length > UNDO_DEPTH) undoable.shift();
  if (kind !== "add") hand.shift();
  moveOn(kind, 1, `${DONE[kind]}: ${claim}`);
}

function undo() {
  if (!undoable.length) return;
  const { action, card } = undoable.pop();
  const { token, triple, ticket, summary } = action;
  outbox.add({ kind: "undo", token, triple, ticket, summary });
  putBack(card);
  moveOn(action.kind, -1, `Undone: ${summary}`);
}

function putBack(card) {
  hand = [card, ...hand.filter(({ id }) => id !== card.id)];
}

function moveOn(kind, step, message) {
  actions += 1;
  exhausted = false;
  tally(kind, step);
  one("#last").textContent = message;
  one("#refusal").hidden = true;
  show();
}

function fix() {
  const original = claimOn(table.firstElementChild);
  editClaim(table.firstElementChild, "Fix and accept", original, (claim) => {
    const unchanged = Object.keys(original).every((name) => claim[name] === original[name]);
    if (unchanged) act("accept");
    else act("fix", claim);
  });
}

function add() {
  const start = { ...claimOn(table.firstElementChild), object: "" };
  editClaim(table.firstElementChild, "Add a fact that was missed", start, (claim) => act("add", claim));
}

function toggle(name) {
  const panel = one(`#${name}`);
  panel.hidden = !panel.hidden;
  one(`[data-do=${name}]`).setAttribute("aria-expanded", !panel.hidden);
  if (!panel.hidden && panel.getBoundingClientRect().top > innerHeight / 2) panel.scrollIntoView({ block: "center" });
}

const withCard = {
  accept: () => act("accept"),
  reject: () => act("reject"),
  skip: () => act("skip"),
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
  const ids = hand.map(({ id }) => id).filter((id) => !isUnsent(id));
  outbox.post(`/review/release/?hand=${state.hand}&holding=${ids}`).catch(() => {});
}

outbox.page.query = (sending) => {
  const waiting = outbox.unsent().filter((action) => action !== sending);
  const holding = new Set([...hand.map(({ id }) => id), ...waiting.map(({ triple }) => triple)]);
  const want = paused ? 0 : Math.max(0, state.size - hand.length);
  return `hand=${state.hand}&holding=${[...holding].slice(0, 200)}&want=${want}&${state.query}`;
};

outbox.page.answered = ({ kept = [], cards = [], overturned }, query, action) => {
  if (overturned) warn(`You had given the opposite verdict on “${action.summary}” in another tab. This one replaces it; Undo brings the earlier one back.`);
  const held = query.get("holding")?.split(",").map(Number) ?? [];
  const isLost = (card) => held.includes(card.id) && !kept.includes(card.id) && !isUnsent(card.id);
  const isNew = ({ id }) => !isUnsent(id) && !hand.some((card) => card.id === id);
  // The card in view stays: a key meant for it must not land on another.
  hand = [...hand.filter((card) => card === onTable || !isLost(card)), ...(paused ? [] : cards.filter(isNew))];
  renewedAt = Date.now();
  exhausted = cards.length < Number(query.get("want")) && !outbox.unsent().length;
  if (!hand.length && !paused && !outbox.unsent().length) exhausted ? recount() : outbox.askForCards();
  show();
};

outbox.page.refused = (action, error) => {
  const at = undoable.findIndex((step) => step.action === action);
  if (at >= 0) {
    tally(action.kind, -1);
    const [{ card }] = undoable.splice(at, 1);
    if (action.kind === "fix") putBack(card);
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
  const name = KEYS[event.key?.toLowerCase()];
  // Not any field: one in a dialog keeps the focus for a moment after it closes.
  const typing = isOpen() || event.target.matches("#filter :is(input, select)");
  if (event.key === "Escape" && !typing && !guideline.hidden) toggle("guideline");
  // A held key must not decide a run of cards unread.
  if (!name || typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  run(name);
});

addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("[data-do]");
  if (!button) return;
  if (clicks) button.blur(); // or a later space, meant to scroll, would press it on another card
  if (clicks > 1 && button.dataset.do in withCard) return; // a double click must not decide the next card unread
  run(button.dataset.do);
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("submit", () => (activeAt = Date.now()));
}

one("#filter").addEventListener("input", async ({ target }) => {
  const typed = target.value;
  if (!target.list || typed.length < 2) return;
  const { names } = await (await fetch(`/review/names/?${new URLSearchParams({ [target.name]: typed })}`)).json();
  if (target.value === typed) target.list.replaceChildren(...names.map((name) => new Option(name)));
});

addEventListener("pagehide", release);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
show();
