"""Measures, baselines and splits. Nothing here imports a model."""

import importlib
import pkgutil
from typing import Any

from classicnlp.evaluation.confusion import Confusion, confusion, f_score

__all__ = ["Confusion", "confusion", "f_score"]


def __getattr__(name: str) -> Any:
    modules = [found.name for found in pkgutil.iter_modules(__path__)]
    for module in () if name in modules or name[0] == "_" else modules:
        if hasattr(source := importlib.import_module(f"{__name__}.{module}"), name):
            return getattr(source, name)
    raise AttributeError(name)
