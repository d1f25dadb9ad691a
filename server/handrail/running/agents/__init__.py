"""Runs agents: a model, with tools that only look things up."""
