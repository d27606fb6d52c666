import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["PLYSCOPE_COMPILE_AHEAD"] = "0"  # or a window would leave minutes of work behind it

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

PROJECT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def reference_data():
    """Published positions and counts, which are not part of the project. Tests skip without them."""
    folder = Path(os.environ.get("PLYSCOPE_TEST_DATA", PROJECT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no reference data; set PLYSCOPE_TEST_DATA to its folder")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the settings and games of whoever runs it."""
    folder = tmp_path_factory.mktemp("home") / "plyscope"
    monkeypatch.setenv("PLYSCOPE_HOME", str(folder))
    return folder


def pytest_collection_finish():
    # The window collects garbage whenever it is laid out, and need not walk all of pytest each time.
    gc.freeze()
