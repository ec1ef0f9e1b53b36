"""The chapters and labs as pages: the student's notebooks, run with their exercises left blank."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from classicnlp.classroom import cells
from classicnlp.classroom.notebooks import chapters, version_of
from manual import Files
from manual.running import displayed, outputs_of


def pages(introduction: str) -> Files:
    """`chapters.md` with its list, then each notebook's page, pictures and file to download."""
    files: Files = {}
    with ThreadPoolExecutor(2) as pool:
        for found in pool.map(page, chapters()):
            files |= found
    links = [f"- [{title(path)}](chapters/{path.stem}.md)" for path in chapters()]
    return {"chapters.md": "\n".join([introduction, *links])} | files


def title(chapter: Path) -> str:
    first = json.loads(chapter.read_text(encoding="utf-8"))["cells"][0]
    return cells.text(first).splitlines()[0].removeprefix("# ")


def page(chapter: Path) -> Files:
    notebook = version_of(chapter, solutions=False)
    all_cells = json.loads(notebook)["cells"]
    code = [cells.text(cell) for cell in all_cells if cell["cell_type"] == "code"]
    outputs = iter(outputs_of(chapter.stem, code))
    parts, files = ["---\nlang: fr\n---"], {chapter.name: notebook}
    for place, cell in enumerate(all_cells):
        if cell["cell_type"] == "markdown":
            parts.append(cells.text(cell))
            continue
        kind = "blank" if cells.is_answer(cell) else "cell"
        parts.append(f"```{{.python .{kind}}}\n{cells.text(cell)}\n```")
        # A check on a blank answer has only "no answer yet" to say.
        shown = [o for o in next(outputs) if o.get("data", {}).get("text/plain", "")[:1] != "✘"]
        alt = f"Figure tracée par : {cells.text(cell).splitlines()[-1].strip()}"
        text, pictures = displayed(shown, f"{chapter.stem}-{place}", alt)
        parts.append(text)
        files |= pictures
    parts.insert(2, f"[Télécharger le notebook]({chapter.name}){{ .md-button download }}")
    files[f"{chapter.stem}.md"] = "\n\n".join(parts)
    return {f"chapters/{path}": content for path, content in files.items()}
