"""The forms in which a corpus may be given to a study."""

from pathlib import PurePath
from typing import Any

from classicnlp.corpus import Collection, Documents, read_documents
from classicnlp.errors import InputError, check_many, listing
from classicnlp.report import tr


def as_documents(given: Any) -> Documents:
    """A copy, so that a later change to the original cannot shift the index."""
    if hasattr(given, "columns") or isinstance(given, PurePath):
        return read_documents(given)
    if isinstance(given, str) and len(given.split()) < 2:
        raise InputError(
            tr("To study a folder or a file, give read_documents({path}).", path=repr(given))
        )
    given = given.documents if isinstance(given, Collection) else given
    if isinstance(given, Documents):
        found = given.select(given)
    elif hasattr(given, "items"):
        found = Documents({str(id): text for id, text in given.items()})
    else:
        texts = [given] if isinstance(given, str) else check_many("documents", given)
        found = Documents({str(n): text for n, text in enumerate(texts, 1)})
    if odd := [id for id, text in found.items() if not isinstance(text, str)]:
        raise InputError(tr("These documents are not strings of text: {ids}.", ids=listing(odd, 6)))
    return found
