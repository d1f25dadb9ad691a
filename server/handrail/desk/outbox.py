"""Sends email, Slack messages and webhooks, with retries."""

from handrail.desk.parts import Part


class Outbox(Part):
    pass
