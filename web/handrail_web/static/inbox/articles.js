// Searches the help articles from the reply box, and inserts a passage with its link.
const [reply, sheet, form, question, status, list] =
  ["reply", "articles-sheet", "article-search", "article-question", "article-status", "passages"].map((id) => document.getElementById(id));
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let latest;

function insert({ text, link }) {
  sheet.close();
  reply.value = [reply.value.trimEnd(), `${text}\n${link}`].filter(Boolean).join("\n\n");
  reply.focus();
  reply.dispatchEvent(new Event("inbox:inserted"));
}

function option(passage) {
  const button = make("button", { type: "button", className: "button", dir: "auto" });
  const name = [passage.title, passage.heading].filter(Boolean).join(": ");
  button.append(make("strong", { textContent: name }), make("span", { className: "muted", textContent: passage.text }));
  button.addEventListener("click", () => insert(passage));
  return button;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const address = `${reply.dataset.replies.replace(/replies$/, "articles")}?${new URLSearchParams({ question: question.value })}`;
  const search = (latest = fetch(address).then((response) => response.json()).catch(() => null));
  status.textContent = "Searching…";
  const found = await search;
  if (search !== latest) return;
  list.replaceChildren(...(found ?? []).map(option));
  if (!found) status.textContent = "The articles could not be searched. Try again.";
  else status.textContent = found.length ? "Choose a passage to put it in your reply." : "Nothing found. Admins add articles under Help articles.";
});
