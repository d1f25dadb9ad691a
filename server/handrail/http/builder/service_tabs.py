"""The fields for what the plugins supply, and for the asides and teams that admins add."""

from handrail.desk.config.intents import AsideSettings, IntentSettings
from handrail.desk.config.tools import SpecialistSettings, TeamSettings
from handrail.desk.tuning.teams import unfit_for_a_team
from handrail.desk.versions.differences import Flat
from handrail.http.builder.fields import Field, Row, Section, fields_of, in_words, several
from handrail.running.workflows.coordinator import Coordinator
from handrail.service.services import CheckedService
from handrail.service.tools import Tool
from handrail.service.workflows.workflow import WorkflowTool

ON: Row = "enabled", "On", "switch"


def intents(service: CheckedService, values: Flat) -> list[Section]:
    sections = []
    for name, intent in service.intents.items():
        at = "intents", name
        fields = fields_of(IntentSettings, at, ON, ("examples", "Your examples", "list"))
        given = {example: example for example in intent.examples}
        fields.append(several((*at, "without"), "Built-in examples to leave out", given, values))
        sections.append(Section(intent.label, fields, intent.description, folded=True))
    about = "An aside is a question with a fixed answer. The agent answers it at any point."
    sections.append(Section("Your asides", [], about, adds=(("asides",), "aside")))
    for key in _tables_in(values, "asides"):
        fields = fields_of(
            AsideSettings,
            key,
            ("label", "Label", "text"),
            ("answer", "Answer", "prose"),
            ("examples", "Examples", "list"),
            ON,
        )
        sections.append(Section(in_words(key[-1]), fields, folded=True, table=key))
    return sections


def tools(service: CheckedService) -> list[Section]:
    return [_tool(tool) for tool in service.tools.values() if not isinstance(tool, WorkflowTool)]


def workflows(service: CheckedService, values: Flat) -> list[Section]:
    sections = [
        _tool(tool)
        for tool in service.tools.values()
        if isinstance(tool, WorkflowTool) and not isinstance(tool, Coordinator)
    ]
    about = "A team's specialists look things up for staff, and write a brief. It needs a model."
    sections.append(Section("Your teams", [], about, adds=(("teams",), "team")))
    look_ups = {
        name: in_words(name) for name in service.tools if not unfit_for_a_team(service, name)
    }
    for team in _tables_in(values, "teams"):
        title, within = in_words(team[-1]), (*team, "specialists")
        fields = fields_of(TeamSettings, team, ("description", "Description", "text"), ON)
        sections.append(Section(title, fields, table=team, adds=(within, "specialist")))
        for key in (members := _tables_in(values, *within)):
            others = {other[-1]: in_words(other[-1]) for other in members if other != key}
            fields = fields_of(
                SpecialistSettings,
                key,
                ("instructions", "Instructions", "prose"),
                ("description", "Description", "text"),
            )
            fields.append(several((*key, "tools"), "Tools that it may use", look_ups, values))
            if (after := several((*key, "after"), "Waits for", others, values)).choices:
                fields.append(after)
            sections.append(
                Section(f"{in_words(key[-1])}, in {title}", fields, folded=True, table=key)
            )
    return sections


def _tool(tool: Tool) -> Section:
    """What a store may not turn off has no field."""
    at, about = ("tools", tool.name), tool.description
    off = "Off, nobody can run it, and a step that needs it goes to staff."
    fields = [Field((*at, "enabled"), "On", "switch", off, default=True)]
    if tool.changes:
        about += " It makes a change, so it is always read back and confirmed first."
    elif not tool.staff_only:
        hint = "The agent reads it back and waits for a yes."
        fields.append(Field((*at, "confirm"), "Confirm first", "switch", hint))
    if tool.acts_as_user:
        about += " It always acts as the signed-in customer."
    elif not tool.staff_only:
        hint = "It gets the shop's token for the customer, so it runs only when they are signed in."
        fields.append(Field((*at, "acts_as_user"), "Act as the customer", "switch", hint))
    return Section(in_words(tool.name), fields, about, folded=True)


def _tables_in(values: Flat, *parent: str) -> list[tuple[str, ...]]:
    return [key for key in values if key[:-1] == parent]
