"""A whole desk in one archive, and back again."""
