"""How far a store lets its agent go: its mode, and its rules on money."""
