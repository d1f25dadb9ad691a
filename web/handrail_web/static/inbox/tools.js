// The tools dialog. The server draws each step; this opens it, moves the focus and closes it.
const [dialog, step, trouble] = ["tools", "tools-step", "tools-trouble"].map((id) => document.getElementById(id));
const ANSWERED = [200, 204, 409];

function on(name, handle) {
  document.addEventListener(name, (event) => event.detail?.ctx?.target === step && handle(event));
}

function open() {
  if (!dialog.open) dialog.showModal();
}

function done(address) {
  dialog.close();
  if (address.endsWith("/ask-specialists")) document.getElementById("question").value = "";
  // What was started shows at the end of the transcript.
  if (address.includes("/investigations/")) document.getElementById("inbox").dispatchEvent(new Event("inbox:written"));
}

function report(text) {
  if (!dialog.open) step.replaceChildren(document.getElementById("tools-bare").content.cloneNode(true));
  open();
  trouble.textContent = text;
}

on("htmx:before:response", (event) => {
  const { status, raw } = event.detail.ctx.response;
  trouble.textContent = "";
  if (status === 204) done(event.detail.ctx.request.action);
  if (ANSWERED.includes(status) && !raw.redirected) return;
  event.preventDefault();
  report("That did not work. Reload the page, and check the transcript before you try again.");
});

on("htmx:error", () => report("No answer came. Check the transcript before you try again."));

on("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.response.status === 204) return;
  open();
  const empty = [...step.querySelectorAll(".field")].find((box) => !box.value);
  // Never the button that confirms, which a held Enter would press.
  (step.querySelector("[aria-invalid], #tools-said") ?? empty ?? step.querySelector("h2")).focus();
});

// The second half of a double click would land on whatever took the first button's place.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest(".tools button, .approval button, .run button, #copilot-consult")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

dialog.addEventListener("click", ({ target }) => target.closest("[data-closes]") && dialog.close());
// The inbox's one-key shortcuts are not for the page behind the dialog.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
