"""Applies `[persona]`, and rewords the stock lines that would promise a person in vain."""

import re
from dataclasses import replace

from handrail.desk.config.persona import PersonaSettings
from handrail.desk.settings import StoreSettings
from handrail.desk.tuning.tones import GREETINGS_BY_NAME, TONES
from handrail.service.checks import problems_in_template
from handrail.service.lines import STOCK_LINES
from handrail.service.problems import Problem
from handrail.service.services import CheckedService, Service
from handrail.service.templates import always_says, parse

_AUTOMATED = re.compile(r"(?i:autom[aá]t|\b(chat|ro)?bot\b|virtu[ae]l)|\b(AI|IA|KI)\b")
_DISCLOSURE = " (I'm an automated assistant.)"
_WITHOUT_A_PERSON = {
    "missing_value": {"lacking": "I can't go on without it."},
    "request": {
        "repeat.allergy": "I can't check food for allergies, so please ask the shop first.",
        "repeat.unanswered": "Sorry, I can't answer that.",
    },
}


def persona_facts(persona: PersonaSettings) -> Service:
    return Service(facts={"agent_name": persona.name})


def with_wording(
    service: CheckedService, settings: StoreSettings, problems: list[Problem]
) -> CheckedService:
    preset = dict(TONES[settings.persona.tone])
    if settings.persona.name:
        preset["greeting"] = GREETINGS_BY_NAME[settings.persona.tone]
    for reason, lines in _WITHOUT_A_PERSON.items():
        preset |= lines if service.conduct.place_for(reason) != "inbox" else {}
    lines = dict(service.lines)
    for name, text in preset.items():
        if name not in settings.lines and lines[name] == STOCK_LINES[name]:
            lines[name] = text
    if not always_says(parse(lines["greeting"]).body, _AUTOMATED):
        lines["greeting"] += _DISCLOSURE
        problems += problems_in_template(lines["greeting"], "lines.greeting", service.facts)
    return replace(service, lines=lines)
