"""The French chain: tags from a CRF, then lemmas, a dependency tree, and entities.

A parser trained on gold tags would trust tags too much. So it is trained on *jackknifed* ones:
each tenth of the treebank is tagged by a model that learnt from the other nine.
"""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from classicnlp.corpus import Lexicon, Pairs, TaggedSentence, data_folders, info
from classicnlp.crf import CRFTagger
from classicnlp.errors import check_choice, listing, remark, warn
from classicnlp.hmm import HMMTagger
from classicnlp.lexicon import Lemmatizer
from classicnlp.pipeline.cache import cached, digest
from classicnlp.pipeline.chain import Pipeline, step_names
from classicnlp.pipeline.document import SYNTAX
from classicnlp.pipeline.material import Material
from classicnlp.progress import progress
from classicnlp.report import tr
from classicnlp.storage import FilePath
from classicnlp.syntax import DependencyParser

FOLDS = 10
_KINDS: dict[str, Any] = {
    "tags": CRFTagger,
    "lemmas": Lemmatizer,
    SYNTAX: DependencyParser,
    "entities": CRFTagger,
}
_CODE = {
    "tags": ["crf/*.py", "crf/clues/*.py"],
    "lemmas": [],
    SYNTAX: ["syntax/*.py", "syntax/fast/*.py", "hmm/tagger/*.py"],
    "entities": ["crf/*.py", "crf/clues/*.py"],
}


def french(
    *,
    without: str | Iterable[str] = (),
    train: Iterable[Pairs] = (),
    lexicon: Lexicon | None = None,
    cache: FilePath | None = None,
) -> Pipeline:
    """The whole chain for French, trained at the first call and read from a cache after that.

    Parameters
    ----------
    without : steps to leave out, among "lemmas", "syntax" and "entities". They are not trained.
    train : corrected sentences to add to the corpora. Each trains the steps whose layer it has.
    lexicon : entries to add to Lexique's.
    cache : a folder for the trained steps, in place of `chain/` in the user's cache.
    """
    left_out = {check_choice(tr("step"), name, list(_KINDS)[1:]) for name in step_names(without)}
    if "lemmas" in left_out and SYNTAX not in left_out:
        remark(tr("The parser reads lemmas, so the step 'syntax' is left out too."))
        left_out.add(SYNTAX)
    names = [name for name in _KINDS if name not in left_out]
    material = Material(names, train, lexicon)
    if "entities" in names and "wikineural" in material.sources("entities"):
        remark(
            tr(
                "The entity step learns from WikiNEuRal, under the licence {licence}. For "
                "commercial use, leave the step 'entities' out.",
                licence=info("wikineural").licence,
            )
        )
    folders = [Path(cache)] if cache else [root / "chain" for root in data_folders()]
    steps = {
        name: cached(
            name, _key(name, material), _KINDS[name], partial(_train, name, material), folders
        )
        for name in names
    }
    if lexicon and "lemmas" in steps and (forms := steps["lemmas"].overruled(lexicon)):
        warn(
            tr(
                "These words keep the treebanks' lemmas, and not your lexicon's: {words}.",
                words=listing(forms),
            )
        )
    chain = Pipeline(**steps)
    chain.sources = {name: material.sources(name) for name in names}
    return chain


def _train(step: str, material: Material) -> Any:
    sentences, lexicon = material.sentences(step), material.lexicon
    if step == SYNTAX:
        return DependencyParser().fit(jackknifed(sentences, lexicon))
    return _KINDS[step](lexicon=lexicon).fit(sentences)


def jackknifed(sentences: list[TaggedSentence], lexicon: Lexicon | None) -> list[TaggedSentence]:
    """The same trees, with tags and lemmas as they would be predicted.

    The tags are an HMM's: with the lexicon it errs much as the CRF does, and trains far faster.
    """
    found = list(sentences)
    for k in progress(range(FOLDS), tr("Tagging")):
        held, rest = sentences[k::FOLDS], [s for n, s in enumerate(sentences) if n % FOLDS != k]
        # No language, so no written view: these are a treebank's words.
        tagger = HMMTagger(lexicon=lexicon, language="en").fit(rest)
        tagged = tagger.tag_sents([sentence.words for sentence in held])
        found[k::FOLDS] = [s.replace(tags=t.tags) for s, t in zip(held, tagged, strict=True)]
    return Lemmatizer(lexicon=lexicon).fit(sentences).lemmatize_sents(found)


def _key(step: str, material: Material) -> str:
    """The code counts too: a release or a student may change a feature, and spoil its weights."""
    root = Path(__file__).parents[1]
    patterns = ("pipeline/recipe.py", "pipeline/material.py", "lexicon/*.py", *_CODE[step])
    code = [path for pattern in patterns for path in sorted(root.glob(pattern))]
    return digest([*code, *material.contents(step)])
