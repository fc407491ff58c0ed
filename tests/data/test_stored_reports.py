"""Reports that people hold. Never edit the frozen file."""

import json
from pathlib import Path

import pytest

from replicability_app.data.report import Agreement, make_report
from replicability_app.data.tables import TableError, read_counts

STORED = (Path(__file__).parents[1] / "data" / "report_v1.json").read_bytes()


def test_a_version_one_report_opens_with_its_answer_and_fingerprint():
    again = make_report(read_counts(STORED), Agreement(0.1, 0.05)).to_json()
    assert json.loads(STORED).items() <= again.items()


def test_a_newer_report_is_refused():
    with pytest.raises(TableError, match="newer version"):
        read_counts(STORED.replace(b'"format_version": 1', b'"format_version": 99'))
