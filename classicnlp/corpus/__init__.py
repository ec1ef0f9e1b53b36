"""The corpus loader: data types, one reader per format, and the catalogue."""

from classicnlp.corpus.attributes import Attribute, AttributeData
from classicnlp.corpus.c45 import read_c45
from classicnlp.corpus.catalogue import Entry, entries, info, load
from classicnlp.corpus.collection import Collection
from classicnlp.corpus.conllu import format_conllu, write_conllu
from classicnlp.corpus.documents import Documents, cut_passages, read_documents, read_queries
from classicnlp.corpus.download import fetch
from classicnlp.corpus.labelled import LabelledCorpus, read_labelled
from classicnlp.corpus.links import GoldLinks, read_links, write_links
from classicnlp.corpus.parallel import ParallelCorpus
from classicnlp.corpus.parallel_files import read_parallel
from classicnlp.corpus.plain import read_text
from classicnlp.corpus.synonyms import read_synonyms
from classicnlp.corpus.tables import DataTable, read_table, write_table
from classicnlp.corpus.tagged import TaggedCorpus, TaggedSentence, as_tagged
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
