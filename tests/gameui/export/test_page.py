"""The HTML page, worked in headless Chromium. One page holds each export in a frame, so it starts once."""

import json
import re
import subprocess
from html import escape, unescape

import pytest

from tests.gameui.export.helpers import NASTY, exported_of, nasty_exported, needs, rendered

pytestmark = needs("chromium")

SCRIPT = """
const seen = {};
function work(name, steps) {
  const page = document.getElementById(name).contentDocument;
  const shown = () => [...page.querySelectorAll(".node")].filter((node) => node.getClientRects().length);
  const click = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  const press = (key) =>
    page.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const note = (moment) => (seen[moment] = {
    places: shown().map((node) => [node.transform.baseVal[0].matrix.e, node.transform.baseVal[0].matrix.f]),
    ends: [...page.querySelectorAll("path[id]")].filter((edge) => getComputedStyle(edge).display !== "none")
      .map((edge) => edge.getPointAtLength(1e9)).map((point) => [point.x, point.y]),
    pitch: Number(page.querySelector("svg").dataset.across),
    focus: page.activeElement.getAttribute("aria-label"),
    texts: [...page.querySelectorAll("text, h1, p")].map((text) => text.textContent),
    markup: [...page.querySelectorAll("script, b")].map((element) => element.tagName),
  });
  steps({ page, shown, click, press, note });
}
addEventListener("load", () => {
  work("tree", ({ page, shown, click, press, note }) => {
    note("start");
    click(shown()[1]); note("clicked");
    click(shown()[1]); note("clicked again");
    ["Home", "ArrowDown", "ArrowRight", "Enter"].forEach(press); note("keys");
    click(page.getElementById("fold")); note("all folded");
    press("u"); note("all unfolded");
  });
  work("chess", ({ page, click, note }) => {
    note("few"); click(page.querySelector(".more")); note("more");
  });
  work("nasty", ({ shown, click, note }) => { note("nasty"); click(shown()[0]); note("nasty folded"); });
  document.body.textContent = JSON.stringify(seen);
});
"""


@pytest.fixture(scope="module")
def pages():
    exported_trees = {
        "tree": exported_of("tree", "alphabeta"),
        "chess": exported_of("chess", "minimax:depth=1"),
    }
    return {
        name: rendered("HTML", each).decode()
        for name, each in (exported_trees | {"nasty": nasty_exported()}).items()
    }


@pytest.fixture(scope="module")
def seen(pages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    frames = "".join(
        f'<iframe id="{name}" width="1000" height="700" srcdoc="{escape(page)}"></iframe>'
        for name, page in pages.items()
    )
    (folder / "test.html").write_text(
        f'<meta charset="utf-8"><script>{SCRIPT}</script>{frames}', encoding="utf-8"
    )
    # Its sandbox cannot start as root, which the tests often are.
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--dump-dom"]
    command = ["chromium", *flags, f"--user-data-dir={folder / 'profile'}", (folder / "test.html").as_uri()]
    dump = subprocess.run(command, capture_output=True, check=True, timeout=120, encoding="utf-8").stdout
    return json.loads(unescape(re.search(r"<body>(.*)</body>", dump, re.DOTALL)[1]))


def test_the_page_in_a_browser(pages, seen):
    """One test, since each worker that ran one would start a browser of its own."""
    counts = {moment: len(state["places"]) for moment, state in seen.items()}
    assert counts == {
        **{"start": 13, "clicked": 10, "clicked again": 13, "keys": 10, "all folded": 4, "all unfolded": 13},
        **{"few": 8, "more": 21, "nasty": len(nasty_exported().frame.layout), "nasty folded": 1},
    }
    assert seen["keys"]["focus"].startswith("2: ≤ 2")
    assert seen["start"]["places"] == seen["clicked again"]["places"] != seen["clicked"]["places"]
    for state in seen.values():
        places = state["places"]
        for index, (x, y) in enumerate(places):
            assert all(abs(x - x2) > 0.99 * state["pitch"] for x2, y2 in places[:index] if y2 == y)
        assert len(state["ends"]) == len(places) - 1
        assert all(any(end == pytest.approx(place, abs=0.1) for place in places) for end in state["ends"])
        assert state["markup"] == ["SCRIPT"]
    assert {f"a2{NASTY}", f"X{NASTY} picks"} <= set(seen["nasty"]["texts"])
    assert not any(re.search(r'(src|href)="(?!data:)|url\(|https?:', page) for page in pages.values())
