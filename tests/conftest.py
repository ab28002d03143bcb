import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-pictures", action="store_true", help="draw the images in tests/reference afresh")


@pytest.fixture(autouse=True, scope="session")
def _own_user_folders(tmp_path_factory):
    """No test reads or writes the real user's cache, printer profiles or recorded pictures."""
    for folder in ("CACHE", "CONFIG", "DATA"):
        os.environ[f"CUTSHEET_{folder}_DIR"] = str(tmp_path_factory.mktemp(folder.lower()))
