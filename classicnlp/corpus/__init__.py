"""The corpus loader: data types, one reader per format, and the catalogue."""

from classicnlp.corpus.catalogue import Entry, data_folders as data_folders, entries, info, load
from classicnlp.corpus.combining import combine
from classicnlp.corpus.documents.collection import Collection
from classicnlp.corpus.documents.formats import READERS as READERS
from classicnlp.corpus.documents.reading import read_documents, read_queries
from classicnlp.corpus.documents.synonyms import read_synonyms
from classicnlp.corpus.documents.texts import Documents, cut_passages
from classicnlp.corpus.documents.trec import read_judgments, read_run, write_judgments, write_run
from classicnlp.corpus.documents.variables import (
    alphabetical as alphabetical,
    is_title as is_title,
)
from classicnlp.corpus.download import fetch
from classicnlp.corpus.files.gutenberg import without_licences as without_licences
from classicnlp.corpus.files.notices import reading as reading
from classicnlp.corpus.files.numbers import (
    parse_decimal as parse_decimal,
    parse_number as parse_number,
    parse_numbers as parse_numbers,
)
from classicnlp.corpus.files.plain import (
    read_bytes as read_bytes,
    read_lines as read_lines,
    read_text,
)
from classicnlp.corpus.files.tables import (
    TABLE_SUFFIXES as TABLE_SUFFIXES,
    DataTable,
    column_key as column_key,
    first_word as first_word,
    read_table,
)
from classicnlp.corpus.files.writing import format_table as format_table, write_table
from classicnlp.corpus.labelled.attributes import (
    Attribute,
    AttributeData,
    format_value as format_value,
)
from classicnlp.corpus.labelled.c45 import (
    c45_stem as c45_stem,
    parse_value as parse_value,
    read_c45,
    split_row as split_row,
)
from classicnlp.corpus.labelled.columns import (
    LABEL_NAMES as LABEL_NAMES,
    id_columns as id_columns,
    is_numeric as is_numeric,
)
from classicnlp.corpus.labelled.examples import (
    LabelledCorpus,
    as_examples as as_examples,
    as_labelled as as_labelled,
    count_examples as count_examples,
)
from classicnlp.corpus.labelled.reading import (
    Examples as Examples,
    read_labelled,
    read_unlabelled as read_unlabelled,
)
from classicnlp.corpus.lexicons.lexicon import (
    Lexicon,
    LexiconEntry,
    check_lexicon as check_lexicon,
    without_hyphen as without_hyphen,
)
from classicnlp.corpus.lexicons.reading import read_lexicon
from classicnlp.corpus.parallel.links import (
    GoldLinks,
    Link as Link,
    as_links as as_links,
    format_links as format_links,
    read_links,
    write_links,
)
from classicnlp.corpus.parallel.pairs import (
    ParallelCorpus,
    Tokenized as Tokenized,
    words_of as words_of,
)
from classicnlp.corpus.parallel.reading import line_pairs as line_pairs, read_parallel
from classicnlp.corpus.parallel.tmx import format_tmx as format_tmx, write_tmx
from classicnlp.corpus.tagged.conllu import UPOS as UPOS, format_conllu, write_conllu
from classicnlp.corpus.tagged.contractions import (
    CONTRACTIONS as CONTRACTIONS,
    Written as Written,
    contract as contract,
    expand as expand,
    is_written as is_written,
    join as join,
    never_words as never_words,
)
from classicnlp.corpus.tagged.reading import read_tagged
from classicnlp.corpus.tagged.sentences import (
    LAYERS as LAYERS,
    MISSING as MISSING,
    Pairs as Pairs,
    TaggedCorpus,
    TaggedSentence,
    as_tagged,
    check_lengths as check_lengths,
)
from classicnlp.corpus.trees import read_trees

__all__ = [
    "Attribute",
    "AttributeData",
    "Collection",
    "DataTable",
    "Documents",
    "Entry",
    "GoldLinks",
    "LabelledCorpus",
    "Lexicon",
    "LexiconEntry",
    "ParallelCorpus",
    "TaggedCorpus",
    "TaggedSentence",
    "as_tagged",
    "combine",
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
    "read_lexicon",
    "read_links",
    "read_parallel",
    "read_queries",
    "read_run",
    "read_synonyms",
    "read_table",
    "read_tagged",
    "read_text",
    "read_trees",
    "write_conllu",
    "write_judgments",
    "write_links",
    "write_run",
    "write_table",
    "write_tmx",
]
