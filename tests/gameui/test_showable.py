from xml.etree.ElementTree import Element, fromstring, tostring

from hypothesis import example, given
from hypothesis import strategies as st

from gameui.showable import showable


def test_a_name_keeps_its_letters_and_its_spaces():
    assert showable("Zoë\xa0王\u200b\tb\x1b[2J\udcff") == "Zoë 王 b\ufffd[2J\ufffd"


@given(st.text(st.characters()))
@example("\0\ud800\ufffe\uffff\x85\u2028\r")
def test_any_text_becomes_one_line_that_xml_can_hold(text):
    shown = showable(text)
    assert len(shown.splitlines()) <= 1
    assert fromstring(tostring(Element("a", name=shown), "utf-8")).get("name") == shown
