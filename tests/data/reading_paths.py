"""Reading with the optional libraries, and without them."""

from unittest.mock import patch

from replicability_app.data.tables import TableError, accelerators, read_counts


def both_paths(data, reading=None):
    """Return the counts or raise the error, on which both paths must agree."""

    def result():
        try:
            return read_counts(data, reading)
        except TableError as error:
            return str(error)

    fast = result()
    with patch.object(accelerators, "library", lambda name: None):
        assert result() == fast
    if isinstance(fast, str):
        raise TableError(fast)
    return fast
