import json
from dataclasses import dataclass

import pytest

from gameui.launch import main


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def reports(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def complaint(self):
        assert self.status == 2
        (line,) = self.err.splitlines()
        assert line.startswith("plyscope: ")
        return line


@pytest.fixture
def plyscope(capsys, monkeypatch):
    """Runs a command in this process, uncompiled."""
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")

    def run(words, *more):
        status = main([*words.split(), *map(str, more)])
        return Outcome(status, *capsys.readouterr())

    return run
