// Suggests names in any field that has a list: categories in the one called "category", and terms in the rest.
addEventListener("input", async ({ target }) => {
  const typed = target.value;
  if (!target.list || typed.length < 2) return;
  const query = new URLSearchParams({ [target.name === "category" ? "category" : "term"]: typed });
  const { names } = await (await fetch(`/review/names/?${query}`)).json();
  if (target.value === typed) target.list.replaceChildren(...names.map((name) => new Option(name)));
});
