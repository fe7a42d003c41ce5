"""Workers, clusters and journals change how a run is done, and never what it finds."""

import json
import os
import signal
import subprocess
import sys
import textwrap
import threading
import time

import pytest
from pigou.checkers import check, hunt, verify, worst
from pigou.checkers.parallel import executors
from pigou.checkers.selection import run_file
from pigou.core.errors import InputError
from pigou.games import LinksGame
from pigou.generators import Integer, family

CLAIMS = ["two-links-makespan", "location-poa-as-printed", "n-links-exact-regret"]
DIES_ONCE = "heavy == 3 and not flag.exists() and (flag.touch(), os._exit(1))"


def claim_file(folder, behaviour="pass", count=1):
    """True claims and one false one, over a family that runs `behaviour` as it builds each game."""
    (folder / "link_speeds.py").write_text("def speeds():\n    return [1, 1]\n")
    source = f"""
        import os, pathlib, sys, time
        sys.path.insert(0, {str(folder)!r})
        from link_speeds import speeds
        from pigou.bounds import Claim
        from pigou.games import LinksGame
        from pigou.generators import Integer, family

        flag = pathlib.Path({str(folder / "flag")!r})

        @family(LinksGame, heavy=Integer(1, 5))
        def two_jobs(heavy):
            {behaviour}
            return LinksGame(speeds=speeds(), weights=[1, heavy])

        claims = [Claim("false", "pota <= 1.4", two_jobs, where="heavy <= 2", expected="refuted")]
        claims += [Claim(f"true-{{number}}", "pota <= 3/2", two_jobs) for number in range({count})]
    """
    (folder / "claims.py").write_text(textwrap.dedent(source))
    return folder / "claims.py"


@pytest.fixture(autouse=True)
def forget_her_module():
    yield
    sys.modules.pop("link_speeds", None)


def test_workers_and_a_passing_death_change_nothing(tmp_path):
    expected = check(claim_file(tmp_path), *CLAIMS, effort="quick")
    assert check(claim_file(tmp_path, DIES_ONCE), *CLAIMS, effort="quick", workers=2) == expected
    assert (tmp_path / "flag").exists()


def test_an_instance_that_always_kills_its_worker_is_named(tmp_path):
    spared, killer = check(claim_file(tmp_path, "heavy == 3 and os._exit(1)"), effort="quick", workers=2)
    assert (spared.verdict, killer.verdict) == ("refuted", "undecided")
    assert killer.notes == ("its worker died each time, on heavy = 3",)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_a_stopped_run_resumes_to_the_same_result(tmp_path, stop):
    builds = "open(flag, 'a').write('.'); time.sleep(0.03)"
    arguments = ["check", str(claim_file(tmp_path, builds, count=8)), "--effort", "quick", "--workers", "1", "--json"]
    program = "import sys, signal; signal.signal(2, signal.default_int_handler); from pigou.cli.app import main"
    command = [sys.executable, "-c", f"{program}; sys.exit(main())", *arguments]
    process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL)
    while len(list(tmp_path.glob("pigou-report/journal/*/*.json"))) < 4 and process.poll() is None:
        time.sleep(0.01)
    os.kill(process.pid, stop)
    assert process.wait() != 0
    (witness,) = tmp_path.glob("pigou-report/witnesses/*.json")

    def finish():
        (tmp_path / "flag").unlink()
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
        return json.loads(done.stdout), len((tmp_path / "flag").read_text()), b"resuming" in done.stderr

    (resumed, resumed_builds, said), (unbroken, all_builds, said_again) = finish(), finish()
    assert (said, said_again) == (True, False)
    assert resumed == unbroken
    assert resumed_builds < all_builds
    assert witness.exists()
    assert not (tmp_path / "pigou-report" / "journal").exists()


def test_a_quantity_that_never_returns_is_stopped_and_loses_nothing(tmp_path):
    claim_file(tmp_path, "open(flag, 'a').write('.'); len(flag.read_text()) > 3 and 7 ** 7 ** 77")
    started = time.time()
    result = hunt("pota <= 3/2", run_file(tmp_path / "claims.py")[0].family, time=6)
    assert time.time() - started < 12  # the power would never be finished
    assert (result.verdict, result.instances > 0) == ("held", True)
    assert "time ran out inside an instance" in result.notes[-1]


def test_worst_keeps_a_verified_witness_when_nothing_more_can_be_built(tmp_path):
    claim_file(tmp_path, "open(flag, 'a').write('.'); len(flag.read_text()) > 3 and 7 ** 7 ** 77")
    found = worst("pota", run_file(tmp_path / "claims.py")[0].family, time=6)
    assert verify(found.witness)
    assert found.witness.values["pota"] == found.at_least >= 1
    assert "time ran out inside an instance" in found.notes[0]


def test_a_task_that_cannot_be_sent_is_done_here(caplog):
    lock = threading.Lock()

    @family(LinksGame, heavy=Integer(1, 5))
    def locked(heavy):
        with lock:
            return LinksGame(speeds=[1, 1], weights=[1, heavy])

    assert hunt("pota <= 1.4", locked, time=30).verdict == "refuted"
    assert "in this process alone" in caplog.text


def test_workers_do_not_outlive_a_killed_parent(tmp_path):
    psutil = pytest.importorskip("psutil")
    claims = claim_file(tmp_path, "flag.write_text(str(os.getpid())); time.sleep(100)")
    program = f"from pigou.checkers import check; check({str(claims)!r}, workers=2)"
    parent, flag = subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.DEVNULL), tmp_path / "flag"
    while parent.poll() is None and not (flag.exists() and flag.read_text()):
        time.sleep(0.05)
    worker = psutil.Process(int(flag.read_text()))
    parent.kill()
    parent.wait()
    for _ in range(200):
        if not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            return
        time.sleep(0.05)
    pytest.fail("the worker is still there")


def local_cluster(**options):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    return distributed.LocalCluster(threads_per_worker=1, **local, **options)


def test_a_dask_cluster_finds_what_one_process_finds_unless_it_has_another_release(tmp_path):
    claims, question = claim_file(tmp_path), ("pota <= 1.49", "identical-links", "links == 2")
    expected = check(claims, effort="quick"), hunt(*question)
    with local_cluster(n_workers=2) as cluster:
        address, claims = cluster.scheduler_address, claim_file(tmp_path, DIES_ONCE)
        assert (check(claims, effort="quick", scheduler=address), hunt(*question, scheduler=address)) == expected
        with cluster.get_client() as client:
            client.run(exec, "import pigou.checkers.parallel.provenance as each; each.release = lambda: 'older'", {})
        with pytest.raises(InputError, match="another release of pigou"):
            hunt(*question, scheduler=address)


def test_a_cluster_with_no_workers_and_a_lost_scheduler_are_no_verdicts(pigou, monkeypatch, caplog):
    monkeypatch.setattr(executors, "CONNECTION_SECONDS", 3)
    with local_cluster(n_workers=0) as cluster:
        command = "hunt", "pota <= 1", "--over", "identical-links", "--scheduler", cluster.scheduler_address
        monkeypatch.setattr(executors, "WORKERLESS_SECONDS", 1)
        status, _, errors = pigou(*command)
        assert (status, "has no workers" in errors, "waiting" in caplog.text) == (3, True, True)
        monkeypatch.setattr(executors, "WORKERLESS_SECONDS", 60)
        threading.Timer(2, cluster.close).start()
        status, _, errors = pigou(*command)
        assert (status, "lost the scheduler" in errors) == (3, True), errors


def test_her_cached_function_changes_nothing_between_runs_or_workers():
    program = """
        import functools
        from pigou.checkers import hunt, quantity, register
        from pigou.games import LinksGame

        @functools.cache
        def totals(weights):
            return {a + b for a in totals(weights[1:]) for b in (0, weights[0])} if weights else {0}

        @quantity(LinksGame)
        def sums(case):
            return len(totals(tuple(sorted(case.instance.weights))))

        register(sums)
        found = [hunt("sums <= 10^6", "identical-links", effort="quick", workers=each) for each in (1, 1, 2)]
        print(len({(each.closeness, each.instances) for each in found}))
    """
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(program)], capture_output=True, text=True, check=True)
    assert done.stdout == "1\n"
