"""What the agent says about remembered details and earlier chats."""

MEMORY_LINES = {
    "memory.check": "Last time, the {{ wanted }} was “{{ value }}”. Shall I use that again?",
    "memory.forgotten": "OK, I've forgotten that one.",
    "recall.unverified": (
        "I can only look at earlier chats once I know it's you, such as when you're signed in "
        "to our site. I can still help from here."
    ),
    "recall.none": "I can't find an earlier chat in which you were signed in or gave a code.",
    "recall.chat": "You chatted with us on {{ day }}{% if about %} about {{ about }}{% endif %}.",
    "recall.request": "“{{ request }}”{% if order %} (order {{ order }}){% endif %}",
    "recall.done": "This was done: {{ change }}.",
    "recall.waiting": "This is waiting for our team's approval: {{ change }}.",
    "recall.not-done": "This didn't go ahead: {{ change }}.",
    "recall.unknown": "I couldn't confirm whether this went through: {{ change }}.",
    "recall.no-change": "I made no changes in that chat.",
    "recall.with-staff": "That chat is still with our team.",
    "recall.closed-by-staff": "Our team closed that chat.",
    "recall.next": "What can I help you with now?",
    "recall.check-order": "Is this about order {{ value }}, as in that chat?",
}
