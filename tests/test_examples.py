"""The example project and the search scripts run as their README says, away from this repository."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"
PRINTED = {
    "tighten.py": ["nothing found above 3/2"],
    "needed_hypotheses.py": ["links == 2: refuted", "largest_speed: refuted", "players <= 4: held"],
    "growth.py": ["256  16.469", "exponent 0."],
}


@pytest.fixture
def in_paper(tmp_path):
    folder = shutil.copytree(EXAMPLES / "paper", tmp_path / "paper", ignore=shutil.ignore_patterns("pigou-report"))

    def run(program, *arguments):
        command = [shutil.which(program, path=Path(sys.executable).parent), *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_paper_keeps_to_its_baseline_and_its_witness_verifies(in_paper, tmp_path):
    assert "no regressions" in in_paper(
        "pigou", "check", "conjectures.py", "--baseline", "baseline.json", "--workers", "2"
    )
    (witness,) = tmp_path.glob("paper/pigou-report/witnesses/*.json")
    assert "verified: peak < players" in in_paper("pigou", "verify", witness, "--using", "rush_hour.py")


def test_the_papers_tests_pass(in_paper):
    assert "9 passed" in in_paper("pytest", "--pigou-effort", "quick")


@pytest.mark.parametrize("script", sorted((EXAMPLES / "searches").glob("*.py")), ids=lambda script: script.name)
def test_a_search_script(script, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(script), run_name="__main__")
    printed = capsys.readouterr().out
    assert all(line in printed for line in PRINTED[script.name]), printed
