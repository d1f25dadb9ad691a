"""The readers: each answers typed questions about a transcript with probabilities."""
