"""Users' tables, the reports on them, and the flights."""
