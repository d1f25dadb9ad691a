"""The mail that tells a customer what they missed."""

from collections.abc import Sequence
from datetime import datetime

from handrail.desk.courier import LINK_LASTS, to_customer
from handrail.desk.customer_view import Shown
from handrail.desk.stores import Store
from handrail.sending.letters import Letter
from handrail.storage.deliveries import Delivery


def catch_up_mail(
    store: Store, conversation: str, address: str, missed: Sequence[Shown], at: datetime
) -> Delivery:
    quotes: list[tuple[str, str]] = []
    for part in missed:
        who = part.staff_name or store.line("mail.assistant")
        words = store.line("mail.photo") if part.photo else part.as_text()
        if quotes and quotes[-1][0] == who:
            words = f"{quotes.pop()[1]}\n\n{words}"
        quotes.append((who, words))
    letter = Letter(
        to=[address],
        subject=store.line("mail.subject"),
        intro=store.line("mail.intro"),
        quotes=quotes,
        link_label=store.line("mail.link"),
        footer=store.line("mail.footer", days=LINK_LASTS.days),
    )
    return to_customer(store, conversation, "replies", letter, at)
