"""Live demos to project: in a notebook with `demo(name)`, or in a browser with `serve()`."""

from classicnlp.classroom.demos.base import Demo
from classicnlp.classroom.demos.catalogue import DEMOS as DEMOS, demo
from classicnlp.classroom.demos.reading import (
    read_points as read_points,
    read_sequences as read_sequences,
)
from classicnlp.classroom.demos.server import serve

__all__ = ["Demo", "demo", "serve"]
