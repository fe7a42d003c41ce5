import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_reference_is_current(tmp_path):
    # In a process of its own, where no other test has registered a family or a kind.
    subprocess.run([sys.executable, "-m", "pigou.reports.reference", tmp_path], check=True)
    written, kept = (
        {file.name: file.read_text("utf-8") for file in (folder / "reference").iterdir()} for folder in (tmp_path, DOCS)
    )
    stale = [name for name in written | kept if written.get(name) != kept.get(name)]
    assert not stale, "run: python -m pigou.reports.reference docs"
