// Keeps the list of jobs current for as long as one of them is open.
const list = document.getElementById("jobs");
const offline = document.getElementById("jobs-offline");
let pressed = false;

// Replacing a button between press and release would swallow the click.
list.addEventListener("pointerdown", () => (pressed = true));
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (pressed = false));

function show(html) {
  const focused = document.activeElement?.id;
  const opened = [...list.querySelectorAll("details[open]")].map((details) => details.id);
  list.innerHTML = html;
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

while (list.querySelector("[data-open]")) {
  await new Promise((resolve) => setTimeout(resolve, 1000));
  try {
    const response = await fetch(list.dataset.rows, { redirect: "error", signal: AbortSignal.timeout(15000) });
    const html = await response.text();
    offline.hidden = response.ok;
    if (response.ok && !pressed) show(html);
  } catch {
    offline.hidden = false;
  }
}
