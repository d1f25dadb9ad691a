"""The page where admins teach the agent from what it did not understand."""

from urllib.parse import urlencode

from sqlmodel import Session
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.review import teaching
from handrail.desk.review.queue import MESSAGES_GROUPED, queue_of
from handrail.desk.review.scrubbing import EXAMPLE_LIMIT
from handrail.desk.stores import MAIN, Store, address_of
from handrail.desk.versions.publishing import agent_of
from handrail.http.access.guards import FORM_LIMIT, admin_only
from handrail.http.inbox.words import REASONS
from handrail.http.lookups import desk_of, store_and_agents
from handrail.http.templates import page

GROUPS_SHOWN = 30
PHRASINGS_SHOWN = 20
DONE = {
    "add": "Added to the draft. Customers get the change once it is published.",
    "aside": "The new aside is in the draft. Customers get it once it is published.",
    "dismiss": "Dismissed.",
}


@admin_only
async def review(request: Request, login: SignedIn) -> Response:
    desk, form, problem = desk_of(request), FormData(), ""
    live, agents = await store_and_agents(request)
    agent = agents.get(request.query_params.get("agent", MAIN)) or agents[MAIN]
    store = desk.versions.addressed.get(address_of(live.id, agent.name, "development"), live)
    here = "/admin/review?" + urlencode({"store": store.id, "agent": agent.name})
    if request.method == "POST":
        form = await request.form()
        try:
            await desk.db.write(lambda session: _act(session, store, agent.name, form, login))
        except Refused as refusal:
            problem = str(refusal)
        else:
            return RedirectResponse(f"{here}&done={form['action']}", 303)
    return page(
        request,
        "admin/review.html",
        400 if problem else 200,
        login=login,
        problem=problem,
        done=DONE.get(request.query_params.get("done", ""), ""),
        sent=form,
        here=here,
        stores=desk.stores,
        store=store,
        agents=agents,
        agent=agent,
        intents=teaching.intents_of(store, agent),
        queue=await queue_of(desk.db, store, agent.name),
        reasons=REASONS,
        limits={
            "messages": MESSAGES_GROUPED,
            "groups": GROUPS_SHOWN,
            "phrasings": PHRASINGS_SHOWN,
            "example": EXAMPLE_LIMIT,
            "label": teaching.LABEL_LIMIT,
            "answer": teaching.ANSWER_LIMIT,
        },
    )


def _act(session: Session, store: Store, name: str, form: FormData, login: SignedIn) -> None:
    def field(name: str) -> str:
        return str(form.get(name, ""))

    agent = agent_of(session, store.id, name)
    ticked = [str(each) for each in form.getlist("ticked")]
    keys = [key for each in ticked for key in field(f"messages-{each}").split()]
    texts = [field(f"text-{each}") for each in ticked]
    teaching.mark_reviewed(session, agent, keys)
    match field("action"):
        case "add":
            teaching.add_examples(store, agent, field("intent"), texts, login.staff)
        case "aside":
            teaching.start_aside(store, agent, field("label"), field("answer"), texts, login.staff)
        case other if other != "dismiss":
            raise Refused("Choose whether to add these messages or dismiss them.")


routes = [Route("/admin/review", review, methods=["GET", "POST"], max_body_size=2 * FORM_LIMIT)]
