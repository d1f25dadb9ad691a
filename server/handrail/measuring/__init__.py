"""Measures a store: its readings on labelled cases, its gates, and its scripted conversations."""
