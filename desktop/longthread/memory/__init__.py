"""Everything that is stored, in one SQLite database."""
