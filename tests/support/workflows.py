"""Small workflows over one state."""

from pydantic import BaseModel

from handrail import Node, Workflow


class State(BaseModel):
    order_id: str = ""
    email: str = ""
    a: int = 0
    b: int = 0
    seen: list[str] = []


def flow(*nodes, **options):
    return Workflow("flow", "A test.", state=State, nodes=nodes, **options)


def giving(name, update, **options):
    async def run(work):
        if isinstance(update, Exception):
            raise update
        return update(work) if callable(update) else update

    return Node(name, run, **{"provides": ["a", "b", "seen"]} | options)
