"""`strategic-cluster` and `strategic.cluster`, on Dask. All that is started here listens on 127.0.0.1."""

import json
import logging
import os
import re
import resource
import runpy
import shlex
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import zstandard
from distributed import Client
from support import ROOT, Squares

import strategic
from strategic import cluster

BIN = Path(sys.executable).parent
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
# Its nimber is 1, by Lemoine and Viennot. With so short a slice it takes many jobs.
HARD = ["prove", "cram:5x8", "--slice", "20ms", "--json"]


def until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


@contextmanager
def started(words, **options):
    process = subprocess.Popen([BIN / words[0], *words[1:]], text=True, **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def dask(folder, workers):
    """Start a scheduler and workers by Dask's own commands, each in a folder of its own."""
    with ExitStack() as stack:

        def start(name, *words):
            (folder / name).mkdir()
            environment = os.environ | {
                "PYTHONPATH": str(Path(__file__).parent),
                "PYTHONDONTWRITEBYTECODE": "1",
            }
            options = {"cwd": folder / name, "env": environment, "stderr": subprocess.DEVNULL}
            return stack.enter_context(started(["dask", *words, *LOCAL], **options))

        file = folder / "scheduler.json"
        start("scheduler", "scheduler", "--port", "0", "--scheduler-file", file)
        address = json.loads(
            until(lambda: file.exists() and file.read_text().strip().endswith("}") and file.read_text())
        )["address"]
        processes = [
            start(f"worker-{it}", "worker", address, "--nthreads", "1", "--no-nanny") for it in range(workers)
        ]
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(workers, timeout=120)
        yield client, processes


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with dask(tmp_path_factory.mktemp("dask"), 2) as (client, _):
        yield client


def run(command, *words, **options):
    return subprocess.run([BIN / command, *words], capture_output=True, text=True, **options)


def joining(client):
    return ["--scheduler", client.scheduler.address]


def lemmas(folder):
    return set((folder / "lemmas").glob("*.ron.zst"))


def assert_proved(process, folder):
    assert json.loads(process.communicate()[0])["nimber"] == 1
    assert json.loads(run("strategic", "verify", folder / "proof.ron", "--json").stdout)["nimber"] == 1


def test_a_local_cluster_needs_no_scheduler(tmp_path):
    with started(
        ["strategic-cluster", *HARD, "-o", tmp_path, "--workers", "2"], stdout=subprocess.PIPE
    ) as it:
        assert_proved(it, tmp_path)
    assert len(lemmas(tmp_path)) > 3


@pytest.mark.parametrize("game", ["connect4:4x4", f"@{ROOT}/examples/coins.lua:3,9,1,2", "misere(cram:3x4)"])
def test_a_scored_game_has_the_plain_commands_answer(client, game, tmp_path):
    plain = json.loads(run("strategic", "prove", game, "-o", tmp_path / "plain.ron", "--json").stdout)
    words = ["prove", game, "-o", tmp_path, "--slice", "10ms", "--json", *joining(client)]
    split = json.loads(run("strategic-cluster", *words).stdout)
    assert split.keys() == {*plain, "nimber"}
    assert [split[it] for it in ["game", "outcome", "value"]] == [
        plain[it] for it in ["game", "outcome", "value"]
    ]
    assert run("strategic", "verify", split["file"], "--game", game).returncode == 0


@pytest.mark.parametrize(
    "words",
    [
        ["table", "cram:{m}x{n}", "m=2..3", "n=1..6", "--json"],
        ["table", "chomp:2x{n}", "1..5", "--moves", "--format", "latex"],
        ["table", "domineering:2x{n}", "1..6", "--values", "--format", "csv"],
        ["table", f"@{ROOT}/examples/squares.lua:{{n}}", "0..30", "--misere", "--outcome-only"],
        ["solve", "--batch", "-", "--json", "--moves"],
        ["solve", "--batch", "-"],
        ["solve", "--batch", "-", "--is-nimber", "3", "--json"],
        ["solve", "nim:1,2", "--format", "csv"],
    ],
)
def test_tables_and_batches_are_as_the_plain_commands_write_them(client, words):
    games = "nim:1,2\n# a comment\nnmi:3\nconnect4:3x3\nnim:1,2\nkayles:7 # again\n"
    plain = run("strategic", *words, input=games)
    split = run("strategic-cluster", *words, *joining(client), input=games)
    assert plain.stdout
    assert (split.stdout, split.stderr, split.returncode) == (plain.stdout, plain.stderr, plain.returncode)


def test_a_term_keeps_to_the_limits_and_is_then_unknown(client):
    def peak():
        return max(client.run(lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss).values())

    before, words = peak(), ["connect4:{n}x{n}", "4,9,3", "--timeout=4s", "--memory=30M", "--json"]
    ended = run("strategic-cluster", "table", *words, *joining(client))
    assert [json.loads(line)["outcome"] for line in ended.stdout.splitlines()] == ["draw", "unknown", "draw"]
    assert ended.returncode == 3
    assert sys.platform != "linux" or peak() - before < 50_000


def test_a_killed_worker_loses_nothing(tmp_path):
    folder = tmp_path / "proof"
    with (
        dask(tmp_path, 2) as (client, workers),
        started(["strategic-cluster", *HARD, "-o", folder, *joining(client)], stdout=subprocess.PIPE) as it,
    ):
        until(lambda: lemmas(folder))
        # Once it is stopped, it is sure to hold a job when it dies.
        workers[0].send_signal(signal.SIGSTOP)
        time.sleep(0.5)
        assert it.poll() is None
        workers[0].kill()
        assert_proved(it, folder)


@contextmanager
def replies(client, change, workers=None):
    """Let some workers pass each job and its reply through a function."""

    def install():
        native = strategic._native
        native.honest = work = native.work
        native.work = lambda job, *limits: change(job, work(job, *limits))

    client.run(install, workers=workers)
    try:
        yield
    finally:
        client.run(lambda: setattr(strategic._native, "work", strategic._native.honest), workers=workers)


def test_a_killed_coordinator_goes_on_and_repeats_no_finished_job(client, tmp_path):
    words, log = ["strategic-cluster", *HARD, "-o", tmp_path, *joining(client)], tmp_path / "asked"
    with started(words):
        until(lambda: len(lemmas(tmp_path)) >= 8)
    assert not (tmp_path / "proof.ron").exists()
    saved = {it.read_bytes() for it in lemmas(tmp_path)}

    def record(job, reply):
        with log.open("ab") as file:
            file.write(job.partition(b"\n")[0] + b"\n")
        return reply

    with replies(client, record), started(words, stdout=subprocess.PIPE) as it:
        assert_proved(it, tmp_path)
        tasks = [json.loads(line)["task"] for line in log.read_text().splitlines()]
        asked = {
            (json.dumps(it["Ask"]["route"]), json.dumps(it["Ask"]["question"])) for it in tasks if "Ask" in it
        }
        assert asked
        assert not asked & {answered for lemma in saved for answered in questions(lemma)}
        # A job that was no longer needed may still be running.
        client.gather([client.submit(int, workers=[it], pure=False) for it in client.nthreads()])
        log.unlink()
        assert run(*words).returncode == 0
    assert not log.exists() or "Ask" not in log.read_text()


def questions(lemma):
    """Give the route of a lemma with each question that it answers, as a job would spell them."""
    text = zstandard.ZstdDecompressor().stream_reader(lemma).read().decode()
    legs = re.findall(r"(Move|Part)\((.*?)\)", re.search(r"about: (.*)", text)[1])
    claim, nimber = re.search(r"claim: (\w+)\((\d+)\)", text).groups()
    answered = [{"Is": int(nimber)}] if claim == "NotNimber" else ["Nimber", *({"Is": it} for it in range(9))]
    return [(json.dumps([{kind: json.loads(it)} for kind, it in legs]), json.dumps(it)) for it in answered]


def damage(job, reply):
    return reply[:-8] + bytes(8) if len(reply.partition(b"\n")[2]) > 8 else reply


def test_a_worker_that_lies_is_reported_and_its_job_redone(client, tmp_path, caplog):
    liar = max(client.nthreads())
    with replies(client, damage, [liar]), caplog.at_level(logging.WARNING):
        assert cluster.prove("cram:4x7", tmp_path / "one", client, slice=0.02).nimber == 3
        table = run(
            "strategic-cluster",
            "table",
            "cram:3x{n}",
            "1..6",
            "--proofs",
            tmp_path,
            "--json",
            *joining(client),
        )
    assert f"the worker {liar} has sent" in caplog.text
    assert f"the worker {liar} has sent" in table.stderr
    assert [json.loads(line)["nimber"] for line in table.stdout.splitlines()] == [1, 1, 0, 1, 1, 4]
    assert strategic.verify(tmp_path / "one/proof.ron").nimber == 3


def test_the_package_has_the_same_for_a_client(client):
    table = cluster.table("cram:3x{n}", client, n=range(1, 7))
    assert list(table) == list(strategic.table("cram:3x{n}", n=range(1, 7)))
    own, unknown, nim = cluster.solve([Squares(20), "cram:9x11", "nim:1,2"], client, timeout=1)
    assert (own.outcome, type(unknown), nim.nimber) == ("loss", strategic.LimitError, 3)


@pytest.mark.parametrize(
    "words",
    [
        ["nim:3"],
        ["nim:3", "-o", "-"],
        ["nim:3", "-o", "d", "--form", "tree"],
        ["nmi", "-o", "d"],
        ["nim:3", "-o", "d", "--checkpoint", "c"],
    ],
)
def test_bad_arguments_are_refused(client, words, tmp_path):
    assert run("strategic-cluster", "prove", *words, *joining(client), cwd=tmp_path).returncode == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "program", sorted((ROOT / "fixtures/frozen").glob("cluster*.py")), ids=lambda it: it.name
)
def test_a_frozen_program_runs(client, program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(program), {"client": client})["HAS_FINISHED"]


def test_the_commands_in_the_manual_run(tmp_path):
    text = (ROOT / "docs/cluster.md").read_text()
    examples = re.findall(r"^\$ (strategic.*)\n((?:[^$`\n].*\n)*)", text, re.MULTILINE)
    assert len(examples) >= 3
    for command, output in examples:
        pattern = re.escape(output).replace(re.escape("…"), ".*")
        assert re.fullmatch(pattern, run(*shlex.split(command), cwd=tmp_path).stdout), command
