"""The one reader of users' files, for the page and the command. docs/your-data.md has the rules."""

from replicability_app.data.tables.asking import Question
from replicability_app.data.tables.counts import MAX_BYTES, MAX_COINS, Counts, TableError
from replicability_app.data.tables.reader import effort, read_counts

__all__ = ["MAX_BYTES", "MAX_COINS", "Counts", "Question", "TableError", "effort", "read_counts"]
