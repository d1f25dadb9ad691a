"""Applies a store's own settings to what its plugins supply."""
