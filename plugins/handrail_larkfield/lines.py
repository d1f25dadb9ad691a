"""All that the customer is told."""

READ_BACKS = {
    "give-credit": "Add {{ credit }} in store credit",
    "open-trace": "Have the carrier trace your parcel",
    "give-goodwill": "Add {{ goodwill }} in goodwill credit",
    "refund-shipping": "Refund {{ shipping }} for shipping",
    "refund-order": "Refund {{ full_refund }} for your order",
    "reship": "Send a new one today, free, to arrive by {{ arrival }}",
    "recall-parcel": "Recall the held parcel",
    "resend": "Resend your order and charge you {{ resend_cost }}",
    "resend-elsewhere": "Resend your order to a new address and charge you {{ resend_cost }}",
    "book-call": "Have our care lead call you",
}
DONE = {
    "give-credit": "I've added {{ credit }} in store credit to your account.",
    "open-trace": "I've asked the carrier to trace your parcel.",
    "give-goodwill": "I've added {{ goodwill }} in goodwill credit to your account.",
    "refund-shipping": "{{ shipping }} is on its way back to your original payment method.",
    "refund-order": "{{ full_refund }} is on its way back to your original payment method.",
    "reship": "A new one ships today, and should arrive by {{ arrival }}.",
    "recall-parcel": "I've recalled the held parcel.",
    "resend": "Your order is going out again, for {{ resend_cost }}.",
    "resend-elsewhere": "Your order is going out to the new address, for {{ resend_cost }}.",
    "book-call": "Our care lead will call you.",
}
CAUSES = {
    "delivered": (
        "The carrier scanned your {{ item }} as delivered on {{ scanned_on }}. "
        "If you don't have it, please ask for a person."
    ),
    "not-due": "Your {{ item }} isn't late yet. It is due by {{ promised_on }}.",
    "never-left": (
        "I'm sorry, this is our fault. Your {{ item }} never left our warehouse"
        "{% if hold_up %}: it was held on {{ scanned_on }} after {{ hold_up }}{% endif %}."
    ),
    "delayed": (
        "I'm sorry for the wait. The carrier has your {{ item }}, and last scanned it on "
        "{{ scanned_on }}{% if hold_up %}, held up by {{ hold_up }}{% endif %}. It's too soon to "
        "send another. If it goes {{ quiet_business_days }} business days without a scan, "
        "tell us and we will."
    ),
    "quiet": (
        "I'm sorry. The carrier picked up your {{ item }}, "
        "but hasn't scanned it since {{ scanned_on }}."
    ),
    "lost": "I'm sorry. The carrier declared your {{ item }} lost on {{ scanned_on }}.",
    "wrong-address": (
        "The carrier couldn't deliver your {{ item }} on {{ scanned_on }}, because the address on "
        "the order was wrong. We can resend it at your cost."
    ),
    "refused": (
        "The carrier brought your {{ item }} on {{ scanned_on }}, and the signature was refused. "
        "We can resend it at your cost."
    ),
}
LINES = {
    "ask.order_id": "What's the order number?",
    "ask.email": "Which email address do you use with us?",
    "ask.address": "Where should we send it?",
    "ask.choice": "Which would you like?",
    "late.not-found": "Sorry, that order number and email address don't match an order of ours.",
    "late.checking-account": "Checking your account",
    "late.checking-scans": "Following the scans of {{ order_id }}",
    "late.checking-policy": "Working out what we owe you",
    "late.choice": (
        "You can have a new one, free, by {{ arrival }}, or a full refund of {{ full_refund }}."
    ),
    "late.no-stock": "We have none left to send, so I can refund you in full.",
    "late.no-refund": "I can't offer a refund for this order, but here is what I can do.",
    "late.settled": "We've already done all that I can offer on this order.",
    "late.done-before": "That has already been done on this order.",
    "late.not-owed": "I can no longer offer that on this order.",
    "late.out-of-date": "That no longer matches your order, so I haven't done it.",
    **{f"late.{name}": line for name, line in CAUSES.items()},
    **{f"{tool}.read-back": line for tool, line in READ_BACKS.items()},
    **{f"{tool}.done": line for tool, line in DONE.items()},
}
