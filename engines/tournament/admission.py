"""Which of the files are entries. A folder also holds their helpers, and the programs that run them."""

import ast
import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from engines.tournament.config import TournamentConfig
from engines.tournament.entries import Entry
from engines.tournament.seats import LoadError, Seats
from engines.traced.source import FileSpec, Summary, parse, read_source


class Loading(NamedTuple):
    """How loading an entry went."""

    failure: str = ""
    kind: str = ""  # of the failure, as in `FileError`
    files: Sequence[str] = ()  # its own, and then the neighbours that it imports
    search_is_imported: bool = False


def try_loading(text: str, index: int) -> Loading:
    """What a worker runs."""
    config = TournamentConfig.from_json(text)
    try:
        with closing(Seats(config)) as seats:
            summary = seats.of(index).summary
    except LoadError as error:
        return Loading(str(error), error.kind)
    if summary is None:
        return Loading()
    file = FileSpec.read(config.entries[index].spec)
    return Loading(
        files=summary.files, search_is_imported=not file.call and _imports_its_search(file.path, summary)
    )


def _imports_its_search(path: Path, summary: Summary) -> bool:
    if len(summary.files) < 2 or not summary.calls:
        return False
    nodes = ast.walk(parse(read_source(path), path))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return defined.isdisjoint(re.findall(r"(\w+)\(", " ".join(summary.calls)))


def admitted(entries: Sequence[Entry], loadings: Sequence[Loading]) -> tuple[list[Entry], list[str]]:
    """Those that take part, each with its failure if it has one; and a notice for each of the others."""
    both = list(zip(entries, loadings, strict=True))
    searches = {entry.spec: entry for entry, each in both if each.files and not each.search_is_imported}
    importers = {file: entry for entry, each in both for file in each.files}

    def reason_to_skip(entry: Entry, loading: Loading) -> str:
        if loading.kind == "no player":
            return "it defines no player"
        if loading.kind == "not followed" and entry.spec in importers:
            return f"it is a helper of {importers[entry.spec].name}"
        if loading.search_is_imported and (
            owner := next(filter(None, map(searches.get, loading.files)), None)
        ):
            return f"it only runs the search of {owner.name}"
        return ""

    reasons = {entry.name: reason_to_skip(entry, loading) for entry, loading in both}
    return (
        [entry._replace(failure=loading.failure) for entry, loading in both if not reasons[entry.name]],
        [f"Skipped {name}: {reason}" for name, reason in reasons.items() if reason],
    )
