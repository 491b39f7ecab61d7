// The two dialogs of the review page: writing a claim from a sentence's words, and giving a reason.

const SIDES = ["subject", "object"];
// A word keeps its inner and trailing signs, and a leading dot: TCP/IP, C++, .NET.
const WORD = /((?:(?<!\S)\.)?[\p{L}\p{N}]+(?:[-./_&][\p{L}\p{N}]+)*[+#]*)/u;

const editor = document.getElementById("editor");
const remark = document.getElementById("remark");
const form = editor.querySelector("form");
const fields = form.elements;
const sentences = editor.querySelector(".sentences");
const mentions = new WeakMap(); // for each sentence, where it has each of the card's terms, in whatever words
let side;
let anchor; // the first word tapped for this side
let evidence;

export const isOpen = () => editor.open || remark.open;

export function claimOn(card) {
  const text = (name) => card.querySelector(`.claim .${name}`).textContent;
  return { subject: text("subject"), relation: card.dataset.relation, object: text("object") };
}

export function editClaim(holder, shown, title, claim, done) {
  editor.querySelector("h2").textContent = title;
  for (const [name, value] of Object.entries(claim)) fields[name].value = value;
  sentences.replaceChildren(...Array.from(holder.querySelectorAll(".before, .evidence p"), (text) => inWords(text, holder.matches("#table") ? {} : shown)));
  evidence = "";
  fields.object.setCustomValidity("");
  form.onsubmit = (event) => {
    const [subject, object] = SIDES.map((name) => fields[name].value.trim().replace(/\s+/g, " "));
    if (subject && object && subject !== object) {
      done({ subject, relation: fields.relation.value, object, evidence });
      return;
    }
    event.preventDefault();
    fields.object.setCustomValidity("A fact needs two different terms.");
    form.reportValidity();
  };
  editor.showModal();
  // The object is the term that most often needs mending. On a phone, focus would raise the keyboard.
  choose("object");
  if (matchMedia("(hover: hover)").matches) fields.object.focus();
  else fields.swap.focus();
  paint();
}

export function giveReason(title, done) {
  const remarkForm = remark.querySelector("form");
  remarkForm.reset();
  remark.querySelector("h2").textContent = title;
  remarkForm.onsubmit = ({ submitter: { value: kind } }) => {
    const { reason, comment } = remarkForm.elements;
    done(kind, { reason: kind === "reject" ? reason.value : "", comment: comment.value });
  };
  remark.showModal();
}

function markedIn(text, claim) {
  const spans = new Map();
  let end = 0;
  for (const node of text.childNodes) {
    const start = end;
    end += node.textContent.length;
    const term = claim[node.className];
    if (term) spans.set(term, { start, ...spans.get(term), end });
  }
  return spans;
}

function inWords(text, claim) {
  const sentence = document.createElement("p");
  mentions.set(sentence, markedIn(text, claim));
  sentence.dataset.evidence = text.parentElement.dataset.evidence ?? "";
  const pieces = text.textContent.split(WORD);
  const word = (textContent) => Object.assign(document.createElement("span"), { textContent });
  sentence.append(...pieces.map((piece, at) => (at % 2 ? word(piece) : piece)));
  return sentence;
}

function choose(name) {
  side = name;
  anchor = null;
  for (const each of SIDES) fields[each].parentElement.classList.toggle("chosen", each === name);
}

function take(one, other) {
  const words = [...one.parentElement.children];
  const [first, last] = [one, other].sort((a, b) => words.indexOf(a) - words.indexOf(b));
  const range = new Range();
  range.setStartBefore(first);
  range.setEndAfter(last);
  fields[side].value = range.toString();
  fields.object.setCustomValidity("");
  evidence = one.parentElement.dataset.evidence;
  paint();
  if (matchMedia("(hover: hover)").matches) fields[side].focus();
}

// Marks the words that each field now holds.
function paint() {
  for (const sentence of sentences.children) {
    const text = sentence.textContent.toLowerCase();
    const spans = SIDES.map((name) => {
      const term = fields[name].value.trim();
      const start = term ? text.indexOf(term.toLowerCase()) : -1;
      return { name, start, end: start < 0 ? -1 : start + term.length, ...mentions.get(sentence).get(term) };
    });
    let at = 0;
    for (const node of sentence.childNodes) {
      if (node.tagName) node.className = spans.find(({ start, end }) => start <= at && at < end)?.name ?? "";
      at += node.textContent.length;
    }
  }
}

function selectedWords() {
  const selection = getSelection();
  if (selection.isCollapsed) return [];
  const range = selection.getRangeAt(0);
  const touched = ({ firstChild: text }) =>
    range.comparePoint(text, text.length - 1) >= 0 && range.comparePoint(text, 1) <= 0;
  const words = [...sentences.querySelectorAll("span")].filter(touched);
  return words.filter((word) => word.parentElement === words[0].parentElement);
}

sentences.addEventListener("click", ({ target }) => {
  const words = selectedWords();
  if (words.length) {
    anchor = null;
    getSelection().removeAllRanges();
    take(words[0], words.at(-1));
  } else if (target.tagName === "SPAN") {
    const first = anchor?.parentElement === target.parentElement ? anchor : null;
    take(first ?? target, target);
    anchor = first ? null : target;
  }
});

for (const name of SIDES) {
  fields[name].addEventListener("focus", () => side === name || choose(name));
}
form.addEventListener("input", () => {
  fields.object.setCustomValidity("");
  paint();
});
fields.swap.addEventListener("click", () => {
  [fields.subject.value, fields.object.value] = [fields.object.value, fields.subject.value];
  paint();
  form.querySelector(".primary").focus();
});
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
// On a reason, Enter would press the first button, and so decide for the person.
remark.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
