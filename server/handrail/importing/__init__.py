"""Reads a shop's CSV export of orders, keeps them, and serves them as a back end."""
