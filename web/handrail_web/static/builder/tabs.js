// The editor's tabs, their search boxes, and the way to one field.
const tabs = [...document.querySelectorAll("#editor [role=tab]")];
const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

function select(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    panelOf(tab).hidden = tab !== chosen;
  }
  history.replaceState(null, "", `${document.getElementById("editor").dataset.save.replace(/\/save$/, "")}?at=${chosen.id}`);
}

export function countFaults() {
  for (const tab of tabs) {
    const count = panelOf(tab).querySelectorAll(".fault:not(:empty), .clash").length;
    Object.assign(tab.querySelector(".badge"), { hidden: !count, textContent: `${count} to fix` });
  }
}

export function reveal(element) {
  const tab = tabs.find((each) => each === element || panelOf(each).contains(element));
  if (!tab) return;
  select(tab);
  element.closest("details.group")?.setAttribute("open", "");
  if (element !== tab) (element.querySelector(".field, [type=checkbox]") ?? element).focus();
}

function search(panel, words) {
  const holds = (text) => text.toLowerCase().includes(words);
  for (const group of panel.querySelectorAll(".group")) {
    const whole = holds(group.firstElementChild.firstChild.textContent);
    for (const setting of group.querySelectorAll(".setting")) {
      setting.hidden = !whole && !holds(`${setting.textContent} ${setting.querySelector(".field")?.value ?? ""}`);
    }
    group.hidden = !whole && !group.querySelector(".setting:not([hidden])");
    group.open = !!words;
  }
  panel.querySelector(".nothing").textContent = panel.querySelector(".group:not([hidden])") ? "" : "Nothing matches.";
}

for (const [at, tab] of tabs.entries()) {
  tab.addEventListener("click", () => select(tab));
  tab.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = tabs.at(to % tabs.length);
    select(next);
    next.focus();
  });
  const box = panelOf(tab).querySelector("[type=search]");
  box?.addEventListener("input", () => search(panelOf(tab), box.value.trim().toLowerCase()));
}

reveal(document.getElementById(new URLSearchParams(location.search).get("at")));
countFaults();
