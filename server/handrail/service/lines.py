"""Templates, and the lines that every store starts with."""

from collections.abc import Mapping
from functools import lru_cache

from jinja2 import Template, meta

from handrail.service.identity import IDENTITY_LINES
from handrail.service.memory_lines import MEMORY_LINES
from handrail.service.templates import JINJA, parse
from handrail.service.waiting_lines import WAITING_LINES

STOCK_LINES = {
    "greeting": "Hi! I'm the automated assistant at {{ store }}. What can I help you with?",
    "greeting-staff-only": (
        "Hi! Write your message here, and it goes straight to a person at {{ store }}."
    ),
    "greeting-hidden": "Our chat is closed for now. Please contact {{ store }} another way.",
    "ask-intent": "What can I help you with?",
    "hello": "Hello!",
    "welcome": "You're welcome!",
    "take-your-time": "Take your time.",
    "automated": "I'm an automated assistant. You can ask for a person at any time.",
    "clarify": "I want to get this right. Is it one of these?",
    "cannot-help": "Sorry, I didn't follow that. Here is what I can help with.",
    "ask": "What's the {{ wanted }}?",
    "ask-which": "Which {{ wanted }} is it?",
    "ask-form": "Please fill in the {{ wanted }}.",
    "field.missing": "Please fill this in.",
    "field.wrong": "That doesn't look right.",
    "secret-expired": "That took a little too long, so I need it again.",
    "missed": "Sorry, I didn't catch that.",
    "lacking": "If you can't find it, just say so and I'll get a person.",
    "noted": "Thanks, I've noted that.",
    "hint": "The {{ wanted }} {{ hint }}.",
    "why": "I need it to take care of your request.",
    "check-value": "Just to check: is the {{ wanted }} “{{ value }}”?",
    "confirm": "Shall I go ahead?",
    "confirm-again": "I haven't changed anything yet. I need a clear yes or no to exactly this.",
    "corrected": "Got it, I've updated that.",
    "which-detail": "Tell me which detail to change, and what it should be.",
    "declined": "OK, I won't do that.",
    "stopped": (
        "{% if made %}I made {{ made }} of the changes, but the next{% else %}The first change"
        "{% endif %} ran into a problem{% if left %}, so I've left the rest{% endif %}."
    ),
    "ask-fixed": "Did that fix it?",
    "fixed": "Great, I'm glad that worked.",
    "article.found": "Here is what our help pages say.",
    "article.next": "This may be closer.",
    "article.link": "Read more: {{ title }}",
    "article.ask": "Did that help?",
    "article.helped": "Glad that helped.",
    "article.none": "I can't find that in our help pages.",
    "repeat.first": "What would you like?",
    "repeat.more": "Anything else?",
    "repeat.what-else": "What else would you like?",
    "repeat.lacks": "Which {{ kind }} for the {{ item }}?",
    "repeat.so-far": "Your order so far",
    "repeat.check": "I wasn't sure of everything, so please check. Is this the whole order?",
    "repeat.what-to-change": "What should I add, change or take off?",
    "repeat.empty": "There's nothing in your order now.",
    "repeat.started-over": "OK, starting over.",
    "repeat.nothing-to-undo": "There's nothing to undo.",
    "repeat.not-on-menu": "Sorry, I can't find “{{ words }}” on the menu, so I've left it out.",
    "repeat.nearest": "I can't find “{{ words }}” on the menu. The nearest is {{ taken }}.",
    "repeat.not-with": "Sorry, “{{ modifier }}” isn't a choice for the {{ item }}.",
    "repeat.not-in-order": "I couldn't match “{{ words }}” to anything in your order.",
    "repeat.unsure": "I wasn't sure what to do with “{{ words }}”, so I've left it out.",
    "repeat.which-item": "I couldn't tell which item “{{ words }}” is, so I've left it out.",
    "repeat.which-record": (
        "“{{ words }}” fits more than one, so I've left it. "
        "Please say it again with which, such as “the second one”."
    ),
    "repeat.too-many": "I need a quantity from 1 to {{ most }}, so I've left that {{ item }}.",
    "repeat.allergy": "I can't check food for allergies. For that, please ask for a person.",
    "repeat.too-long": "An order can have up to {{ most }} lines, so I've left out “{{ words }}”.",
    "repeat.more-left": "There was more that I had to leave out, so please check the order.",
    "repeat.cannot": "Sorry, I can't put “{{ words }}” on an order, so I've left it out.",
    "repeat.unanswered": "Sorry, I can't answer that. Ask for a person if you'd like to know.",
    "dropped": "OK, I'll leave that.",
    "switched": "Sure, let's do that first.",
    "queued": "I'll take those one at a time.",
    "next-request": "Now for your other request: {{ request }}.",
    "first-pick": "I'll take those one at a time, starting with the {{ name }}.",
    "next-pick": "Next, the {{ name }}.",
    "guess": "I think you also asked for something else. Which was it?",
    "come-back": "Shall we go back to your earlier request, “{{ request }}”?",
    "wrap-up": "Is there anything else I can help with?",
    "goodbye": "Thanks for chatting with {{ store }}. Take care!",
    "handed-back": "You're back with the automated assistant.",
    "approved": "Good news: our team has approved your request.",
    "not-approved": "I'm sorry, our team couldn't approve that, so it hasn't gone ahead.",
    "done-by-staff": "This is now done: {{ change }}.",
    "handoff": "Let me pass you to a person on our team. They'll see everything so far.",
    "handoff.request": "Of course. I'm passing you to a person on our team.",
    "handoff.frustration": "I'm sorry this has been so frustrating. I'm getting a person for you.",
    "handoff.payment_issue": "Payment problems need a person. I'm passing you to our team.",
    "handoff.safety": (
        "I'm passing you to a person on our team. "
        "If anyone is in danger, please call your local emergency number now."
    ),
    "handoff.tool_failed": "Something went wrong on our side. I'm passing you to a person.",
    "handoff.task": "I can't do that myself, so I've passed it to our team with the details.",
    "handoff.staff_only": "Our team is answering all chats for now, so I've passed yours to them.",
    "not-made": "I haven't made that change.",
    "handoff.approval": "That needs approval from our team, so I've passed it to them.",
    "handoff.outcome_unknown": (
        "I couldn't confirm whether that went through. A person on our team will check."
    ),
    "no-person.slack": (
        "I can't take this further, and nobody will join this chat. "
        "I'm sending our team a note about it, but I can't promise a reply."
    ),
    "no-person.nowhere": (
        "I'm sorry, I can't take this further, and nobody from our team will join this chat. "
        "Please contact {{ store }} another way."
    ),
    "no-person.safety": "If anyone is in danger, please call your local emergency number now.",
    "read-back": "{{ what | capitalize }}",
    "photo-attached": "Attached",
    "photo": "Thanks for the photo. I can't look at it myself, but it is saved here for our team.",
    "rehearsed": "(This is a rehearsal, so the change was not carried out.)",
    "button.yes": "Yes",
    "button.no": "No",
    "button.go-ahead": "Yes, go ahead",
    "button.worked": "Yes, it works",
    "button.did-not-work": "No, it doesn't",
    "button.all": "All of them",
    "button.submit": "Send",
    "button.person": "Talk to a person",
    "button.thats-all": "That's all",
    "button.done": "No, that's all",
    **WAITING_LINES,
    **IDENTITY_LINES,
    **MEMORY_LINES,
}


@lru_cache(maxsize=2048)
def _compiled(template: str) -> Template:
    return JINJA.from_string(parse(template))


@lru_cache(maxsize=2048)
def names_in(template: str) -> frozenset[str]:
    """The values that a template uses. Raises `jinja2.TemplateSyntaxError` on a broken one."""
    return frozenset(meta.find_undeclared_variables(parse(template)))


def render(template: str, values: Mapping[str, object]) -> str:
    return _compiled(template).render(values).strip()
