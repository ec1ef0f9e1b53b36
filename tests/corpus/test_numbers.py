"""Numbers in cells, and numbers as they are written at school."""

import pytest
from hypothesis import given, strategies as st

from classicnlp.corpus import parse_decimal, parse_number, parse_numbers
from classicnlp.report import number, using_locale

WRITTEN = {
    1.44e-5: r"1,44.10^-5|1,44.10-5|1.44.10^-5|1,44 10^-5|1,44 10-5|1,44 . 10 ^ (-5)|1,44·10⁻⁵|"
    r"1,44 x 10 -5|1,44X10–5|1,44*10**-5|1,44E-05|0,000 014 4|$1{,}44\times 10^{-5}$|1,44.10^⁻⁵",
    2000: "2.10^3|2.10³|2 000|2\u202f000|2×10+3|2,000.0|4 000/2|1/(5.10^-4)",
    1e-5: "10^-5|10-5|10⁻⁵|1/10^5|1/100 000|1.10-5|0,001 %",
    1.5: r"1 1/2|1 ½|1½|1 1 / 2|3÷2|\frac{3}{2}|(3/2)|150\%|１,５|3/2×10^0|(3/20).10^1",
    -1.5: "-1 1/2|−1,5|- 1,5|-(3/2)|-3/2|(-1,5)",
    2.105: "2.105|2,105",
    2.1: "2.10",
}


@pytest.mark.parametrize(
    ("text", "value"), [(text, x) for x, texts in WRITTEN.items() for text in texts.split("|")]
)
def test_as_written_at_school(text, value):
    assert parse_number(text) == pytest.approx(value, rel=1e-15)


@pytest.mark.parametrize(
    "text", ["1 3/2", "1 1/0", "1/2/3", "3,024,10", "2x100", "2^3", "12-5", "10^999", "5%%", "()"]
)
def test_nothing_is_guessed(text):
    assert parse_number(text) is None


def test_a_cell_is_no_fraction_and_no_power():
    assert {parse_decimal(cell) for cell in ("1/2", "10-5", "1 1/2", "2.10-5")} == {None}


def test_rows():
    assert parse_numbers("1/2 ; 1 000") == parse_numbers("[0.5, 1000]") == [0.5, 1000]
    assert parse_numbers("") is parse_numbers("1;;2") is None


@given(st.floats(-1e30, 1e30, allow_subnormal=False))
def test_what_reports_show_is_read_back(x):
    with using_locale("fr"):
        assert parse_number(number(x, 8)) == pytest.approx(x, rel=1e-7, abs=0)


@given(st.text("0125 .,/^x-()%e½²&", max_size=14))
def test_any_text_is_a_finite_number_or_none(text):
    assert abs(parse_number(text) or 0) < float("inf")
