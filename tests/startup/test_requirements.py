"""main.py reads requirements without the packaging library, which referees here."""

import ast
import itertools
import platform
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

import main

SETTINGS = tomllib.loads((main.ROOT / "pyproject.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("testing", [False, True])
@pytest.mark.parametrize(
    ("system", "machine"),
    [("linux", "x86_64"), ("win32", "AMD64"), ("darwin", "arm64"), ("darwin", "x86_64")],
)
def test_the_real_requirements_are_read_as_pip_reads_them(monkeypatch, system, machine, testing):
    lines = SETTINGS["project"]["dependencies"] + (SETTINGS["dependency-groups"]["test"] if testing else [])
    expected = {
        canonicalize_name(each.name): {(bound.operator, bound.version) for bound in each.specifier}
        for each in map(Requirement, lines)
        if not each.marker or each.marker.evaluate({"sys_platform": system, "platform_machine": machine})
    }
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(platform, "machine", lambda: machine)
        found = main.read_requirements(testing)
    assert {each.name: set(each.bounds) for each in found} == expected


def test_versions_are_ordered_by_number():
    versions = ["0.6.9", "0.6.14", "0.7", "0.7.0", "4", "4.1.post1", "4.10", "2024.1+local"]
    for left, right in itertools.product(versions, repeat=2):
        expected = Version(Version(left).base_version) < Version(Version(right).base_version)
        assert (main.release(left) < main.release(right)) == expected


def test_the_oldest_python_is_the_one_in_pyproject():
    assert SETTINGS["project"]["requires-python"] == ">={}.{}".format(*main.OLDEST_PYTHON)


def test_a_requirement_that_cannot_be_checked_is_named(project):
    project.require("pygame-ce~=2.5")
    outcome = project.run()
    assert outcome.status == 1
    assert "does not understand '~=2.5'" in outcome.notices


def test_the_libraries_that_are_imported_are_the_ones_that_are_declared():
    imported = {
        name.partition(".")[0]
        for top in ("engines", "gameui")
        for file in (main.ROOT / top).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (
            [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
        )
    }
    # Numba chooses the version of llvmlite.
    libraries = imported - sys.stdlib_module_names - {"engines", "gameui", "llvmlite"}
    packages = {"bs4": "beautifulsoup4", "PIL": "pillow", "pygame": "pygame-ce"}
    lines = SETTINGS["project"]["dependencies"] + SETTINGS["project"]["optional-dependencies"]["cluster"]
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    assert {canonicalize_name(packages.get(name, name)) for name in libraries} == declared
