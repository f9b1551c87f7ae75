"""What must work where there is nothing but the standard library and Jinja2."""

import subprocess
import sys

LIGHT = """
import sys, threading
heavy = "numpy matplotlib PIL networkx numba llvmlite filelock sympy scipy typer rich"
sys.modules.update(dict.fromkeys(heavy.split()))
threading.Thread.start = None

import bataille
from bataille.cases.case import case_of
from bataille.telling.pages.stepper import layout_html, stepper_html, why_html
from bataille.words.language import language

words = language("fr")
assert bataille.catalogue()
for deal in "@bataille-endless", "@mesh-endless", "@casella-2024", "K 4 / 9 2":
    game = bataille.play(deal)
    game.page("game.html")
    case, result = case_of(game.result), game.result
    assert list(game.commentary())
    assert ("<img" in why_html(case, result, words)) == (result.verdict == "endless")
    assert "<img" in layout_html(case, words)
    assert 'class="stepper"' in stepper_html(case, result, words)
for form in "markdown", "html":
    bataille.report(["@bataille-endless", "K 4 / 9 2"], out="pages", format=form)
"""


def test_games_pages_and_their_parts_need_no_other_library_and_no_thread(tmp_path):
    done = subprocess.run([sys.executable, "-c", LIGHT], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "no plots: those need the libraries matplotlib and networkx" in done.stderr
    assert "Why it never ends" in (tmp_path / "pages" / "index.html").read_text("utf-8")
