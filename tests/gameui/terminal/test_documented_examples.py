import re
import shlex

import pytest

from tests.engines.helpers import PROJECT

PAGES = [PROJECT / "docs/commands.md", *sorted((PROJECT / "docs/algorithms").glob("*.md"))]


def without_times(text):
    return re.sub(r"\d+\.\d+ s(, uncompiled)?", "", text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_show_real_output(plyscope, page):
    examples = re.findall(
        r"```console\n\$ plyscope (.*?)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL
    )
    assert examples
    for command, output in examples:
        assert without_times(plyscope("", *shlex.split(command)).out) == without_times(output)
