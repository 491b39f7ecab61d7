// A double click must not send a form twice: the second answer would hide the first, such as a new password.

const PATIENCE_MS = 10000; // after which someone who stopped the page loading can send it again
let sent = new WeakMap();

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (event.timeStamp - sent.get(form) < PATIENCE_MS) event.preventDefault();
  else sent.set(form, event.timeStamp);
});

addEventListener("pageshow", () => (sent = new WeakMap())); // the back button can restore this page as it was
