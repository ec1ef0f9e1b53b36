"""What a notebook's cell is (an answer or a check), what it is worth, and the same for nbgrader."""

import ast
import re
from typing import Any, TypeAlias

Cell: TypeAlias = dict[str, Any]

_POINTS = r"(\d+(?:[.,]\d+)?)\s*points?\b"


def text(cell: Cell) -> str:
    return "".join(cell["source"])


def tags(cell: Cell) -> list[str]:
    return list(cell["metadata"].get("tags", ()))


def is_answer(cell: Cell) -> bool:
    """A cell for the student to fill in, or its solution."""
    nbgrader = cell["metadata"].get("nbgrader", {})
    return bool({"exercise", "solution"} & set(tags(cell)) or nbgrader.get("solution"))


def checks_in(cell: Cell) -> dict[str, str]:
    """For each `check("name", answer)` that stands alone on its line, the answer's code."""
    # Magics and shell escapes are not Python.
    code = re.sub(r"(?m)^[%!].*", "", text(cell)) if cell["cell_type"] == "code" else ""
    try:
        statements = ast.parse(code).body if "check" in code else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    found = {}
    for statement in statements:
        match statement:
            case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name)), answer])):
                found[name] = ast.unparse(answer)
    return found


def points(cell: Cell, check: str = "") -> float:
    """What a check's comment says, as in `# 2 points`, or an open question's first line.

    Failing that, it is nbgrader's figure, or 1.
    """
    before = rf"""["']{re.escape(check)}["'].*#.*?""" if check else r"\A.*?"
    if stated := re.search(before + _POINTS, text(cell)):
        return float(stated[1].replace(",", "."))
    worth: float = cell["metadata"].get("nbgrader", {}).get("points", 1)
    return worth / (len(checks_in(cell)) or 1)


def delimited(solution: str, stub: str) -> str:
    """The solution, with nbgrader's marks around what the stub does not give away."""
    head = stub.rstrip().removesuffix("...").rstrip()
    if head.startswith("def ") and solution.startswith(f"{head}\n"):
        return f"{head}\n    ### BEGIN SOLUTION{solution[len(head) :]}\n    ### END SOLUTION"
    return f"{stub}\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION"


def add_nbgrader_metadata(cells: list[Cell]) -> None:
    """Checks are its tests, answers its solutions, and open questions are marked by hand."""
    answers = 0
    for cell in cells:
        if names := list(checks_in(cell)):
            id, worth = re.sub(r"\W", "-", names[0]), sum(points(cell, name) for name in names)
        elif is_answer(cell):
            answers += 1
            id, worth = f"answer-{answers}", points(cell)
        else:
            continue
        graded = bool(names) or cell["cell_type"] == "markdown"
        cell["metadata"]["nbgrader"] = {
            "schema_version": 3,
            "grade_id": id,
            "solution": not names,
            "locked": bool(names),
            "grade": graded,
            "task": False,
        } | ({"points": worth} if graded else {})
