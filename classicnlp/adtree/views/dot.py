"""A tree in Graphviz's DOT language: boxes for the tests, ellipses for the confidences."""

from classicnlp.adtree.views.wording import NamedRules, signed

# Graphviz reads HTML entities in labels, so a user's ampersand needs escaping too.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"})


def to_dot(tree: NamedRules) -> str:
    """Dashed edges lead to tests, which all apply; solid ones to branches, of which one does."""
    lines = ["digraph adtree {", '  charset="UTF-8";']
    for t, rule in enumerate(tree.rules):
        if rule.precondition:
            parent, branch = rule.precondition
            lines.append(f"  t{t} [shape=box, label={_label(f'({t}) {tree.question(t)}')}];")
            lines.append(f"  p{parent}_{branch} -> t{t} [style=dashed];")
        for b, row in enumerate(rule.confidences):
            text = "\n".join(
                f"{name} {signed(c)}" for name, c in zip(tree.classes, row, strict=True)
            )
            lines.append(f"  p{t}_{b} [label={_label(text)}];")
            if rule.precondition:
                lines.append(f"  t{t} -> p{t}_{b} [label={_label(tree.answer((t, b)))}];")
    return "\n".join([*lines, "}", ""])


def _label(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'
