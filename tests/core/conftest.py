import pytest


@pytest.fixture(scope="session")
def stats():
    return pytest.importorskip("scipy.stats", reason="SciPy is the oracle")
