"""The conversation as pure functions over its log. No I/O and no clock."""
