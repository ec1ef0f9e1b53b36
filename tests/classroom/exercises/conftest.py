import pytest

from classicnlp.corpus import write_table


@pytest.fixture
def hand_in(tmp_path):
    """`hand_in({code: answers})` writes a table of answers, and gives its path."""

    def written(scripts):
        most = max(map(len, scripts.values()))
        header = ["code", *(f"q{n}" for n in range(1, most + 1))]
        write_table(tmp_path / "copies.csv", header, ([c, *row] for c, row in scripts.items()))
        return tmp_path / "copies.csv"

    return written
