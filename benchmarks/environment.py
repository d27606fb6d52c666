"""The benchmarks' own environment, so that the peers never enter the one that Plyscope runs in.

This needs only the standard library: it must work in a fresh checkout.
"""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAIN = ROOT / "main.py"
FOLDER = ROOT / ".venv-benchmarks"
PYTHON = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = FOLDER / "installed.txt"  # a requirement a line, written once pip has met it


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def requirements() -> tuple[list[str], list[str]]:
    """What Plyscope needs, and what only the benchmarks do."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return settings["project"]["dependencies"], settings["dependency-groups"]["benchmarks"]


def already_installed() -> list[str]:
    return INSTALLED.read_text(encoding="utf-8").splitlines() if INSTALLED.exists() else []


def install(wanted: list[str]) -> bool:
    known = already_installed()
    missing = [each for each in wanted if each not in known]
    if not missing:
        return True
    say(f"Installing into {FOLDER.name}: {', '.join(missing)}")
    pip = [PYTHON, "-I", "-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--no-user", "--prefer-binary", *missing], stdout=sys.stderr):
        return False
    INSTALLED.write_text("\n".join([*known, *missing]), encoding="utf-8")
    return True


def prepare() -> Path:
    """Gives its Python. A peer that cannot be installed is left out, and tried again next time."""
    essentials, peers = requirements()
    if not (INSTALLED.exists() and PYTHON.exists()):
        try:
            venv.create(FOLDER, clear=True, with_pip=True, symlinks=sys.platform != "win32")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not make {FOLDER} ({error}). Debian and Ubuntu need the package python3-venv.")
    if not install(essentials):
        sys.exit("Could not install what Plyscope needs. Check the connection, or use --no-install.")
    for peer in peers:
        if not install([peer]):
            say(f"Could not install {peer}, so the rows that need it are skipped.")
    return PYTHON
