"""The stock lines for a customer who waits for a person, in the chat and by email."""

WAITING_LINES = {
    "team.online": "{{ names }} {{ 'is' if count == 1 else 'are' }} online",
    "team.away": "Our team is away right now",
    "team.closed": "Our team is back {{ when }}",
    "when.today": "today at {{ time }} {{ zone }}",
    "when.tomorrow": "tomorrow at {{ time }} {{ zone }}",
    "when.later": "on {{ day }} at {{ time }} {{ zone }}",
    "wait.closed": "Our team is off duty, and will be back {{ when }}. Your chat is in the queue.",
    "wait.away": (
        "Nobody from our team is online right now. "
        "Your chat is in the queue, and we'll answer as soon as someone is back."
    ),
    "wait.no-answer": "Sorry, nobody has been able to answer yet. I've reminded the team.",
    "wait.usual": "We usually reply {{ usual_reply }}.",
    "wait.ask-email": "Leave your email address and we'll send you our reply, so you needn't wait.",
    "wait.have-email": (
        "You needn't wait: we'll send our reply to {{ email }}, or to another address if you like."
    ),
    "wait.no-mail": "Our reply will appear here, so please check back in this browser.",
    "email.label": "Email address",
    "email.submit": "Email me",
    "email.left": "Thanks. If you miss our reply here, we'll send it to {{ email }}.",
    "email.wrong": "That doesn't look like an email address. It should be like name@example.com.",
    "email.too-many": "The address can't be changed again here. Please tell our team in the chat.",
    "email.not-now": "We can't take an email address here. Our reply will appear in this chat.",
    "mail.subject": "{{ store }} has replied to your chat",
    "mail.intro": "Here is what you missed in your chat with {{ store }}.",
    "mail.assistant": "Automated assistant",
    "mail.photo": "Sent a photo. Open the chat to see it.",
    "mail.return": "Your return to {{ store }}",
    "mail.link": "Open the chat",
    "mail.footer": (
        "This address was given in a chat with {{ store }}. If that wasn't you, please ignore "
        "this email. The link works for {{ days }} days and opens your chat, so don't forward it."
    ),
}
