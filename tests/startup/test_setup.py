import os
import shutil
import signal

import pytest

from tests.startup.stand_in import Outcome, posix_only, site_packages


@pytest.mark.parametrize("packages", [["pygame_ce-2.5", "numba-0.61"], ["pygame_ce-2.5"]])
def test_a_python_that_has_enough_runs_as_it_is(project, packages):
    project.unpack(project.own_python, *packages)
    outcome = project.run()
    assert project.own_python.samefile(outcome.game["prefix"])
    assert outcome.game["preloaded"] == []
    assert outcome.notices == ""
    assert not project.venv.exists()


@pytest.mark.parametrize(
    "packages",
    [[], ["pygame_ce-2.10"], ["pygame-2.6"], ["pygame_ce-2.5", "pygame-2.6"]],
    ids=["nothing", "wrong version", "classic pygame", "overwritten by classic pygame"],
)
def test_a_python_that_lacks_something_hands_over_silently(prepared, packages):
    prepared.unpack(prepared.own_python, *packages)
    prepared.environment["PYTHONPATH"] = str(site_packages(prepared.own_python))
    outcome = prepared.run()
    assert prepared.venv.samefile(outcome.game["prefix"])
    assert outcome.game["pygame"] == "pygame-ce 2.5"
    assert outcome.notices == ""


def test_two_first_starts_at_once_both_get_their_arguments_input_folder_and_status(first_starts):
    project, first, second = first_starts
    assert (first.status, second.status) == (0, 2)
    assert (first.game["arguments"], first.game["input"]) == (["two words", "-"], "4 4 3\n")
    for outcome in (first, second):
        assert project.venv.samefile(outcome.game["prefix"])
        assert project.working_folder.samefile(outcome.game["folder"])
        assert outcome.game["numba"]
    assert (first.notices + second.notices).count("making a private environment") == 1
    assert not any(site_packages(project.own_python).iterdir())


@pytest.mark.parametrize("source", ["environment", "file"])
def test_changed_dependencies_go_into_venv_whatever_pip_is_told(prepared, tmp_path, source):
    stray = tmp_path / "stray"
    settings = {"user": "yes", "target": str(stray), "prefix": str(stray), "root": str(stray)}
    if source == "file":
        file = tmp_path / "pip.conf"
        file.write_text("[install]\n" + "".join(f"{name} = {value}\n" for name, value in settings.items()))
        prepared.environment["PIP_CONFIG_FILE"] = str(file)
    else:
        prepared.environment |= {f"PIP_{name.upper()}": value for name, value in settings.items()}
        prepared.environment["PIP_PYTHON"] = prepared.command[0]
    prepared.environment["PYTHONUSERBASE"] = str(stray)
    prepared.require("pygame-ce>=2.10")
    outcome = prepared.run()
    assert outcome.game["pygame"] == "pygame-ce 2.10"
    assert outcome.game["numba"], "packages that were already there are kept"
    assert not stray.exists()
    assert not any(site_packages(prepared.own_python).iterdir())


def test_without_a_wheel_for_numba_it_says_so_once_and_carries_on(prepared):
    prepared.require("pygame-ce", "numba>=99")
    first, second = prepared.run(), prepared.run()
    assert "carrying on without numba" in first.notices
    assert not first.game["numba"]
    assert (second.status, second.notices) == (0, "")


def test_the_test_command_adds_its_group_and_runs_pytest_in_the_project(prepared):
    prepared.require("pygame-ce")
    everything, chosen = prepared.run("test"), prepared.run("test", "-k", "two words")
    assert everything.output == f"{prepared.root} ['-n', 'auto', '--dist', 'worksteal']\n"
    assert chosen.output == f"{prepared.root} ['-k', 'two words']\n"
    assert chosen.status == 5


@posix_only
def test_an_install_that_was_killed_is_done_again(prepared):
    # This pip dies as a real one might: with the package listed and its code half written.
    (site_packages(prepared.venv) / "pip" / "__main__.py").write_text(
        "import os, pathlib, sys\n"
        "if 'install' in sys.argv:\n"
        "    site = pathlib.Path(__file__).parents[1]\n"
        "    (site / 'pygame_ce-2.5.dist-info').rename(site / 'pygame_ce-2.10.dist-info')\n"
        "    (site / 'pygame' / '__init__.py').write_text('# pygame-ce')\n"
        "    os.killpg(0, 9)\n"
    )
    prepared.require("pygame-ce>=2.10")
    assert Outcome(prepared.start(start_new_session=True)).status == -signal.SIGKILL
    prepared.command[0] = str(prepared.venv / "bin" / "python")
    assert prepared.run().game["pygame"] == "pygame-ce 2.10"


def add_classic_pygame(project):
    project.unpack(project.venv, "pygame-2.6")


def uninstall_its_python(project):
    for python in project.venv.glob("*/python*"):
        if python.is_file():
            python.unlink()


def make_it_the_system_python(project):
    (project.venv / "pyvenv.cfg").unlink()


def break_pip(project):
    shutil.rmtree(site_packages(project.venv) / "pip" / "_internal")
    shutil.rmtree(site_packages(project.venv) / "pygame_ce-2.5.dist-info")


def leave_packages_of_an_older_python(project):
    shutil.rmtree(site_packages(project.venv) / "pygame_ce-2.5.dist-info")
    shutil.rmtree(site_packages(project.venv) / "pygame")
    (project.venv / "lib/python3.4/site-packages").mkdir(parents=True)


@pytest.mark.parametrize(
    "damage",
    [
        leave_packages_of_an_older_python,
        add_classic_pygame,
        uninstall_its_python,
        make_it_the_system_python,
        break_pip,
    ],
)
def test_a_damaged_venv_is_made_again(prepared, damage):
    leftover = site_packages(prepared.venv) / "leftover.py"
    leftover.touch()
    damage(prepared)
    main = prepared.import_main()
    # Unpacking stands in for pip, which takes seconds to set up and is run by the other tests.
    main.add_packages = lambda _: prepared.unpack(prepared.venv, "pygame_ce-2.5")
    main.prepare_venv(main.read_requirements(testing=False))
    assert not leftover.exists()
    assert prepared.run().game["pygame"] == "pygame-ce 2.5"


def remove_pip(environment):
    for folder in site_packages(environment).glob("pip*"):
        shutil.rmtree(folder)


def test_a_venv_without_pip_as_uv_makes_it_is_added_to(prepared):
    remove_pip(prepared.venv)
    prepared.require("pygame-ce>=2.10")
    game = prepared.run().game
    assert (game["pygame"], game["numba"]) == ("pygame-ce 2.10", True)


def test_without_ensurepip_the_debian_package_is_named(prepared):
    remove_pip(prepared.venv)
    (site_packages(prepared.venv) / "debian.pth").write_text("import sys; sys.modules['ensurepip'] = None")
    outcome = prepared.run("test")
    assert outcome.status == 1
    assert "apt install python3-venv" in outcome.notices


def test_without_a_network_it_says_so_and_what_worked_still_works(prepared):
    prepared.go_offline()
    outcome = prepared.run("test")
    assert (outcome.status, outcome.output) == (1, "")
    assert "internet connection" in outcome.notices.splitlines()[-1]
    assert prepared.run().status == 0


def test_a_folder_that_cannot_be_written_to_is_named(project):
    project.root.chmod(0o555)
    if os.access(project.root, os.W_OK):
        # Permissions do not stop root, but a file in the way does.
        project.venv.touch()
    outcome = project.run()
    project.root.chmod(0o755)
    assert outcome.status == 1
    assert outcome.notices.startswith(f"Plyscope: cannot write to {project.venv}")


@posix_only
def test_an_environment_that_venv_only_links_to_is_left_alone(project):
    project.venv.symlink_to(project.own_python)
    before = set(project.own_python.rglob("*"))
    assert "Remove the link" in project.run().notices
    assert set(project.own_python.rglob("*")) == before


@posix_only
def test_ctrl_c_reaches_the_game_and_leaves_no_traceback(prepared):
    # A test run in the background inherits an ignored SIGINT.
    process = prepared.start("wait", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert process.stdout.readline() == "waiting\n"
    process.send_signal(signal.SIGINT)
    outcome = Outcome(process)
    assert (outcome.status, outcome.notices) == (130, "")


def test_a_package_with_no_wheel_is_named_and_not_built(prepared, tmp_path):
    (tmp_path / "pygame_ce-3.0.tar.gz").touch()
    prepared.environment["PIP_FIND_LINKS"] = tmp_path.as_uri()
    prepared.require("pygame-ce>=3")
    notices = prepared.run().notices
    assert "pygame-ce>=3 has no ready-made package" in notices.splitlines()[-1]
    assert "tar.gz" not in notices


def test_a_path_separator_in_the_folder_is_named(project):
    moved = project.root.rename(project.root.with_name(f"week 3{os.pathsep} games"))
    project.command[1] = str(moved / "main.py")
    (line,) = project.run().notices.splitlines()
    assert f"has a {os.pathsep!r} in it" in line
