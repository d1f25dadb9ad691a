"""Opening hours and holidays: reading them as people type them, and telling when they fall."""
