"""Says what an earlier chat was about and how it ended, when the customer refers to one."""

from collections.abc import Sequence

from babel.dates import format_date
from babel.lists import format_list

from handrail.dialogue import events as e
from handrail.dialogue import topics
from handrail.dialogue.desk_events.memory import ChatRecalled, PastChat
from handrail.dialogue.memory.held import ORDER
from handrail.dialogue.memory.references import Reference, days_meant, reference_in
from handrail.dialogue.mentions import opening_requests
from handrail.dialogue.replies import Reply
from handrail.dialogue.turn import Turn


def hear_reference(turn: Turn, reply: Reply) -> bool:
    """Whether that dealt with the message. If not, it is still to be heard as any other."""
    view, memory, reference = turn.view, turn.memory, reference_in(reply.text)
    if not (memory and reference and reply.topics) or _is_a_remark(turn, reference):
        return False
    chat = None
    if not memory.is_for(view):
        turn.say("recall.unverified")
    elif chat := _meant(turn, memory.chats, reply.text, reply.topics.whole.top):
        _tell(turn, chat, reply.topics.whole.top)
    else:
        turn.say("recall.none")
    latest = {message.seq for message in view.latest}
    gave_values = any(candidate.message in latest for candidate in view.candidates)
    if view.request:
        return not gave_values
    mentions = opening_requests(turn, reply.topics)
    if chat and reference != "order" and not gave_values:
        # "About the refund I asked for" is no new request for one.
        past = [request.intent for request in chat.requests]
        mentions = [mention for mention in mentions if mention.intent not in past]
    if any(not mention.guessed for mention in mentions):
        topics.take_up(turn, mentions)
    else:
        topics.ask_intent(turn, "recall.next")
    return True


def _is_a_remark(turn: Turn, reference: Reference) -> bool:
    """Once a request has its order, "as I asked yesterday" is only part of an answer."""
    view = turn.view
    wants_order = view.pending and ORDER in view.pending.asked.slots
    return bool(view.request) and reference != "chat" and not wants_order


def _meant(turn: Turn, chats: Sequence[PastChat], text: str, intent: str) -> PastChat | None:
    """People misremember days, and the agent says the date, so the nearest fit is taken."""
    days = days_meant(text, turn.today, turn.service.locale)
    by_subject = reference_in(text) == "request"

    def fit(chat: PastChat) -> tuple[bool, ...]:
        then = bool(days and days[0] <= chat.day <= days[1])
        if by_subject:
            return any(request.intent == intent for request in chat.requests), then
        return then, reference_in(text) == "order" and any(r.order for r in chat.requests)

    return max(reversed(chats), key=fit, default=None)


def _tell(turn: Turn, chat: PastChat, intent: str) -> None:
    intents, locale = turn.service.intents, turn.service.locale
    about = [
        turn.line("recall.request", request=intents[each.intent].label, order=each.order)
        for each in chat.requests
        if each.intent in intents
    ]
    day = format_date(chat.day, "long", locale)
    lines = [turn.line("recall.chat", day=day, about=format_list(about, locale=locale))]
    lines += [turn.line(f"recall.{each.outcome}", change=each.title) for each in chat.changes]
    if chat.ending or not chat.changes:
        lines.append(turn.line(f"recall.{chat.ending or 'no-change'}"))
    with_orders = [each for each in reversed(chat.requests) if each.order]
    closest = max(with_orders, key=lambda each: each.intent == intent, default=None)
    turn.emit(ChatRecalled(chat=chat, order=closest.order if closest else ""))
    turn.emit(e.AgentSaid(text=" ".join(lines)))
