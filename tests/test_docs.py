"""The docs' examples give the output that they show, and their links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ (.*)\n", re.MULTILINE)
# What a check learns from other inputs depends on how many it has time for.
VARYING = re.compile(r"[\d.,]+(?= ms\))|(?<=^When:)(?s:.*?)(?=^Where:)", re.MULTILINE)


def blocks(page, language):
    return [text for kind, text in FENCE.findall(page.read_text("utf-8")) if kind == language]


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def examples():
    """The outputs shown for each script, so that one which two pages show runs once."""
    shown = defaultdict(list)
    for page in PAGES:
        for block in blocks(page, "console"):
            shown["\n".join(COMMAND.findall(block))].append(COMMAND.sub("", block))
    return shown


def as_shown(output, shown):
    """The output, with `...` in place of the lines that the docs leave out that way."""
    parts = re.split(r"^\.\.\.\n", shown, flags=re.MULTILINE)
    return shown if re.fullmatch(r"(?:.*\n)*".join(map(re.escape, parts)), output) else output


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("script", examples(), ids=lambda script: script.splitlines()[-1])
def test_a_command_prints_what_the_docs_show(script, tmp_path, monkeypatch):
    clone, programs = tmp_path / "clone", tmp_path / "bin"
    shutil.copytree(PROJECT / "samples", clone / "samples")
    programs.mkdir()
    python = shlex.quote(sys.executable)
    commands = {"python": python, "flipstep": f"{python} -P -m tui"}
    for name, command in commands.items():
        (programs / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (programs / name).chmod(0o755)
    monkeypatch.chdir(clone)
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONPATH", str(PROJECT))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.delenv("COLUMNS", raising=False)
    run = subprocess.run(
        ["sh", "-c", f"exec 2>&1\n{script}"], input="", capture_output=True, encoding="utf-8"
    )
    for block in examples()[script]:
        shown = VARYING.sub("N", block)
        assert as_shown(VARYING.sub("N", run.stdout), shown) == shown


def test_the_python_example_prints_what_the_docs_show(capsys):
    page = PROJECT / "docs/python.md"
    exec(blocks(page, "python")[0])
    assert [capsys.readouterr().out] == blocks(page, "text")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page)))
    assert [link for link in links if not resolves(page, link)] == []


def test_the_readme_links_to_every_page():
    readme, *pages = PAGES
    assert [page.name for page in pages if f"(docs/{page.name})" not in prose(readme)] == []


def test_every_path_in_the_architecture_exists():
    paths = re.findall(r"`([\w/.]+(?:/|\.py|\.js))`", prose(PROJECT / "docs/architecture.md"))
    tree = [path for top in ("solvers", "tui", "samples", "tests") for path in walk(top)]
    endings = ["/" + path.replace("PUZZLE", "origami").rstrip("/") for path in paths]
    assert [end for end in endings if not any(path.endswith(end) for path in tree)] == []


def walk(top):
    return [path.as_posix() for path in (PROJECT / top, *(PROJECT / top).rglob("*"))]
