#!/usr/bin/env python3
"""Start Plyscope, or its tests with `python main.py test`, preparing .venv first if that is needed.

An old Python must get as far as the version check, so this file keeps to the syntax of 3.6.
Modules that a warm start does not need are imported where they are used.
"""

import operator
import os
import re
import sys
from collections import namedtuple
from contextlib import suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
OPTIONAL_PACKAGES = {"numba"}
# Building these from source takes minutes, and fails without a C compiler and its libraries.
WHEEL_ONLY_PACKAGES = ("pygame-ce", "numpy")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
SETUP_LOCK = VENV / "setup.lock"
SETUP_UNFINISHED = VENV / "setup.unfinished"
RESTARTED_IN_VENV = "PLYSCOPE_HANDED_OVER"

COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

Requirement = namedtuple("Requirement", ["text", "name", "bounds"])


class SetupError(Exception):
    """Set-up cannot go on; the message tells the user what to do."""


def say(message: str) -> None:
    print(f"Plyscope: {message}", file=sys.stderr, flush=True)


# What the project needs


def read_requirements(testing: bool) -> "list[Requirement]":
    import tomllib

    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    lines = settings["project"]["dependencies"] + (settings["dependency-groups"]["test"] if testing else [])
    requirements = []
    for line in lines:
        text, _, marker = line.partition(";")
        if not marker or marker_holds(marker):
            name, bounds = parse(r"([\w.-]+)(?:\[.*\])?(.*)", text)
            limits = [parse(r"([<>]=?|[=!]=) *([\d.]+)", bound) for bound in bounds.split(",") if bound]
            requirements.append(Requirement(text.strip(), canonical(name), limits))
    return requirements


def marker_holds(marker: str) -> bool:
    import platform

    facts = {"sys_platform": lambda: sys.platform, "platform_machine": platform.machine}

    def holds(clause: str) -> bool:
        fact, sign, value = parse(rf"""({"|".join(facts)}) *([=!]=) *['"](.*)['"]""", clause)
        return bool(COMPARISONS[sign](facts[fact](), value))

    return any(all(map(holds, option.split(" and "))) for option in marker.split(" or "))


def parse(pattern: str, text: str) -> "tuple[str, ...]":
    found = re.fullmatch(pattern, text.strip())
    if not found:
        raise SetupError(f"main.py does not understand {text.strip()!r} in pyproject.toml.")
    return found.groups()


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def release(version: str) -> "list[int]":
    """The leading numbers, padded so that 4.1 equals 4.1.0."""
    numbers = re.findall(r"\d+", re.split(r"[^\d.]", version)[0])
    return [int(number) for number in numbers] + [0] * (6 - len(numbers))


# What an environment has


def installed_versions(search_path: "list[str]") -> "dict[str, str]":
    """Read from folder names, since importing importlib.metadata would double the cost of the check."""
    versions: dict[str, str] = {}
    for folder in search_path:
        with suppress(OSError):
            for entry in Path(folder).iterdir():
                if entry.suffix in (".dist-info", ".egg-info"):
                    name, _, version = entry.stem.partition("-")
                    versions.setdefault(canonical(name), version)
    return versions


def pygame_is_ce(search_path: "list[str]") -> bool:
    """Classic pygame overwrites the same files and leaves pygame-ce listed, so look at the code."""
    for folder in search_path:
        with suppress(OSError):
            return b"pygame-ce" in Path(folder, "pygame", "__init__.py").read_bytes()
    return False


def satisfies(requirements: "list[Requirement]", search_path: "list[str]") -> bool:
    versions = installed_versions(search_path)

    def is_met(requirement: Requirement) -> bool:
        if requirement.name not in versions:
            return requirement.name in OPTIONAL_PACKAGES
        if requirement.name == "pygame-ce" and not pygame_is_ce(search_path):
            return False
        version = release(versions[requirement.name])
        return all(COMPARISONS[sign](version, release(bound)) for sign, bound in requirement.bounds)

    return all(map(is_met, requirements))


def venv_search_path() -> "list[str]":
    """The sys.path of .venv; empty if its Python does not start, is too old or is not a virtual one."""
    import subprocess

    report = (
        f"import os, sys; assert sys.version_info >= {OLDEST_PYTHON};"
        "sys.stdout.buffer.write(os.fsencode('\\0'.join([sys.prefix, *sys.path])))"
    )
    with suppress(OSError, subprocess.CalledProcessError):
        command = [str(VENV_PYTHON), "-I", "-c", report]
        answer = subprocess.check_output(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        prefix, *search_path = os.fsdecode(answer).split("\0")
        if VENV.samefile(prefix):
            return search_path
    return []


def venv_is_ready(requirements: "list[Requirement]") -> bool:
    return satisfies(requirements, venv_search_path()) and not SETUP_UNFINISHED.exists()


def this_python_is_ready(requirements: "list[Requirement]") -> bool:
    half_installed = SETUP_UNFINISHED.exists() and VENV.samefile(sys.prefix)
    return not half_installed and satisfies(requirements, sys.path)


# Preparing .venv


def prepare_venv(requirements: "list[Requirement]") -> None:
    if os.pathsep in str(VENV):
        cause = f"Python cannot make an environment in {ROOT}, because the path has a {os.pathsep!r} in it"
        raise SetupError(f"{cause}. Rename that folder, or move Plyscope.")
    if VENV.is_symlink():
        raise SetupError(f"{VENV} is a link to an environment that lacks packages. Remove the link.")
    try:
        VENV.mkdir(exist_ok=True)
        with SETUP_LOCK.open("a") as lock:
            if not try_lock(lock.fileno()):
                wait_for_lock(lock.fileno())
            if not venv_is_ready(requirements):
                install(requirements)
    except OSError as error:
        advice = "Move Plyscope to a folder that you can write to, or delete .venv."
        raise SetupError(f"cannot write to {VENV} ({error.strerror}). {advice}") from error
    if not venv_is_ready(requirements):
        raise SetupError(f"packages are still missing. Check pip's settings, delete {VENV} and try again.")


def try_lock(descriptor: int) -> bool:
    """The system drops this lock when its holders die, so it is never stale."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # A pip that outlives this process must still keep other copies out.
            os.set_inheritable(descriptor, True)
    except (BlockingIOError, PermissionError):
        return False
    return True


def wait_for_lock(descriptor: int) -> None:
    import time

    say("waiting for another copy to finish setting up.")
    while not try_lock(descriptor):
        time.sleep(0.2)


def install(requirements: "list[Requirement]") -> None:
    start_afresh = venv_is_damaged()
    SETUP_UNFINISHED.touch()
    if start_afresh:
        create_venv()
    problem = add_packages(requirements)
    # A pip that gave up by itself, say for want of a network, leaves .venv as sound as it was.
    SETUP_UNFINISHED.unlink()
    if problem:
        raise SetupError(problem)


def venv_is_damaged() -> bool:
    search_path = venv_search_path()
    installed = installed_versions(search_path)
    return (
        not search_path
        or SETUP_UNFINISHED.exists()
        or has_packages_of_another_python(search_path)
        or (("pygame" in installed or "pygame-ce" in installed) and not pygame_is_ce(search_path))
        or ("pip" in installed and not run_in_venv("pip", "--version", quiet=True))
    )


def has_packages_of_another_python(search_path: "list[str]") -> bool:
    """An upgraded Python looks in a new folder, and would leave the old one there for ever."""
    in_use = {Path(folder).resolve() for folder in search_path}
    return any(folder.resolve() not in in_use for folder in VENV.glob("lib/python*/site-packages"))


def create_venv() -> None:
    import shutil
    import venv

    say(f"making a private environment in {VENV}. Your own Python is left as it is.")
    for entry in set(VENV.iterdir()) - {SETUP_LOCK, SETUP_UNFINISHED}:
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()
    venv.create(VENV, symlinks=sys.platform != "win32")


def add_packages(requirements: "list[Requirement]") -> "str | None":
    """Return what went wrong, if anything."""
    if "pip" not in installed_versions(venv_search_path()) and not run_in_venv("ensurepip", quiet=True):
        return "this Python cannot set up pip. On Debian or Ubuntu: sudo apt install python3-venv"
    essential = [each.text for each in requirements if each.name not in OPTIONAL_PACKAGES]
    if not pip_install(["--prefer-binary", f"--only-binary={','.join(WHEEL_ONLY_PACKAGES)}"], essential):
        for each in requirements:
            if each.name in WHEEL_ONLY_PACKAGES and lacks_wheel(each):
                cause = f"{each.text} has no ready-made package (wheel) for this Python on this computer"
                return f"{cause}. Delete .venv and start Plyscope with another Python, usually an older one."
        return "could not install the packages it needs. Check the internet connection and start it again."
    for each in requirements:
        if each.name in OPTIONAL_PACKAGES and not pip_install(["--only-binary=:all:"], [each.text]):
            # A version that is too old would bring us back here at every start.
            run_in_venv("pip", "uninstall", "--yes", each.name, quiet=True)
            say(f"carrying on without {each.name}, so searches are slower. Delete .venv to try again.")
    return None


def lacks_wheel(requirement: Requirement) -> bool:
    """Whether the package can be found, so that the network works, but not in a form for this Python."""

    def pip(*arguments: str) -> bool:
        return run_in_venv("pip", *arguments, "--no-input", "--retries=0", quiet=True)

    is_listed = pip("index", "versions", "--ignore-requires-python", requirement.name)
    return is_listed and not pip("install", "--dry-run", "--no-deps", "--only-binary=:all:", requirement.text)


def pip_install(wheel_policy: "list[str]", packages: "list[str]") -> bool:
    say(f"installing {' '.join(packages)} into .venv.")
    # These override any setting of the user's that would send the packages elsewhere.
    into_venv = ["--no-user", "--target=", f"--prefix={VENV}", f"--root={VENV.anchor}"]
    quiet_flags = ["--no-input", "--disable-pip-version-check", "--no-warn-script-location"]
    return run_in_venv("pip", "install", *into_venv, *quiet_flags, *wheel_policy, *packages)


def run_in_venv(module: str, *arguments: str, quiet: bool = False) -> bool:
    """Standard input and output are kept untouched for the command that the user asked for."""
    import subprocess

    output = subprocess.DEVNULL if quiet or not sys.stderr else sys.stderr
    status = subprocess.call(
        [str(VENV_PYTHON), "-I", "-m", module, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        env=environment_without("PYTHONPATH", "PYTHONHOME", "PIP_PYTHON"),
        close_fds=False,
    )
    if status < 0:
        raise SetupError("set-up was interrupted. Start Plyscope again to finish it.")
    return status == 0


def environment_without(*names: str) -> "dict[str, str]":
    return {name: value for name, value in os.environ.items() if name not in names}


# Running


def start(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        needed, found = (".".join(map(str, version[:2])) for version in (OLDEST_PYTHON, sys.version_info))
        raise SetupError(f"Python {needed} or newer is needed, and this is {found}. See python.org.")
    testing = arguments[:1] == ["test"]
    if not os.environ.pop(RESTARTED_IN_VENV, None):
        requirements = read_requirements(testing)
        if not this_python_is_ready(requirements):
            if not venv_is_ready(requirements):
                prepare_venv(requirements)
            restart_in_venv(arguments)
    if testing:
        import pytest

        os.chdir(ROOT)
        return pytest.main(arguments[1:] or ["-n", "auto", "--dist", "worksteal"])
    sys.path.insert(0, str(ROOT))
    import gameui.launch

    return gameui.launch.main(arguments)


def restart_in_venv(arguments: "list[str]") -> None:
    """Run this file again in .venv. Never returns."""
    environment = {**environment_without("PYTHONPATH", "PYTHONHOME"), RESTARTED_IN_VENV: "1"}
    script = [str(ROOT / "main.py"), *arguments]
    if sys.platform == "win32":
        import signal
        import subprocess

        # Windows has no true exec. Ctrl+C reaches both processes, and is the child's to answer.
        signal.signal(signal.SIGINT, lambda *_: None)
        python = VENV_PYTHON if sys.stderr else VENV_PYTHON.with_name("pythonw.exe")
        sys.exit(subprocess.call([str(python), *script], env=environment))
    os.execve(VENV_PYTHON, [str(VENV_PYTHON), *script], environment)


def keep_error_visible(failure: str) -> None:
    """After a double-click the console closes with the program, or there is none."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if all(stream and stream.isatty() for stream in streams):
        if not started_from_shell():
            with suppress(EOFError, KeyboardInterrupt):
                input("Press Enter to close.")
    elif not any(stream and (stream.isatty() or is_pipe(stream.fileno())) for stream in streams):
        show_dialog(f"Plyscope: {failure}\n\nFor details, run main.py in a terminal.")


def started_from_shell() -> bool:
    """cmd.exe sets PROMPT; a Unix shell gives each command a process group of its own."""
    if sys.platform == "win32":
        return "PROMPT" in os.environ
    return os.getpgrp() != os.getsid(0)


def is_pipe(descriptor: int) -> bool:
    import stat

    return stat.S_ISFIFO(os.fstat(descriptor).st_mode)


def show_dialog(message: str) -> None:
    if sys.platform == "win32":
        import ctypes

        if not sys.stderr:
            ctypes.windll.user32.MessageBoxW(None, message, "Plyscope", 0)
        return
    import subprocess

    for dialog in (
        ["zenity", "--error", "--no-markup", "--text"],
        ["kdialog", "--error"],
        ["osascript", "-e", "on run argv", "-e", "display alert (item 1 of argv)", "-e", "end run"],
        ["xmessage", "-center"],
    ):
        with suppress(OSError):
            # Not waited for, so a script mistaken for a double-click is never held up.
            subprocess.Popen([*dialog, message], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            return


def main(arguments: "list[str]") -> int:
    try:
        status = start(arguments)
        failure = f"stopped with exit status {status}."
    except KeyboardInterrupt:
        return 130
    except SetupError as error:
        status, failure = 1, str(error)
        say(failure)
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        status, failure = 1, f"{type(error).__name__}: {error}"
    if status not in (0, 130) and not arguments and "CI" not in os.environ:
        keep_error_visible(failure)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
