"""An admin at the builder, without the browser."""

import html
import re
import tomllib
import uuid
from functools import partial

from handrail.desk import logins
from handrail.desk.versions.publishing import agent_of
from handrail.http.access.identity import LOGIN_COOKIE
from support.inbox import PASSWORD, ROBIN


class Editor:
    """One open page of an agent's editor, which remembers what it last saw."""

    def __init__(self, client, name=None, store="outdoor"):
        self.client, self.store, self.name = client, store, name or f"a{uuid.uuid4().hex[:8]}"
        self.path = f"/admin/agents/{store}/{self.name}"
        if name is None:
            assert (
                client.send_form("/admin/agents", name=self.name, source=store).status_code == 303
            )
        self.reload()

    def reload(self):
        self.page = self.client.get(self.path).text
        self.seen = dict(re.findall(r'data-field="(.*?)" data-was="(.*?)"', self.page))

    @property
    def agent(self):
        server = self.client.server
        return server.run(server.desk.db.read(partial(agent_of, store=self.store, name=self.name)))

    @property
    def draft(self):
        return tomllib.loads(self.agent.draft)

    def post(self, path, **fields):
        return self.client.send_form(self.path + path, **fields)

    def type(self, field, text):
        response = self.post("/save", field=field, text=text, was=self.seen.get(field, ""))
        if response.is_success:
            self.seen[field] = response.json()["fields"][field]["was"]
        return response

    def read(self, path):
        """A page's words, without its tags."""
        return words_in(self.client.get(self.path + path))

    def shown(self):
        """What a form would carry if its page were opened now."""
        agent = self.agent
        return {"revision": agent.revision, "pointers": f"{agent.production} {agent.development}"}

    def publish(self, environment="production", note="A change", **shown):
        return self.post("/publish", note=note, environment=environment, **shown or self.shown())


def words_in(response):
    return " ".join(html.unescape(re.sub("<.*?>", " ", response.text)).split())


def open_as_admin(page, server, path):
    token = server.run(logins.sign_in(server.desk.db, ROBIN, PASSWORD))
    page.context.add_cookies([{"name": LOGIN_COOKIE, "value": token, "url": server.url}])
    page.goto(server.url + path)
    return page
