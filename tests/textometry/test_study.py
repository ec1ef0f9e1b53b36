"""A study's counts against plain loops, and what its results show."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from classicnlp import corpus
from classicnlp.corpus import Documents
from classicnlp.errors import InputError, ModelWarning
from classicnlp.pipeline import Pipeline
from classicnlp.text import Analyzer, word_frequencies
from classicnlp.textometry import Study, specificity
from tests import figures

VOEUX = corpus.load("voeux")
TOWNS = ["Forgeville", "Port-Salin", "Valcime"]


@pytest.fixture(scope="module")
def study():
    return Study(VOEUX)


def words_of(ids):
    return [term for id in ids for term in Analyzer()(VOEUX[id])]


def test_frequencies_and_the_lexical_table(study):
    assert list(study.frequencies().counts.items()) == list(word_frequencies(VOEUX).counts.items())
    table = study.lexical_table("commune")
    assert table.parts == TOWNS
    for j, ids in enumerate(VOEUX.partition("commune").values()):
        assert +Counter(dict(zip(table.terms, table.counts[:, j], strict=True))) == Counter(
            words_of(ids)
        )
        holding = Counter(term for id in ids for term in set(words_of([id])))
        assert table.documents[:, j].tolist() == [holding[term] for term in table.terms]
    assert figures.bars(table.plot().axes[0]) == [table.counts.sum(axis=0).tolist()]
    assert next(iter(study.counting(stop_words=True).frequencies().counts)) == "année"
    assert (
        "de" not in study.counting(stop_words=["De"]).where(commune="Valcime").frequencies().counts
    )


def test_growth(study):
    found, words = study.growth("commune"), words_of(VOEUX.partition("commune")["Valcime"])
    assert found.curves["Valcime"].tolist() == [len(set(words[:n])) for n in range(len(words) + 1)]
    assert figures.curves(found.plot().axes[0])[2][-1].tolist() == [len(words), len(set(words))]
    assert Study(["un deux trois quatre"]).growth().heaps("corpus") == pytest.approx((1, 1))


@pytest.mark.parametrize("seed", range(5))
def test_repeated_segments_by_enumeration(seed):
    rng = np.random.default_rng(seed)
    texts = [" ".join(rng.choice(["a", "b", "c", ","], 60, p=[0.5, 0.3, 0.1, 0.1])) for _ in "xy"]
    runs = [(d, run.split()) for d, text in enumerate(texts) for run in text.split(",")]
    seen = [(d, tuple(r[i:j])) for d, r in runs for j in range(len(r) + 1) for i in range(j - 1)]
    counts, spread = Counter(g for _, g in seen), Counter(g for _, g in set(seen))
    right = {
        (" ".join(g), len(g), n, spread[g])
        for g, n in counts.items()
        if n >= 2 and all(n not in (counts[(*g, w)], counts[(w, *g)]) for w in "abc")
    }
    found = Study(texts).repeated_segments(min_length=2, min_count=2)
    assert set(found.segments) == right
    assert figures.bars(found.plot().axes[0]) == [[row[2] for row in found.segments[:15]]]


def test_concordance_lines_can_be_cited_and_sorted():
    texts = {"a": "Zut.\nLa mer fuit, une mer\nétale.", "b": "Belle mer"}
    study = Study(Documents(texts, metadata={"a": {"line": "z"}, "b": {"line": "y"}}))
    lines = list(study.concordance("mer"))
    assert lines[1] == ("a", 2, 22, "Zut. La mer fuit, une", "mer", "étale.")
    assert all(texts[x.document][x.offset :].startswith("mer") for x in lines)
    assert [x.right[:3] for x in study.concordance("mer", sort="right")] == ["", "éta", "fui"]
    assert [x.left[-2:] for x in study.concordance("mer", sort="left")] == ["le", "La", "ne"]
    columns = study.concordance("mer", by="line").columns()
    assert (columns["line"], columns["line_"]) == ([1, 2, 2], ["y", "z", "z"])
    strokes = study.concordance("mer").plot().axes[0].collections
    assert [row.get_positions() for row in strokes] == [[30, 70], [50]]


def test_a_word_that_is_not_there(study):
    with pytest.warns(ModelWarning, match=r"'montagnes' does not occur.* It has montagne"):
        found = study.concordance("montagnes", by="commune", sort="left")
    assert (list(found), found.columns()["match"]) == ([], [])
    assert "0 occurrences" in found.explain().to_text()


def test_course(study):
    found = study.course("climat", by="annee:20")
    parts = [words_of(ids) for ids in VOEUX.partition("annee:20").values()]
    assert found.counts.tolist() == [words.count("climat") for words in parts]
    assert np.allclose(
        figures.bars(found.plot().axes[0])[0], [1e4 * w.count("climat") / len(w) for w in parts]
    )
    along = Study(["a b, a a b b b b"]).course("a", slices=4)
    assert (along.counts.tolist(), along.words.tolist()) == ([1, 2, 0, 0], [2] * 4)


def test_specificities(study):
    found, words = study.specificities(by="commune"), words_of(VOEUX)
    own = words_of(VOEUX.partition("commune")["Port-Salin"])
    score = specificity(own.count("mer"), words.count("mer"), len(own), len(words))
    assert found.urn("mer", "Port-Salin").score == score
    assert dict(found.top("Port-Salin"))["mer"] == pytest.approx(score)
    frame = found.to_frame().set_index(["part", "term"])
    assert frame.loc["Port-Salin", "mer"].to_dict() == pytest.approx(
        {"count": own.count("mer"), "score": score}
    )
    assert figures.cells(found.plot(["mer"]).axes[0]) == {(0, 1): f"{score:.0f}"}


def test_a_name_from_one_novel_is_not_spread():
    texts = {"a": "Marius ombre " * 30, "b": "ombre " * 30, "c": "jour " * 80, "d": "jour " * 80}
    authors = {id: {"auteur": "H" if id in "ab" else "Z"} for id in texts}
    found = Study(Documents(texts, metadata=authors)).specificities("auteur")
    assert [term for term, _ in found.top("H")] == ["ombre", "marius"]
    assert [term for term, _ in found.top("H", spread=True)] == ["ombre"]


def test_parts_that_cannot_be_trusted_or_compared(study):
    with pytest.warns(ModelWarning, match="single document: 1974, 1975"):
        study.specificities("annee")
    with pytest.raises(InputError, match="commune has one value, 'Valcime'"):
        study.where(commune="Valcime").correspondence("commune")
    with pytest.raises(InputError, match=r"Unknown variable 'maire'. Choose from: commune"):
        study.specificities("maire")


def test_collocates_count_each_neighbour_once_and_stay_in_their_document():
    found = Study(["x mer sel mer y z z z z", "sel z z mer"]).collocations(
        "mer", window=1, min_count=1
    )
    tables = dict(zip(found.pairs, found.tables.tolist(), strict=True))
    assert tables["mer", "sel"] == [1, 3, 1, 5]
    assert "= 0.10" in found.working("mer", "sel").to_text(200)  # Each cell by hand.
    assert figures.bars(found.plot().axes[0]) == [found.log_likelihood.tolist()]
    assert Study(["a, b", "a", "b"]).collocations(min_count=1).pairs == []


def test_classes_find_the_towns(study):
    found = study.classes(size=25)
    assert Analyzer()(" ".join(found.segments)) == words_of(VOEUX)
    tops = {
        found.variables.top(k, 1)[0][0]: dict(found.words.top(k))
        for k in range(1, 6)
        if found.variables.top(k)
    }
    for town, word in zip(TOWNS, ["usine", "mer", "neige"], strict=True):
        assert word in tops[f"commune = {town}"]
    X = found.table.toarray()
    for split in found.splits:
        halves = np.array([X[split.first].sum(axis=0), X[split.second].sum(axis=0)])
        right = stats.chi2_contingency(halves[:, halves.any(axis=0)])[0]
        assert split.chi_squared == pytest.approx(right)
    term, chi2 = found.words.top(2)[0]
    classed = found.labels > 0
    has = X[classed, found.words.names.index(term)]
    table = stats.contingency.crosstab(found.labels[classed] == 2, has).count
    assert chi2 == pytest.approx(stats.chi2_contingency(table, False)[0])
    assert any(text.startswith(term + "\n") for text in figures.texts(found.plot()))
    with pytest.raises(InputError, match="Too little varied text"):
        Study(["Il pleut."]).classes()


def toy_chain(seen):
    def tags(words):
        seen.append(" ".join(words))
        return ["NOUN" if w.startswith("chat") else "ADJ" if "noir" in w else "X" for w in words]

    def parser(words):
        raise AssertionError("A study needs no step after the lemmas.")

    return Pipeline(tags=tags, lemmas=lambda words: [w.rstrip("s") for w in words], heads=parser)


def test_lemmas_and_tags_come_from_one_run_of_the_chain():
    seen = []
    texts = {"a": "Les chats noirs d’ici.", "b": "Un noir chat noir."}
    study = Study(texts, chain=toy_chain(seen))
    nouns = study.counting("lemma", tags="NOUN")
    assert nouns.frequencies().counts == {"chat": 2}
    assert nouns.where(document="a").frequencies().counts == {"chat": 1}
    assert [x.match for x in study.concordance("[NOUN] [ADJ]")] == ["chats noirs", "chat noir"]
    assert [x.match for x in study.concordance("NOUN ADJ")] == ["chats noirs", "chat noir"]
    assert [x.right for x in study.concordance("[lemme=chat] noirs")] == ["d’ici."]
    assert len(nouns.concordance("chat")) == len(seen) == 2
    with pytest.raises(InputError, match=r"No word is tagged NOM. The tags are: ADJ, NOUN, X"):
        study.counting(tags="NOM")


def test_a_cache_serves_the_same_chain_only(tmp_path):
    seen = []
    for _ in range(2):
        study = Study(["chats noirs"], chain=toy_chain(seen), cache=tmp_path / "c")
        assert study.counting("lemma").frequencies().counts == {"chat": 1, "noir": 1}
    assert seen.count("chats noirs") == 1
    other = Study(
        ["chats noirs"], chain=Pipeline(lemmas=lambda w: ["z"] * len(w)), cache=tmp_path / "c"
    )
    assert other.counting("lemma").frequencies().counts == {"z": 2}


def test_annotated_files_need_no_chain(tmp_path):
    rows = [
        "1 L' le DET",
        "2 eau eau NOUN",
        "3-4 des _ _",
        "3 de de ADP",
        "4 les le DET",
        "5 mers mer NOUN",
    ]
    lines = ["# text = L’eau des mers", *("\t".join(row.split() + ["_"] * 6) for row in rows)]
    (tmp_path / "a.conllu").write_text("\n".join(lines), encoding="utf-8")
    study = Study(tmp_path)
    assert list(study.counting("lemma").frequencies().counts) == ["de+le", "eau", "le", "mer"]
    assert list(study.concordance("des [lemma=mer]")) == [("a", 1, 6, "L’eau", "des mers", "")]


def test_project_gutenberg_s_licence_is_not_the_author_s():
    text = "The book\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nmer\n"
    text += "*** END OF THE PROJECT GUTENBERG EBOOK\nterms"
    with pytest.warns(ModelWarning, match="not counted in: 1"):
        study = Study([text])
    assert study.frequencies().counts == {"mer": 1}
    assert next(iter(study.concordance("mer"))).line == 3


@pytest.mark.parametrize("documents", [[], ["…"], {"a": None}, "romans/", 3])
def test_what_is_no_corpus(documents):
    with pytest.raises(InputError):
        Study(documents)


def test_the_plays(real):
    plays = real("theatre")
    assert Counter(plays.variable("author-short").values())["Racine"] == 4
    found = Study(plays).specificities("subgenre")
    assert "monsieur" in dict(found.top("Comédie", 3))


def test_the_wildcard_as_txm_writes_it(study):
    assert list(study.concordance("le clima.*")) == list(study.concordance("le clima*")) != []
