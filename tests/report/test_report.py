"""Numbers, locales, and the four output formats."""

import math

import matplotlib as mpl
import pytest

import classicnlp as cn
from classicnlp import report
from classicnlp.report import Bullets, Code, Formula, Heading, Mark, Paragraph, Report, Table
from classicnlp.report.style import figure_bytes, new_figure, styled

NASTY = "<b>$x$ | *a* [red] \\end{verbatim} 100% \x1b[2J"
EVERYTHING = Report(
    Heading(NASTY),
    Paragraph(NASTY, Mark(NASTY, NASTY)),
    Bullets([NASTY]),
    Table([NASTY, "n"], [[NASTY, 1]], caption=NASTY, note=NASTY),
)


@pytest.mark.parametrize(
    ("write", "value", "english", "french"),
    [
        (report.number, 12500, "12,500", "12 500"),
        (report.number, -0.0, "0", "0"),
        (report.number, 0.00084375, "0.0008438", "0,0008438"),
        (report.number, 9.99996, "10", "10"),
        (report.number, -1.44703e-10, "−1.447 × 10⁻¹⁰", "−1,447 × 10⁻¹⁰"),
        (report.number, math.inf, "∞", "∞"),
        (report.fixed, -0.0001, "0.000", "0,000"),
        (report.fixed, 0.0625, "0.063", "0,063"),
        (report.percent, 0.973, "97.3%", "97,3 %"),
        (report.from_log, -1000 * math.log(10) - 1e-9, "1 × 10⁻¹⁰⁰⁰", "1 × 10⁻¹⁰⁰⁰"),
        (report.from_log, -math.inf, "0", "0"),
    ],
)
def test_numbers(write, value, english, french):
    assert write(value).replace("\u00a0", " ") == english
    with report.using_locale("fr"):
        assert write(value).replace("\u00a0", " ") == french


@pytest.mark.parametrize(
    ("system", "locale"), [("fr_CA.UTF-8", "fr"), ("de_DE", "en"), ("C", "en")]
)
def test_the_locale_follows_the_system(monkeypatch, system, locale):
    monkeypatch.setenv("LC_ALL", system)
    cn.set_locale(None)
    assert cn.get_locale() == locale


def test_plurals_and_users_braces():
    assert report.tr("{n} {n:cat|cats} {x}", n=0, x="{n}") == "0 cats {n}"
    with report.using_locale("fr"):
        assert report.tr("{n} {n:chat|chats}", n=0) == "0 chat"


def test_users_text_stays_text():
    assert "<b>" not in Report(EVERYTHING, Code(NASTY), Code(NASTY, "python")).to_html()
    assert EVERYTHING.to_markdown().count(r"\<b\>\$x\$ \| \*a\* \[red\]") == 9
    assert "end{verbatim}" not in Report(EVERYTHING, Code(NASTY)).to_latex()
    assert EVERYTHING.to_latex().count(r"100\%") == 9
    assert EVERYTHING.to_text(200).count("[red]") == 9
    assert "\x1b" not in EVERYTHING.to_text()


def test_formulas():
    formula = Report(Formula("δ_{t−1}^{2} × x_{best}"))
    assert formula.to_text().strip() == "δₜ₋₁² × x_(best)"
    assert "δ<sub>t−1</sub><sup>2</sup> × x<sub>best</sub>" in formula.to_html()
    assert r"\ensuremath{\times} x\textsubscript{best}" in formula.to_latex()


def test_a_wide_table_continues_below_and_loses_no_digit():
    values = [123456.0 + i for i in range(20)]
    text = Report(Table(["", *"abcdefghijklmnopqrst"], [["row", *values]])).to_text(40)
    assert max(map(len, text.splitlines())) <= 40
    assert all(f"{value:,.0f}" in text for value in values)


def test_figures_have_decimal_commas_and_leave_settings_alone():
    @styled
    def draw():
        figure = new_figure()
        figure.subplots().plot([-0.3, 0.3], label="$\\nonsense$")
        figure.legend()
        return figure

    size = mpl.rcParams["font.size"]
    with report.using_locale("fr"):
        figure = draw()
    assert figure_bytes(figure, "svg").startswith(b"<?xml")
    assert {"0", "0,2", "−0,2"} <= {label.get_text() for label in figure.axes[0].get_yticklabels()}
    assert mpl.rcParams["font.size"] == size
