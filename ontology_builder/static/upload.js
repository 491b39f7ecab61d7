// Refuses an upload that is too large before it is sent.
const input = document.querySelector("[data-most-bytes]");

input.addEventListener("change", () => {
  const { mostBytes, mostFiles, tooLarge } = input.dataset;
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  input.setCustomValidity(bytes > mostBytes || input.files.length > mostFiles ? tooLarge : "");
  input.reportValidity();
});
