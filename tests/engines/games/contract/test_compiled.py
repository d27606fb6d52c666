"""Nothing checks bounds in the compiled code that people run, so it is checked here."""

import json

import pytest

from engines.catalog import GAMES
from engines.runtime.kernels import plain_kernel
from tests.engines.games.contract import checked
from tests.engines.helpers import needs_numba, run_python


@needs_numba
@pytest.mark.parametrize("name", [*GAMES, "searches"])
def test_compiled_code_stays_inside_its_arrays_and_equals_uncompiled(name):
    result = run_python("-m", "tests.engines.games.contract.checked", name, NUMBA_BOUNDSCHECK=1)
    plain = checked.findings(name, plain_kernel)
    assert not plain["compiled"]
    assert len(set(plain["found"])) > 5
    assert json.loads(result.stdout) == plain | {"compiled": True}
