"""The ways out of Handrail: SMTP, Slack and webhooks."""
