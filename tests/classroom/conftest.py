"""Running a notebook's code with no kernel, which would cost seconds to start."""

import ast

import pytest


@pytest.fixture
def run_cells(tmp_path, monkeypatch):
    """`run_cells(sources)` runs cells with no corpus fetched, and gives the value of each."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLASSICNLP_DATA", str(tmp_path))

    def run(sources):
        names, values = {"__name__": "__main__"}, []
        for source in sources:
            cell = ast.parse(source)
            last = cell.body.pop() if cell.body and isinstance(cell.body[-1], ast.Expr) else None
            exec(compile(cell, "<cell>", "exec"), names)
            value = last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
            getattr(value, "_repr_html_", str)()
            values.append(value)
        return values

    return run
