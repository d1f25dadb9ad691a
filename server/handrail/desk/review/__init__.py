"""The review queue: what the agent did not understand, and teaching it."""
