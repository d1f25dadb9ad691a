"""Reads help articles, and finds the passages that answer a question."""
