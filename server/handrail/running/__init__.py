"""Brings the dialogue what it asks for: readings, and the results of tools."""
