"""Agents as plugins declare them, and the model behind them."""
