"""Workflows as plugins declare them: nodes over typed state."""
