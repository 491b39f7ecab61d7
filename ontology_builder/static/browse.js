// The class tree fetches each branch when it is first opened, since the whole tree can hold 100,000 terms.
async function fetchBranch(link) {
  if (link.ariaBusy === "true") return;
  link.ariaBusy = "true";
  const response = await fetch(link.dataset.branch, { redirect: "error" }).catch(() => null);
  link.ariaBusy = "false";
  if (response?.ok) link.parentElement.outerHTML = await response.text();
  else link.textContent = "That could not be loaded. Try again.";
}

// "toggle" does not bubble, so it is caught on the way down.
document.addEventListener("toggle", ({ target }) => {
  const link = target.open && target.querySelector(":scope > ul > li:only-child > [data-branch]");
  if (link) fetchBranch(link);
}, true);

document.addEventListener("click", (event) => {
  if (!event.target.dataset.branch) return;
  event.preventDefault();
  fetchBranch(event.target);
});
