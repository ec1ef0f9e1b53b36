"""The lexicon: looking up, reading tables, and what taggers and the analyzer make of it."""

import pickle

import pytest

import classicnlp as cn
from classicnlp import InputError
from classicnlp.corpus import Lexicon, read_lexicon
from classicnlp.crf import CRFTagger, MaxEntTagger
from classicnlp.hmm import HMMTagger
from classicnlp.text import Analyzer

ROWS = [
    ("travaux", "travail", "NOM", 40),
    ("mères", "mère", "NOM", 20),
    ("mers", "mer", "NOM", 9),
    ("est", "est", "NOM", 50),
    ("est", "être", "VER", 40),
    ("est", "être", "AUX", 30),
    ("était", "être", "VER", 30),
    ("oeuvres", "oeuvre", "NOM", 5),
    ("il", "il", "PRO", 90),
    ("Paris", "Paris", "NPR", 7),
]
LEXICON = Lexicon(ROWS)


def test_words_are_found_as_people_type_them():
    typed = ["Œuvres", "Etait", "MERES", "-t-il", "me\u0300res", "PARIS"]
    found = [entry.form for word in typed for entry in LEXICON.lookup(word)]
    assert found == ["oeuvres", "était", "mères", "il", "mères", "Paris"]
    assert not any(word in LEXICON for word in ("etait", "paris", ""))


def test_the_order_of_rows_does_not_matter():
    assert Lexicon(ROWS[::-1]) == LEXICON
    assert [entry.category for entry in LEXICON.lookup("est")] == ["NOM", "VER", "AUX"]
    assert LEXICON.frequencies()["est"] == 120


def test_reports():
    assert "être" in LEXICON.explain("est").to_text()
    assert "Entries: 10. Forms: 8." in LEXICON.explain().to_text()
    assert list(LEXICON.to_frame()["form"])[:2] == ["il", "est"]


@pytest.mark.parametrize("row", [(), ("",), ("a", "a", "N", -1), ("a", "a", "N", "x"), (3,), 4])
def test_a_bad_row_is_refused(row):
    with pytest.raises(InputError, match="not a lexicon's row"):
        Lexicon([row])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "windows-1252"])
def test_a_table_from_a_french_spreadsheet(tmp_path, encoding):
    text = "Catégorie;Forme;Lemme;Fréquence\r\nNOM;cœurs;cœur;2,5\r\nADV;aujourd’hui;;\r\n"
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    expected = [("cœurs", "cœur", "NOM", 2.5), ("aujourd'hui", "", "ADV", 1)]
    assert read_lexicon(tmp_path / "a.csv") == Lexicon(expected)


@pytest.mark.parametrize("header", ["", "mot\n"])
def test_a_bare_list_of_words(tmp_path, header):
    (tmp_path / "a.txt").write_text(header + "chat\npomme de terre\nchien\n", encoding="utf-8")
    assert read_lexicon(tmp_path / "a.txt") == Lexicon(["chat", "pomme de terre", "chien"])


@pytest.mark.parametrize(
    ("text", "message"),
    [("chats;chat\nrats;rat\n", "no column 'forme'"), ("forme;lemme\na;a\n;b\n", "line 3")],
)
def test_a_bad_table_names_its_fault(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_lexicon(tmp_path / "a.csv")


def test_lemmas_join_what_stems_keep_apart_and_part_what_they_join(tmp_path):
    analyzer, text = Analyzer(lemmas=LEXICON), "Travaux, travail ; mers, mères : est Œuvres zut"
    assert analyzer(text) == ["travail", "travail", "mer", "mère", "être", "oeuvre", "zut"]
    analyzer.save(tmp_path / "a")
    assert cn.load(tmp_path / "a") == analyzer == pickle.loads(pickle.dumps(analyzer))


def test_lemmas_with_the_other_options():
    assert Analyzer(lemmas=LEXICON, fold_accents=True)("mères meres") == ["mere", "mere"]
    assert Analyzer(lemmas=LEXICON, lowercase=False)("Travaux SNCF") == ["Travail", "SNCF"]
    for options in ({"lemmas": True}, {"lemmas": LEXICON, "stem": True}):
        with pytest.raises(InputError, match="lemmas"):
            Analyzer(**options)
    with pytest.raises(InputError, match="no lemmas"):
        Analyzer(lemmas=Lexicon(["chat"]))("chat")


@pytest.mark.parametrize("kind", [HMMTagger, CRFTagger, MaxEntTagger])
def test_only_the_lexicon_can_tell_these_unseen_words_apart(kind, tmp_path):
    nouns, verbs = ["bax", "cex", "dix", "fox"], ["gax", "hex", "jix", "kox"]
    rows = [(w, w, "n") for w in [*nouns, "zux"]] + [(w, w, "v") for w in [*verbs, "yux"]]
    train = [[(w, "NOUN")] for w in nouns] + [[(w, "VERB")] for w in verbs]
    assert kind().fit(train).tag("zux").tags == kind().fit(train).tag("yux").tags
    tagger = kind(lexicon=Lexicon(rows)).fit(train)
    tagger.set_params(lexicon=None).save(tmp_path / "a")  # Which waits for the next fit.
    for model in (tagger, cn.load(tmp_path / "a")):
        assert [s.tags for s in model.tag_sents(["zux", "yux"])] == [["NOUN"], ["VERB"]]
        assert model.tag("yux").tags == ["VERB"]
    with pytest.raises(InputError, match="read_lexicon"):
        kind(lexicon="lexique").fit(train)


def test_lexique(real):
    lexique = real("lexique")
    assert len(lexique.frequencies()) == 125_653
    assert lexique.lookup("vraies")[0].lemma == "vrai"  # The file has VRAI.
    assert Analyzer(lemmas=lexique)("travaux sont mer mère") == ["travail", "être", "mer", "mère"]
    assert HMMTagger(lexicon=lexique).fit(real("sequoia")).score(real("sequoia", "test")) > 0.978
