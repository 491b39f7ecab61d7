// A card with several claims: which are marked, which have been on the screen, and which one F, C and P mean.

const table = document.getElementById("table");
const bar = document.querySelector(".keys");

const rows = () => [...table.querySelectorAll("[data-claim]")];
const box = (row) => row.querySelector("input");

export const isShown = () => Boolean(table.querySelector(".group"));
export const current = () => table.querySelector("[data-claim].current");

// Takes out the claims that have been dealt with, and numbers the rest.
export function arrange(claims) {
  const place = Math.max(rows().indexOf(current()), 0);
  for (const row of rows()) {
    if (!claims.some(({ id }) => id === Number(row.dataset.claim))) row.remove();
  }
  for (const choice of table.querySelectorAll(".choice")) {
    if (!choice.querySelector("[data-claim]")) choice.remove();
  }
  rows().forEach((row, at) => (row.querySelector("kbd").textContent = at + 1));
  if (!current() && rows().length) point(rows()[place] ?? rows().at(-1));
  noteSeen();
}

export function toggle(number) {
  const row = rows()[number - 1];
  if (!row) return;
  bringIntoView(row);
  box(row).click();
}

export function step(by) {
  const row = rows()[rows().indexOf(current()) + by];
  if (!row) return;
  point(row);
  bringIntoView(row);
}

// Each row with its verdict, or null after scrolling to one that has not been seen yet.
// A wording that lost to its rival gets no verdict: it is not wrong for being second best.
export function verdicts() {
  noteSeen();
  const unseen = rows().find((row) => !row.dataset.seen);
  if (unseen) {
    bringIntoView(unseen);
    unseen.dataset.seen = "yes";
    return null;
  }
  const hasLost = (row) => !box(row).checked && row.closest(".choice")?.querySelector(":checked");
  return rows().filter((row) => !hasLost(row)).map((row) => [row, box(row).checked ? "accept" : "reject"]);
}

function point(row) {
  current()?.classList.remove("current");
  row.classList.add("current");
}

function bringIntoView(row) {
  if (!isOnScreen(row)) row.querySelector("label").scrollIntoView({ block: "center" });
  noteSeen();
}

function isOnScreen(row) {
  const { top, bottom } = row.querySelector("label").getBoundingClientRect();
  return top >= 0 && bottom <= Math.min(bar.getBoundingClientRect().top, innerHeight) + 1;
}

function noteSeen() {
  for (const row of rows()) {
    if (isOnScreen(row)) row.dataset.seen = "yes";
  }
}

addEventListener("scroll", noteSeen, { passive: true });
table.addEventListener("click", ({ target }) => {
  const row = target.closest("[data-claim]");
  if (row) point(row);
});
table.addEventListener("change", ({ target }) => {
  for (const rival of target.closest(".choice")?.querySelectorAll("input") ?? []) {
    if (rival !== target) rival.checked = false;
  }
});
