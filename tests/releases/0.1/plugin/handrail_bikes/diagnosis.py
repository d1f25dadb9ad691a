"""A workflow in which code finds the order and an agent judges it."""

from typing import Literal

from pydantic import BaseModel

from handrail import Agent, Brief, Deliver, Node, Point, Result, Route, Workflow

MECHANIC = Agent("mechanic", "Say what is likely wrong.", allow=["find-parts"], steps=4)


class Case(BaseModel):
    order_id: str
    email: str
    found: str = ""
    receipt: str = ""
    fault: Literal["worn", "bent"] | None = None


async def find(work):
    result, receipt = await work.call("find-parts")
    if not result.ok:
        raise LookupError(f"No order {work.state.order_id}")
    return {"found": result.note, "receipt": receipt.id}


def brief(case):
    evidence = [Point(text=case.found, receipt=case.receipt)] if case.found else []
    return Brief(decision=[Point(text=f"It is {case.fault}.")], evidence=evidence)


DIAGNOSIS = Workflow(
    "diagnosis",
    "Says what is wrong with a part.",
    state=Case,
    needs=["order_id", "email"],
    nodes=[
        Node(
            "find",
            find,
            tools=["find-parts"],
            provides=["found", "receipt"],
            routes=[Route("judge")],
            progress="diagnosis.looking",
        ),
        Node("judge", MECHANIC, requires=["found"], provides=["fault"], routes=[Deliver("fault")]),
    ],
    result=lambda fault: Result(facts={"fault": fault}),
    gives=["fault"],
    brief=brief,
)
