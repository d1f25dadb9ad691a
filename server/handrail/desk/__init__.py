"""The use cases: stores, conversations, handoffs and staff."""
