"""Files that describe their own documents, with variables or annotation. The content tells."""

from pathlib import Path

from classicnlp.corpus.documents import annotated, iramuteq, tei
from classicnlp.corpus.documents.formats import file_text
from classicnlp.corpus.documents.records import Record
from classicnlp.corpus.documents.texts import Documents
from classicnlp.corpus.files.notices import note
from classicnlp.corpus.files.plain import read_bytes
from classicnlp.errors import InputError, listing
from classicnlp.report import tr
from classicnlp.storage import FilePath


def structured_records(path: FilePath, source: str) -> list[Record] | None:
    """The documents of a TEI, Iramuteq, CoNLL-U or TreeTagger file; None for any other."""
    suffix = Path(path).suffix.lower()
    is_conllu = suffix == ".conllu" or annotated.is_conllu(source)  # Its XPOS may be TreeTagger's.
    if suffix in (".tt", ".ttg", ".vrt") or (not is_conllu and annotated.is_treetagger(source)):
        return list(annotated.treetagger_records(path, source))
    if suffix == ".tei" or tei.is_tei(source):
        return list(tei.tei_records(path, source))
    if is_conllu:
        return list(annotated.conllu_records(path, source))
    if iramuteq.is_iramuteq(source):
        return list(iramuteq.iramuteq_records(path, source))
    return None


def is_tagged_table(path: FilePath, encoding: str | None) -> bool:
    """Whether a .csv or .tsv file is TreeTagger's output, as a spreadsheet saved it again."""
    if Path(path).suffix.lower() not in (".csv", ".tsv") or not Path(path).is_file():
        return False
    return b"SENT" in read_bytes(path) and annotated.is_treetagger(file_text(path, encoding))


def file_documents(path: Path, encoding: str | None) -> Documents:
    """What one file of a folder holds. Most hold a single text."""
    source = file_text(path, encoding)
    found = structured_records(path, source) if source else None
    if found is None and source and path.suffix.lower() == ".xml":
        raise InputError(tr("XML, but not TEI"))
    found = [Record("1", source, str(path))] if found is None else found
    if not any(record.text for record in found):
        raise InputError(tr("empty"))
    return collected(path, found)


def collected(path: FilePath, found: list[Record]) -> Documents:
    """Records as documents. Each needs an id of its own."""
    by_id: dict[str, Record] = {}
    for record in found:
        if not record.id:
            raise InputError(tr("{where} has no id. Give each document one.", where=record.where))
        if record.id in by_id:
            first = by_id[record.id].where.removeprefix(f"{path}, ")
            raise InputError(
                tr(
                    "{where}: the id {id} is already used ({first}).",
                    where=record.where,
                    id=repr(record.id),
                    first=first,
                )
            )
        by_id[record.id] = record
    if not by_id:
        raise InputError(tr("{path} is empty: it holds no document.", path=path))
    if empty := [record.id for record in found if not record.text]:
        note(tr("{path}: documents with no text: {ids}.", path=path, ids=listing(empty, 6)))
    documents = Documents(
        {r.id: r.text for r in found}, metadata={r.id: r.variables for r in found}
    )
    documents.tagged = {record.id: record.tagged for record in found if record.tagged}
    return documents
