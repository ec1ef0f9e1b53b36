"""Where the bundled corpora and notebooks are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def bundled(*parts: str) -> Path:
    """A path under `corpora` or `notebooks`: inside a wheel, or beside a checkout's package."""
    packed = _PACKAGE / "_data"
    return (packed if packed.is_dir() else _PACKAGE.parent).joinpath(*parts)
