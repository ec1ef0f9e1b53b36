"""The corpus loader: data types, one reader per format, and the catalogue."""

from classicnlp.corpus.attributes import Attribute, AttributeData, format_value as format_value
from classicnlp.corpus.c45 import (
    c45_stem as c45_stem,
    parse_value as parse_value,
    read_c45,
    split_row as split_row,
)
from classicnlp.corpus.catalogue import Entry, entries, info, load
from classicnlp.corpus.collection import Collection
from classicnlp.corpus.conllu import format_conllu, write_conllu
from classicnlp.corpus.contractions import (
    CONTRACTIONS as CONTRACTIONS,
    Written as Written,
    contract as contract,
    is_written as is_written,
    never_words as never_words,
)
from classicnlp.corpus.document_files import READERS as READERS
from classicnlp.corpus.documents import Documents, cut_passages, read_documents, read_queries
from classicnlp.corpus.download import fetch
from classicnlp.corpus.labelled import (
    LabelledCorpus,
    as_examples as as_examples,
    as_labelled as as_labelled,
    count_examples as count_examples,
    read_labelled,
)
from classicnlp.corpus.labelled_files import (
    Examples as Examples,
    read_unlabelled as read_unlabelled,
)
from classicnlp.corpus.links import (
    GoldLinks,
    Link as Link,
    as_links as as_links,
    format_links as format_links,
    read_links,
    write_links,
)
from classicnlp.corpus.parallel import (
    ParallelCorpus,
    Tokenized as Tokenized,
    line_pairs as line_pairs,
    words_of as words_of,
)
from classicnlp.corpus.parallel_files import read_parallel
from classicnlp.corpus.plain import read_bytes as read_bytes, read_lines as read_lines, read_text
from classicnlp.corpus.synonyms import read_synonyms
from classicnlp.corpus.tables import (
    TABLE_SUFFIXES as TABLE_SUFFIXES,
    DataTable,
    column_key as column_key,
    format_table as format_table,
    parse_decimal as parse_decimal,
    read_table,
    write_table,
)
from classicnlp.corpus.tagged import (
    Pairs as Pairs,
    TaggedCorpus,
    TaggedSentence,
    as_tagged,
    check_lengths as check_lengths,
)
from classicnlp.corpus.tagged_files import read_tagged
from classicnlp.corpus.trec import read_judgments, read_run, write_judgments, write_run

__all__ = [
    "Attribute",
    "AttributeData",
    "Collection",
    "DataTable",
    "Documents",
    "Entry",
    "GoldLinks",
    "LabelledCorpus",
    "ParallelCorpus",
    "TaggedCorpus",
    "TaggedSentence",
    "as_tagged",
    "cut_passages",
    "entries",
    "fetch",
    "format_conllu",
    "info",
    "load",
    "read_c45",
    "read_documents",
    "read_judgments",
    "read_labelled",
    "read_links",
    "read_parallel",
    "read_queries",
    "read_run",
    "read_synonyms",
    "read_table",
    "read_tagged",
    "read_text",
    "write_conllu",
    "write_judgments",
    "write_links",
    "write_run",
    "write_table",
]
