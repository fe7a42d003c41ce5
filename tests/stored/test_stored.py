"""Files written by earlier releases. They are never rewritten: each must open in every later one."""

from pathlib import Path

import pytest
from pigou.checkers import verify
from pigou.games import load
from pigou.games.formats.documents import read_document
from pigou.reports.baseline import _entries_in

STORED = Path(__file__).parent


@pytest.mark.parametrize("path", sorted(STORED.glob("*/witnesses/*.json")), ids=lambda path: path.stem)
def test_a_witness_of_each_kind_still_verifies(path):
    assert verify(path).reason is None
    assert load(path).kind == path.stem


@pytest.mark.parametrize("path", sorted(STORED.glob("*/baseline.json")), ids=lambda path: path.parent.name)
def test_a_baseline_still_opens(path):
    assert {entry.verdict for entry in read_document(path, _entries_in).values()} >= {"held"}
