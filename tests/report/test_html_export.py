"""Reports keep their look inside Jupyter's HTML export, whose own style sheet competes."""

import shutil

import pytest

from classicnlp.report import Code, Report, Table


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_text_is_left_aligned_and_source_is_monospaced():
    from nbconvert import HTMLExporter
    from nbformat import v4
    from playwright.sync_api import sync_playwright

    report = Report(Table(["n", "snippet"], [[1, "le chat"]]), Code("x = 1", "python"), Code("a"))
    output = v4.new_output("execute_result", {"text/html": report.to_html()})
    notebook = v4.new_notebook(cells=[v4.new_code_cell("", outputs=[output])])
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.route("**/*", lambda route: route.abort())
        page.set_content(HTMLExporter().from_notebook_node(notebook)[0])

        def styles(selector, name):
            script = f"all => all.map(one => getComputedStyle(one).{name})"
            return page.eval_on_selector_all(selector, script)

        assert styles(".cnlp th, .cnlp td", "textAlign") == ["right", "left"] * 2
        assert [font.endswith("monospace") for font in styles(".cnlp pre", "fontFamily")] == [
            True
        ] * 2
