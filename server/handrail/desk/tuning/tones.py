"""The tone presets: other wordings for the stock lines that carry tone."""

from collections.abc import Mapping

from handrail.desk.config.persona import Tone

TONES: Mapping[Tone, Mapping[str, str]] = {
    "standard": {},
    "friendly": {
        "greeting": (
            "Hi there! I'm the automated assistant at {{ store }}. What can I do for you today?"
        ),
        "ask-intent": "What can I do for you?",
        "hello": "Hi there!",
        "welcome": "Any time!",
        "take-your-time": "No rush, I'll be right here.",
        "clarify": "I'd love to get this right! Is it one of these?",
        "cannot-help": "Sorry, I didn't quite get that! Here's what I can do for you.",
        "ask": "Could you tell me the {{ wanted }}?",
        "ask-which": "And which {{ wanted }} is it?",
        "missed": "Oops, I didn't catch that.",
        "noted": "Great, I've got that.",
        "why": "It helps me sort this out for you.",
        "check-value": "Just so I've got it right: is the {{ wanted }} “{{ value }}”?",
        "confirm": "Happy for me to go ahead?",
        "confirm-again": "Nothing's changed yet! I just need a clear yes or no to exactly this.",
        "corrected": "No problem, I've updated that.",
        "declined": "No problem, I won't do that.",
        "ask-fixed": "Did that do the trick?",
        "fixed": "Brilliant, so glad that worked!",
        "dropped": "No worries, I'll leave that.",
        "switched": "Sure thing, let's do that first!",
        "queued": "Happy to! Let's take those one at a time.",
        "come-back": "Want to pick up “{{ request }}” again?",
        "wrap-up": "Anything else I can do for you?",
        "goodbye": "Thanks so much for chatting with {{ store }}. Have a lovely day!",
        "handoff": "Let me get a person from our team for you. They'll see everything so far.",
        "handoff.request": "Of course! I'm passing you to a person on our team.",
        "handoff.frustration": "I'm really sorry about all this. Let me get a person for you.",
        "handoff.tool_failed": (
            "Sorry, something went wrong on our side! I'm getting a person for you."
        ),
    },
    "formal": {
        "greeting": "Welcome to {{ store }}. I am an automated assistant. How may I help you?",
        "ask-intent": "How may I help you?",
        "hello": "Good day.",
        "welcome": "You are welcome.",
        "take-your-time": "Please take your time.",
        "clarify": "To be certain, is your request one of the following?",
        "cannot-help": "I apologise, I did not understand. I can assist with the following.",
        "ask": "Please provide the {{ wanted }}.",
        "ask-which": "Please indicate which {{ wanted }} it is.",
        "missed": "I apologise, I did not understand that.",
        "noted": "Thank you, that is noted.",
        "why": "It is required to process your request.",
        "check-value": "Please confirm: is the {{ wanted }} “{{ value }}”?",
        "confirm": "Do you wish me to proceed?",
        "confirm-again": "Nothing has been changed. Please answer yes or no to exactly this.",
        "corrected": "Thank you, I have amended that.",
        "declined": "Very well, I shall not proceed.",
        "ask-fixed": "Has that resolved the problem?",
        "fixed": "I am pleased that it is resolved.",
        "dropped": "Very well, I shall leave that.",
        "switched": "Certainly. We shall attend to that first.",
        "queued": "I shall attend to those in turn.",
        "come-back": "Would you like to return to your earlier request, “{{ request }}”?",
        "wrap-up": "May I assist you with anything else?",
        "goodbye": "Thank you for contacting {{ store }}. Goodbye.",
        "handoff": "I shall refer you to a member of our team, who will see this conversation.",
        "handoff.request": "Certainly. I shall refer you to a member of our team.",
        "handoff.frustration": (
            "I apologise for the difficulty. I shall refer you to a member of our team."
        ),
        "handoff.tool_failed": (
            "I regret that an error has occurred. I shall refer you to a member of our team."
        ),
    },
    "brief": {
        "greeting": "{{ store }}'s automated assistant. How can I help?",
        "ask-intent": "How can I help?",
        "hello": "Hi.",
        "welcome": "Sure.",
        "take-your-time": "OK.",
        "clarify": "One of these?",
        "cannot-help": "I didn't follow. I can help with these.",
        "ask": "The {{ wanted }}?",
        "ask-which": "Which {{ wanted }}?",
        "missed": "I missed that.",
        "noted": "Noted.",
        "why": "Your request needs it.",
        "check-value": "Is the {{ wanted }} “{{ value }}”?",
        "confirm": "Go ahead?",
        "confirm-again": "Nothing is changed yet. Yes or no?",
        "corrected": "Updated.",
        "declined": "OK, not done.",
        "ask-fixed": "Fixed?",
        "fixed": "Good.",
        "dropped": "OK.",
        "switched": "That first.",
        "queued": "One at a time.",
        "come-back": "Back to “{{ request }}”?",
        "wrap-up": "Anything else?",
        "goodbye": "Thanks from {{ store }}. Bye.",
        "handoff": "Passing you to our team.",
        "handoff.request": "Passing you to a person.",
        "handoff.frustration": "Sorry. Passing you to a person.",
        "handoff.tool_failed": "Something went wrong. Passing you to a person.",
    },
}

GREETINGS_BY_NAME: Mapping[Tone, str] = {
    "standard": (
        "Hi! I'm {{ agent_name }}, the automated assistant at {{ store }}. "
        "What can I help you with?"
    ),
    "friendly": (
        "Hi there! I'm {{ agent_name }}, the automated assistant at {{ store }}. "
        "What can I do for you today?"
    ),
    "formal": (
        "Welcome to {{ store }}. I am {{ agent_name }}, an automated assistant. How may I help you?"
    ),
    "brief": "{{ agent_name }}, {{ store }}'s automated assistant. How can I help?",
}
"""For an agent that has a name. Admins edit these, so they hold no conditions."""
