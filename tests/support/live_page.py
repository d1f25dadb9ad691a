"""Holds a live inbox page against a fresh load of it."""

import time

from playwright.sync_api import expect

LIVE_AND_FRESH = """async () => {
  const describe = (node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : [
    `<${node.localName}`,
    ...[...node.attributes].filter((a) => a.value && !a.name.startsWith("data-htmx"))
      .map((a) => `${a.name}=${a.value.trim()}`).sort(),
    ...(node.localName === "time" ? [] : [...node.childNodes].flatMap(describe)),
    ">",
  ];
  const html = await (await fetch(location.href)).text();
  const panes = "nav, main, #availability, #alerts, #colleagues";
  return [document, new DOMParser().parseFromString(html, "text/html")]
    .map((page) => [...page.querySelectorAll(panes)].flatMap(describe).filter(Boolean))
    .map((parts) => parts.join("\\n"));
}"""


def check_against_a_fresh_load(server, live, shows, where="#lines > :last-child"):
    expect(live.locator(where)).to_contain_text(shows)
    server.run(server.desk.workers.idle())
    deadline = time.monotonic() + 10
    while True:
        shown, fresh = live.evaluate(LIVE_AND_FRESH)
        if shown == fresh or time.monotonic() > deadline:
            break
    assert shown == fresh
