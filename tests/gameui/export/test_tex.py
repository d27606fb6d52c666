"""Trees as LaTeX, compiled by a real TeX."""

import subprocess
import unicodedata

import pytest

from engines.errors import InputError
from gameui.launch import main
from tests.gameui.export.helpers import BY_NAME, exported_of, nasty_exported, needs, rendered

NAMES = [r"a\b%c_d{e", "f&g#h,i=j]k", "[l}$m^n~o|--", r"\input{x}", "Жук", "Ωμέγ", "中", "żółć"]


def printed(source, folder):
    """The text of the PDF, without its spaces."""
    (folder / "tree.tex").write_bytes(source)
    command = ["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "tree.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout.decode("latin-1")
    assert "(1 page," in log.replace("\n", "") and "Overfull" not in log, log
    text = subprocess.check_output(
        ["pdftotext", "-raw", "-enc", "UTF-8", "tree.pdf", "-"], cwd=folder
    ).decode()
    return unicodedata.normalize("NFC", "".join(text.split()))


@needs("pdflatex")
@needs("pdftotext")
def test_it_compiles_with_values_windows_and_any_name(tmp_path):
    tree = ", ".join(f'"{name}": [{17 - index}, "{name}!": 40] ~ 99' for index, name in enumerate(NAMES))
    source = rendered("TeX", exported_of("tree", "alphabeta", position=f"[{tree}]"))
    text = printed(source, tmp_path)
    assert [name for name in NAMES[:-1] if f"{name}!" not in text] == []
    assert "α=17,β=+∞" in text and "≤16" in text and "staticvalue≈99" in text
    assert text.count("Жук!") == 1
    assert source.count(b"{cut}") == len(NAMES) - 1


@needs("pdflatex")
@needs("pdftotext")
def test_cards_compile_whatever_the_moves_are_called(tmp_path):
    assert "</script><b>&amp;" in printed(rendered("TeX", nasty_exported()), tmp_path)


def test_a_tree_too_wide_for_tex_is_refused():
    wide = str([[123456789.25] * 50] * 6)
    with pytest.raises(InputError, match="TeX's limit"):
        BY_NAME["TeX"].check(exported_of("tree", "minimax", position=wide))


def test_only_an_exported_tree_is_replaced(tmp_path):
    ours, theirs = tmp_path / "tree.tex", tmp_path / "thesis.tex"
    theirs.write_text(r"\documentclass{article}")
    statuses = [
        main(["analyse", "tree", "-p", "mcts9", "--export", str(each)]) for each in (ours, ours, theirs)
    ]
    assert statuses == [0, 0, 2]
