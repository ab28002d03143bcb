import importlib
import os
import pkgutil

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--update-pictures", action="store_true", help="draw the images in tests/reference afresh")


def pytest_collection_finish(session):
    """Hypothesis also draws from the constants of whichever of our modules are loaded. With all of them loaded, its
    examples do not depend on which tests have run before."""
    if any(is_hypothesis_test(item.function) for item in session.items):
        for module in pkgutil.walk_packages(importlib.import_module("cutsheet").__path__, "cutsheet."):
            if module.name != "cutsheet.__main__":
                importlib.import_module(module.name)


@pytest.fixture(autouse=True, scope="session")
def _own_user_folders(tmp_path_factory):
    """No test reads or writes the real user's cache, printer profiles or recorded pictures."""
    for folder in ("CACHE", "CONFIG", "DATA"):
        os.environ[f"CUTSHEET_{folder}_DIR"] = str(tmp_path_factory.mktemp(folder.lower()))
