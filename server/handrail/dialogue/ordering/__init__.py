"""The repeat step: builds an order from a menu, over many messages."""
