"""A chat for a plugin's tests, which keeps the desk's insides to itself."""

from collections.abc import Mapping
from pathlib import Path

from handrail.desk import rehearsal
from handrail.desk.rehearsal import Exchange
from handrail.dialogue.questions import Reader
from handrail.service.agents.models import Model


class Rehearsal:
    """A chat held in memory, with back ends of its own. `rehearse` starts one."""

    _chat: rehearsal.Rehearsal

    async def send(self, *texts: str) -> Exchange:
        """Say something, or several things at once, and run every tool that follows."""
        return await self._chat.send(*texts)

    def sign_in(self, email: str, token: str = "rehearsal") -> None:
        """Go on as a customer whom the shop has vouched for."""
        self._chat.sign_in(email, token)

    def set_context(self, **values: str) -> None:
        """As the shop's page would."""
        self._chat.set_context(**values)

    def remember(self, email: str, /, **values: str | Mapping[str, str]) -> None:
        """As if that customer had given these in an earlier chat. Raises `ValueError`."""
        self._chat.remember(email, **values)

    def remember_chat(self, earlier: "Rehearsal", days_ago: int = 1) -> None:
        """Make another rehearsal a past chat of whoever was verified in it."""
        self._chat.remember_chat(earlier._chat, days_ago)


def rehearse(
    store: str | Path, reader: Reader | None = None, model: Model | None = None
) -> Rehearsal:
    """Start a chat with a store, by its folder or an example's name.

    Without a reader or a model, the store's own is loaded.
    """
    chat = Rehearsal()
    chat._chat = rehearsal.rehearse(store, reader, model)
    return chat
