"""The squared paper of the nearest-neighbour exercise. One unit is one centimetre."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from classicnlp.classroom.exercises.problem import Picture
from classicnlp.report import number, tr

Point = Sequence[float]

MAX_SIDE = 15
# Black, white and shape tell the classes apart on a photocopy: (corner radius, fill, ink).
STYLES = ((2.7, "#fff", "#000"), (0, "#000", "#fff"), (0, "#fff", "#000"), (2.7, "#000", "#fff"))
_UNIT, _LEFT, _BELOW, _ABOVE, _RIGHT = 10, 14, 13, 12, 6  # Millimetres.


def grid(
    points: Sequence[Point],
    labels: Sequence[str],
    new: Mapping[str, Point],
    axes: Sequence[str],
    links: Mapping[str, Sequence[int]] | None = None,
) -> Picture:
    """Numbered examples and lettered new points. `links` joins each to its nearest examples."""
    every = [*points, *new.values()]
    columns, rows = (max(10, *(-int(-point[i] // 1) for point in every)) for i in (0, 1))
    width, height = _LEFT + columns * _UNIT + _RIGHT, _ABOVE + rows * _UNIT + _BELOW
    classes = sorted(set(labels))

    def at(point: Point) -> tuple[float, float]:
        return _LEFT + point[0] * _UNIT, _ABOVE + (rows - point[1]) * _UNIT

    def shapes() -> Iterator[str]:
        yield f'<rect width="{width}" height="{height}" fill="#fff"/>'
        for x in range(columns + 1):
            yield _line(at((x, 0)), at((x, rows)), 0.12 if x else 0.35)
            yield _text(at((x, -0.55)), str(x))
        for y in range(rows + 1):
            yield _line(at((0, y)), at((columns, y)), 0.12 if y else 0.35)
            yield _text(at((-0.55, y)), str(y))
        yield _text(at((columns / 2, -1.05)), axes[0], 3.8)
        left, middle = at((-1.1, rows / 2))
        upright = _text((left, middle), axes[1], 3.8)
        yield f'<g transform="rotate(-90 {left:g} {middle:g})">{upright}</g>'
        for name, nearest in (links or {}).items():
            for rank, i in enumerate(nearest):
                yield _line(at(new[name]), at(points[i]), 0.45 if rank else 0.8, dashed=rank > 0)
        for i, (point, label) in enumerate(zip(points, labels, strict=True), 1):
            yield _marker(at(point), classes.index(label), str(i))
        for name, point in new.items():
            yield _diamond(at(point), name)
        room = columns * _UNIT / (len(classes) + 1)
        for k, name in enumerate([*classes, tr("to classify")]):
            x0 = _LEFT + k * room + 3
            yield _marker((x0, 4), k, "") if k < len(classes) else _diamond((x0, 4), "")
            yield _text((x0 + 4.5, 4), name, min(3.8, 2 * (room - 9) / len(name)), anchor="start")

    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" '
        f'viewBox="0 0 {width} {height}" font-family="Libertinus Serif, serif">'
        f"{''.join(shapes())}</svg>"
    )
    listed = (
        f"{i} {label} ({number(x)} ; {number(y)})"
        for i, ((x, y), label) in enumerate(zip(points, labels, strict=True), 1)
    )
    return Picture(svg, width / 10, tr("The examples: {list}", list=", ".join(listed)))


def _line(start: Point, end: Point, width: float, dashed: bool = False) -> str:
    dash = ' stroke-dasharray="1.1 0.8"' * dashed
    path = f"M{start[0]:g} {start[1]:g}L{end[0]:g} {end[1]:g}"
    return f'<path d="{path}" stroke="#000" stroke-width="{width}"{dash}/>'


def _text(
    at: Point, text: str, size: float = 3.4, ink: str = "#000", anchor: str = "middle"
) -> str:
    printable = escape("".join(c if c.isprintable() else " " for c in text))
    place = f'x="{at[0]:g}" y="{at[1] + size * 0.31:g}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size:.2f}" fill="{ink}">{printable}</text>'


def _marker(at: Point, style: int, text: str) -> str:
    corner, fill, ink = STYLES[style]
    half = corner or 2.4
    box = f'x="{at[0] - half:g}" y="{at[1] - half:g}" width="{2 * half}" height="{2 * half}"'
    shape = f'<rect {box} rx="{corner}" fill="{fill}" stroke="#000" stroke-width="0.3"/>'
    return f'{shape}<g font-weight="bold">{_text(at, text, ink=ink)}</g>'


def _diamond(at: Point, text: str) -> str:
    path = f"M{at[0]:g} {at[1] - 3.6:g}l3.6 3.6l-3.6 3.6l-3.6 -3.6z"
    shape = f'<path d="{path}" fill="#fff" stroke="#000" stroke-width="0.55"/>'
    return f'{shape}<g font-weight="bold">{_text(at, text, 3.6)}</g>'
