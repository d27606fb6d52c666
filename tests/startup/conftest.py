import shutil

import pytest

from tests.startup.stand_in import Outcome, Project, build_wheels


@pytest.fixture(scope="session")
def wheels(tmp_path_factory):
    return build_wheels(tmp_path_factory.mktemp("wheels"))


@pytest.fixture
def project(tmp_path, wheels):
    """A project with no .venv, started by a Python that has no packages at all."""
    return Project(tmp_path, wheels)


@pytest.fixture(scope="session")
def first_starts(tmp_path_factory, wheels):
    """A new project started twice at once. Other tests copy its .venv, since setting up pip is slow."""
    project = Project(tmp_path_factory.mktemp("first"), wheels)
    first, second = project.start("two words", "-"), project.start("--bad")
    return project, Outcome(first, typed="4 4 3\n"), Outcome(second)


@pytest.fixture
def prepared(project, first_starts):
    """A project with a complete .venv, which was made in another folder and moved here."""
    shutil.copytree(first_starts[0].venv, project.venv, symlinks=True)
    return project
