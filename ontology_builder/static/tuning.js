// The threshold slider. The page carries counts for each step of the score, so a preview needs no request.
const slider = document.getElementById("slider");
const field = document.getElementById("score");
const data = JSON.parse(document.getElementById("preview-data")?.textContent ?? "null");

const triples = (n) => `${n.toLocaleString("en")} ${n === 1 ? "triple" : "triples"}`;
const percent = (share) => `${Math.round(share * 100)}%`;

function count(counts, test) {
  return Object.entries(counts).reduce((total, [step, n]) => total + (test(Number(step)) ? n : 0), 0);
}

function hours(verdicts) {
  const amount = (verdicts * data.seconds) / 3600;
  if (amount >= 1) return `${amount.toFixed(1)} hours`;
  return amount && amount < 1 / 60 ? "under a minute" : `${Math.round(amount * 60)} min`;
}

function place(id, share) {
  const line = document.getElementById(id);
  const x = data.frame.left + share * (data.frame.right - data.frame.left);
  Object.entries({ x1: x, x2: x, visibility: "visible" }).forEach(([name, value]) => line.setAttribute(name, value));
}

function audited(score) {
  const distance = (point) => Math.abs(point.score - score);
  const nearest = data.measured.toSorted((a, b) => distance(a) - distance(b))[0];
  if (!nearest || distance(nearest) > 0.02) return "";
  return ` Audited precision near here: ${percent(nearest.precision)} (${percent(nearest.low)} to ${percent(nearest.high)}).`;
}

function preview(score) {
  if (!data) return;
  const cut = Math.round(score * data.steps);
  const covers = (step) => step >= cut === data.accepting;
  const joining = count(data.decidable, covers);
  const leaving = count(data.decided, (step) => !covers(step));
  const about = Math.abs(cut - score * data.steps) > 1e-6 ? "About " : "";
  const move = leaving > joining
    ? `${about}${triples(leaving)} would return to the queue, costing ${hours(leaving)} of review.`
    : `${about}${triples(joining)} would leave the queue, saving ${hours(joining)} of review.`;
  const total = joining + count(data.decided, covers);
  const decided = `${data.accepting ? "Auto-accepted" : "Auto-rejected"} in all: ${triples(total)}, ${hours(total)} saved.`;
  document.getElementById("preview").textContent = `${move} ${decided}${audited(score)}`;
  place("preview-score", score);
  place("preview-coverage", data.coverage[cut]);
}

slider.addEventListener("input", () => {
  field.value = slider.value;
  preview(slider.valueAsNumber);
});
field.addEventListener("input", () => {
  if (!field.validity.valid) return;
  slider.value = field.value;
  preview(field.valueAsNumber);
});
