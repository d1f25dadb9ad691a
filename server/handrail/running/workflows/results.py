"""Makes a tool's result of how a run ended."""

from dataclasses import replace

from handrail.running.workflows.engine import Ending
from handrail.service.tools import Result
from handrail.service.workflows.workflow import Workflow

_WHY = {
    "failed": "It ended with nothing to deliver.",
    "deadline": "It ran out of time.",
    "budget": "It used up its rounds.",
    "cancelled": "It was cancelled.",
}


def result_of(workflow: Workflow, ending: Ending) -> Result:
    if why := _WHY.get(ending.run.outcome):
        failures = (
            f"{each.node}: {each.error}" for each in ending.run.nodes if each.status == "failed"
        )
        return Result(ok=False, note=" ".join([why, *failures]))
    result = (
        workflow.result(ending.value)
        if workflow.result
        else Result(facts={ending.field: ending.value})
    )
    return replace(result, data=ending.value)
