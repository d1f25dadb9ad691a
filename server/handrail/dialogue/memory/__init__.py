"""A verified customer's details and earlier chats, in the agent's turn."""
