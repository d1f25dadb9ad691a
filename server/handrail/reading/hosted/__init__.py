"""What the readers that call a paid service have in common."""
