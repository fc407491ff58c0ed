"""What the page learns of an uploaded file."""

from typing import Any

from replicability_app.data.tables import TableError, read_counts


def read_upload(data: bytes, coin: str, outcome: str) -> dict[str, Any]:
    """Labs' files may differ in shape, so one that lacks the named columns is tried without."""
    errors = []
    for columns in dict.fromkeys([(coin, outcome), ("", "")]):
        try:
            return read_counts(data, coin=columns[0], outcome=columns[1]).to_json()
        except TableError as error:
            errors.append(str(error).replace("(--coin, --outcome)", "under More"))
    return {"error": errors[0]}
