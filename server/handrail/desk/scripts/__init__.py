"""A store's scripted conversations, and what they expect."""
