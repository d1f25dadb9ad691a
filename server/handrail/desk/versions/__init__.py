"""Drafts, published versions, and which of them each chat runs on."""
