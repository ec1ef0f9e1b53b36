"""The site that `mkdocs build` wrote: it is whole, gives nothing away, and works from file://."""

import json
import re
import sys
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from classicnlp.classroom import cells
from classicnlp.classroom.notebooks import chapters, version_of
from manual import ROOT, gallery
from tests.classroom.demos.conftest import browser  # noqa: F401
from tests.test_public_names import python_names

pytestmark = pytest.mark.slow

SITE = ROOT / "site"


@pytest.fixture(scope="module")
def pages():
    if not SITE.is_dir():
        pytest.skip("needs the site: run `mkdocs build`")
    paths = [path for path in SITE.rglob("*.html") if path.name != "404.html"]
    return {
        path.relative_to(SITE).as_posix().removesuffix(".html"): BeautifulSoup(
            path.read_text(encoding="utf-8"), "html.parser"
        )
        for path in paths
    }


def test_every_exported_name_has_its_entry(pages):
    headings = {
        f"{name.removeprefix('reference/')}.{heading.get_text().split()[0].rstrip('¶')}"
        for name, page in pages.items()
        if name.startswith("reference/")
        for heading in page.article.select("h2")
    }
    doors = [sys.modules.get(name.rpartition(".")[0]) for name, _ in python_names()]
    exported = {f"{d.__name__}.{name}" for d in doors for name in getattr(d, "__all__", ())}
    assert len(exported) > 250
    assert exported - headings == set()


def test_a_class_shows_its_options_methods_and_example(pages):
    entry = pages["reference/classicnlp.classify"].find(id="classicnlp.classify.knn.KNN").parent
    assert {"fit", "classify", "save"} <= {
        name.get_text() for name in entry.select("h3 .doc-object-name")
    }
    assert "distance" in [code.get_text() for code in entry.select("li > code:first-child")]
    assert any(">>> " in block.get_text() for block in entry.select("pre"))


def test_all_that_a_page_loads_or_links_to_is_in_the_site(pages):
    for name, page in pages.items():
        for tag in page.select("[src], link[href], article a[href]"):
            address = urlsplit(tag.get("src") or tag["href"])
            if address.netloc:
                assert tag.name == "a", (name, tag)
            elif address.path:
                assert ((SITE / name).parent / unquote(address.path)).is_file(), (name, tag)


def test_no_page_shows_a_path_of_this_machine(pages):
    for name, page in pages.items():
        assert not re.search(rf"{re.escape(str(ROOT))}/|site-packages| at 0x", str(page)), name


def test_no_markup_is_left_as_text(pages):
    for name, page in pages.items():
        for text in page.article.find_all(string=re.compile(r"\$|`|>>>|\n *(- |\|)")):
            assert text.find_parent(["pre", "code", "style"]) or text.find_parent(
                class_="output"
            ), (name, text)


@pytest.mark.parametrize("chapter", chapters(), ids=lambda path: path.stem)
def test_a_chapter_is_the_students_with_its_output(chapter, pages):
    article = pages[f"chapters/{chapter.stem}"].article
    stored = json.loads(chapter.read_text(encoding="utf-8"))["cells"]
    students = [cell for cell in stored if "solution" not in cells.tags(cell)]
    assert [block.get_text().strip() for block in article.select(".cell code, .blank code")] == [
        cells.text(cell).strip() for cell in students if cell["cell_type"] == "code"
    ]
    for cell in stored:
        if "solution" in cells.tags(cell) and len(cells.text(cell)) > 40:
            assert cells.text(cell).strip()[-200:] not in article.get_text()
    assert not re.search("[✔✘]", "".join(map(str, article.select(".output"))))
    assert article["lang"] == "fr"
    assert article.select(".output img") or chapter.stem.startswith("tp")
    download = (SITE / "chapters" / chapter.name).read_text(encoding="utf-8")
    assert download == version_of(chapter, solutions=False)


def test_the_gallery_has_each_figure_and_its_thumbnail(pages):
    titles = list(gallery.entries((ROOT / "docs/gallery.md").read_text(encoding="utf-8")))
    assert [image["alt"] for image in pages["gallery"].select(".output img")] == titles
    assert [link.get_text() for link in pages["gallery"].select(".thumbnails a")] == titles


def test_an_equation_leads_to_its_source(pages):
    row = pages["equations"].find("td", string="Viterbi").parent
    assert row.find("math")
    path, anchor = row.a["href"].split("#")
    listing = pages[path.removesuffix(".html")].find(id=anchor).find_next("pre")
    assert listing.get_text().startswith("def best_path(")


def test_the_search_works_from_a_file_with_no_network(pages, browser):  # noqa: F811
    tab, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    tab.set_default_timeout(90_000)
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
    tab.goto((SITE / "chapters/02-hmm-viterbi.html").as_uri())
    tab.locator(".md-search__input").press_sequentially("rocchio")
    tab.locator(".md-search-result__link[href*='retrieval']").first.click()
    tab.wait_for_url(re.compile("retrieval"))
    assert faults == []


def test_pages_fit_a_phone(pages, browser):  # noqa: F811
    tab = browser.new_page(viewport={"width": 380, "height": 700}, java_script_enabled=False)
    one_of_each = ["chapters/02-hmm-viterbi", "reference/classicnlp.ngram", "source/hmm"]
    for name in ["index", "benchmarks", "equations", "gallery", *one_of_each]:
        tab.goto((SITE / f"{name}.html").as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") <= 380, name
