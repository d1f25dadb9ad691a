"""The database: its tables, their migrations, and the statements that the desk runs."""
