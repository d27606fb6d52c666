"""A tiny project around the real main.py, whose dependencies install without a network."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

MAIN = Path(__file__).parents[2] / "main.py"
PATIENCE = 180

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses Unix signals, terminals or links")

PACKAGES = {
    "pygame_ce-2.5": {"pygame/__init__.py": "BUILD = 'pygame-ce 2.5'"},
    "pygame_ce-2.10": {"pygame/__init__.py": "BUILD = 'pygame-ce 2.10'"},
    "pygame-2.6": {"pygame/__init__.py": "BUILD = 'classic'"},
    "numba-0.61": {"numba/__init__.py": ""},
    "pytest-8.0": {"pytest.py": "import os\ndef main(arguments): print(os.getcwd(), arguments); return 5"},
}

LAUNCH = """
import importlib.util, json, os, sys

def main(arguments):
    preloaded = sorted({"pygame", "numba", "subprocess", "importlib.metadata"} & set(sys.modules))
    if "CRASH" in os.environ:
        raise RuntimeError("the board fell over")
    if arguments == ["wait"]:
        print("waiting", flush=True)
        sys.stdin.read()
    import pygame
    print(json.dumps({
        "arguments": arguments,
        "input": sys.stdin.read() if "-" in arguments else None,
        "folder": os.getcwd(),
        "prefix": sys.prefix,
        "pygame": pygame.BUILD,
        "numba": importlib.util.find_spec("numba") is not None,
        "preloaded": preloaded,
    }))
    return 2 if "--bad" in arguments else 0
"""


def build_wheels(folder):
    for package, files in PACKAGES.items():
        name, version = package.split("-")
        info = f"{package}.dist-info"
        contents = {
            **files,
            f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n",
            f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        }
        contents[f"{info}/RECORD"] = "".join(f"{path},,\n" for path in [*contents, f"{info}/RECORD"])
        with zipfile.ZipFile(folder / f"{package}-py3-none-any.whl", "w") as wheel:
            for path, text in contents.items():
                wheel.writestr(path, text)
    return folder


def site_packages(environment):
    return next(environment.glob("[Ll]ib/**/site-packages"))


class Project:
    def __init__(self, folder, wheels):
        self.wheels = wheels
        self.root = folder / "my gämes"
        self.venv = self.root / ".venv"
        self.own_python = folder / "own python"
        self.working_folder = folder / "elsewhere"
        self.working_folder.mkdir()
        (self.root / "gameui").mkdir(parents=True)
        (self.root / "gameui" / "__init__.py").touch()
        (self.root / "gameui" / "launch.py").write_text(LAUNCH)
        shutil.copy(MAIN, self.root)
        self.require("pygame-ce>=2.5,<2.6", "numba>=0.61; sys_platform != 'no such system'")
        venv.create(self.own_python, symlinks=sys.platform != "win32")
        python = self.own_python / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        self.command = [str(python), str(self.root / "main.py")]
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON"))},
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": wheels.as_uri(),
            "VIRTUAL_ENV": str(self.own_python),
        }
        self.environment.pop("CI", None)

    def require(self, *dependencies):
        (self.root / "pyproject.toml").write_text(
            f"[project]\ndependencies = {json.dumps(dependencies)}\n[dependency-groups]\ntest = ['pytest>=8']"
        )

    def unpack(self, environment, *packages):
        for package in packages:
            with zipfile.ZipFile(self.wheels / f"{package}-py3-none-any.whl") as wheel:
                wheel.extractall(site_packages(environment))

    def import_main(self):
        spec = importlib.util.spec_from_file_location("stand_in_main", self.root / "main.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def go_offline(self):
        del self.environment["PIP_FIND_LINKS"]

    def start(self, *arguments, **options):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [*self.command, *arguments]
        return subprocess.Popen(
            command, cwd=self.working_folder, env=self.environment, text=True, **{**pipes, **options}
        )

    def run(self, *arguments, typed=""):
        return Outcome(self.start(*arguments), typed)


class Outcome:
    def __init__(self, process, typed=""):
        try:
            self.output, self.notices = process.communicate(typed, timeout=PATIENCE)
        finally:
            process.kill()
        self.status = process.returncode

    @property
    def game(self):
        """What the stand-in game saw. Anything else on standard output makes this fail."""
        assert self.output, self.notices
        return json.loads(self.output)
