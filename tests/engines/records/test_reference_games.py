import csv

import pytest

from engines.errors import InputError
from engines.records.reading import game_text, games_in_text, open_games


def rows_of(table):
    return list(csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def test_pgn_files_give_what_their_table_says(reference_data):
    for row in rows_of(reference_data / "chess" / "pgn_expected.tsv"):
        file = open_games(reference_data / "chess" / "pgn" / row["file"])
        first = next(file.headings())
        assert file.count() == int(row["games"])
        assert (*first.names, first.result) == (row["white"], row["black"], row["result"])
        if row["expect"] == "refuse":
            with pytest.raises(InputError, match=row["variant"]):
                file.load()
            continue
        saved, *_ = (file.load(heading.number) for heading in file.headings())
        assert saved.position.text == row["final_fen"]
        assert len(saved.position.lineage()) - 1 == int(row["plies"])
        again = games_in_text(game_text(saved, ".pgn")).load()
        assert (again.position.text, again.names) == (row["final_fen"], saved.names)
        assert saved.tags.items() <= again.tags.items()


def test_pdn_files_give_what_their_table_says(reference_data):
    rows = rows_of(reference_data / "checkers" / "pdn_expected.tsv")
    for row in rows:
        file = open_games(reference_data / "checkers" / "pdn" / row["file"])
        assert file.count() == sum(other["file"] == row["file"] for other in rows)
        if row["expect"] == "refuse":
            with pytest.raises(InputError, match="International draughts"):
                file.load()
            continue
        start, *line = file.load(int(row["game"])).position.lineage()
        assert (start.text, str(len(line)), line[-1].text) == (
            row["start_fen"],
            row["plies"],
            row["final_fen"],
        )
