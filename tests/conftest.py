import gc
import os
from pathlib import Path
from tempfile import mkdtemp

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


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    """No test reads or writes the settings and games of whoever runs it."""
    folder = Path(mkdtemp(dir=homes)) / "plyscope"  # pytest's `mktemp` would list every earlier folder
    monkeypatch.setenv("PLYSCOPE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="module")
def earlier_objects_are_frozen():
    """The window collects garbage at each layout, and need not walk all that earlier tests have loaded."""
    gc.collect()
    gc.freeze()
