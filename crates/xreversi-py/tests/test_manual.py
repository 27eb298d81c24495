"""Runs every Python sample of the README and the manual. Those of a page share a namespace."""

import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
# `tests/manual.rs` refuses any other way of fencing Python.
SAMPLE = re.compile(r"^ *```python\n(.*?)^ *```", re.DOTALL | re.MULTILINE)


def samples(page):
    return [textwrap.dedent(code) for code in SAMPLE.findall(page.read_text(encoding="utf-8"))]


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if samples(page)]


def test_the_samples_are_found():
    assert {ROOT / "README.md", ROOT / "docs/python.md"} <= set(PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_samples_of_a_page_run(page, tmp_path):
    command = [sys.executable, "-c", "\n".join(samples(page))]
    done = subprocess.run(command, capture_output=True, check=False, cwd=tmp_path, text=True)
    assert done.returncode == 0, done.stderr
