"""A folder that holds too many files hides what is in it."""

from collections import Counter

from tests.engines.helpers import PROJECT


def test_no_folder_of_source_holds_more_than_18_files():
    files = Counter(file.parent for top in ("engines", "gameui") for file in (PROJECT / top).rglob("*.py"))
    assert [folder for folder, count in files.items() if count > 18] == []
