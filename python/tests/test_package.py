"""The package as a whole: its names, its manual and its command."""

import doctest
import importlib
import inspect
import json
import pkgutil
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import strategic
from strategic import cluster

PUBLIC = [strategic, strategic.tree, strategic.knowledge, cluster]
FROZEN = sorted((ROOT / "fixtures/frozen").glob("*.py"))


def exported():
    """Give each public name with its object, those inside classes too."""
    for module in PUBLIC:
        for name in module.__all__:
            yield name, (thing := getattr(module, name))
            bases = [it for it in getattr(thing, "__mro__", []) if it.__module__.startswith("strategic")]
            yield from ((own, getattr(thing, own)) for it in bases for own in vars(it) if own[0] != "_")
            yield from ((own, None) for own in getattr(thing, "__dataclass_fields__", []) if own[0] != "_")


def test_everything_has_a_docstring():
    things = [it for _, it in exported() if inspect.isroutine(it) or isinstance(it, type | property)]
    assert len(things) > 100
    assert [it for it in things if not inspect.getdoc(it)] == []


@pytest.mark.parametrize(
    "program", [it for it in FROZEN if it.name.startswith("api")], ids=lambda path: path.name
)
def test_a_frozen_program_runs(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert runpy.run_path(str(program))["HAS_FINISHED"]


def test_the_frozen_programs_use_every_name():
    words = set(re.findall(r"\w+", " ".join(path.read_text() for path in FROZEN)))
    assert {name for name, _ in exported()} - words == set()


def test_the_examples_in_docstrings_run():
    names = [it.name for it in pkgutil.iter_modules(strategic.__path__, "strategic.") if "__" not in it.name]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["strategic", *names]]
    assert sum(it.failed for it in results) == 0 < sum(it.attempted for it in results)


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL))
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    )
    assert result.failed == 0 < result.attempted


def test_nothing_else_is_imported():
    code = "import sys; old = {*sys.modules}; import strategic; print(*{*sys.modules} - old)"
    names = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert {name.partition(".")[0] for name in names.split()} - sys.stdlib_module_names == {"strategic"}


@pytest.mark.parametrize(
    "command", [[Path(sys.executable).with_name("strategic")], [sys.executable, "-mstrategic"]]
)
def test_the_command_is_installed(command):
    def run(*words):
        return subprocess.run([*command, *words], capture_output=True, text=True)

    assert json.loads(run("solve", "nim:2,3,5", "--json").stdout)["nimber"] == 4
    assert run("--version").stdout.split() == ["strategic", strategic.__version__]
    assert [run("solve", *words).returncode for words in [["nmi"], [], ["cram:9x11", "--timeout=0.1"]]] == [
        2,
        2,
        3,
    ]
