"""The French chain on bundled material: its labels, its cache, the user's data, its commands."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from classicnlp import InputError, ModelWarning, corpus, pipeline
from classicnlp.corpus import Lexicon, TaggedSentence, catalogue
from classicnlp.pipeline import Pipeline, recipe
from classicnlp.pipeline.verse import as_prose
from classicnlp.syntax.transitions import is_tree

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:The French chain lacks")]

TEXT = "Marie va au marché  de Lyon. Tu viens ?"
QUICK = ["syntax", "entities"]


@pytest.fixture(scope="module", autouse=True)
def home(tmp_path_factory):
    """A machine with nothing fetched."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for module in (catalogue, recipe):
            patch.setattr(module, "data_folders", lambda: [folder])
        yield folder


@pytest.fixture(scope="module")
def chain():
    return pipeline.french()


@pytest.fixture
def trained(monkeypatch):
    """The steps that get trained from here on."""
    steps, train = [], recipe._train
    monkeypatch.setattr(recipe, "_train", lambda step, x: steps.append(step) or train(step, x))
    return steps


@pytest.fixture
def cache(chain, home, tmp_path):
    return shutil.copytree(home / "chain", tmp_path / "cache")


def test_it_says_what_it_lacks(chain):
    with pytest.warns(ModelWarning, match="lacks sequoia, rhapsodie, lexique, wiki.*fetch french"):
        pipeline.french()
    assert "model-written" in chain.explain().to_text()


def test_words_carry_every_layer_and_their_offsets(chain):
    document = chain.run(TEXT)
    first, second = document.words()
    assert [TEXT[word.start : word.end] for word in first + second] == first + second
    labels = {"tags": "ADP+DET", "lemmas": "à+le", "heads": "4", "relations": "case+det"}
    assert first[2].labels == labels | {"entities": "O"}
    assert document.treebank()[0].heads[:5] == [2, 0, 5, 5, 2]
    assert list(document.to_frame()["lemmas"])[:2] == ["Marie", "aller"]


def test_token_lists_are_taken_as_they_are(chain):
    given = [["Il", "va", "à", "le", "port"], [], ["l’", "eau", "du port"], ["au", "port"]]
    found = chain.run_sents(given)
    assert found == given
    assert [word.labels["heads"] for word in found[0]] == ["2", "0", "5", "5", "2"]
    assert found[2][0].labels["lemmas"] == "le" and found[3][0].labels["tags"] == "ADP+DET"
    with pytest.raises(InputError, match="takes a list"):
        chain.run_sents("Il dort.")


@pytest.mark.parametrize("text", ["", " \n", "?", "au", "du du des auquel", "😀 _ | #"])
def test_any_text_gives_trees_with_universal_tags(chain, text):
    for sentence in chain.run(text).treebank():
        assert is_tree(sentence.heads) and set(sentence.tags) <= corpus.UPOS


def test_texts_labelled_together_get_what_each_gets_alone(chain):
    texts = [TEXT, "", "Il dort au mar-\nché.\n\nEt toi ?", "Je pars\nEt tu restes."]
    for text, found in zip(texts, chain.run_many(texts), strict=True):
        assert vars(found) == vars(chain.run(text))
    assert chain.run_many([]) == []


def test_annotate_takes_short_files_in_one_call(run, chain, monkeypatch, tmp_path):
    (tmp_path / "copies").mkdir()
    for name in "abc":
        (tmp_path / "copies" / f"{name}.txt").write_text(TEXT, encoding="utf-8")
    calls, run_many = [], Pipeline.run_many
    monkeypatch.setattr(Pipeline, "run_many", lambda s, x: calls.append(x) or run_many(s, x))
    lines = run("annotate", str(tmp_path / "copies")).out.splitlines()
    ids = [line.split()[-1] for line in lines if line.startswith("# sent_id")]
    assert (ids, len(calls)) == (["a-1", "a-2", "b-1", "b-2", "c-1", "c-2"], 1)


def test_a_joined_tag_on_an_ordinary_word_stays_universal():
    document = Pipeline(tags=lambda words: ["ADP+DET"] * 2).run("ès au")
    assert document.treebank()[0].tags == ["ADP", "ADP", "DET"]


@pytest.mark.slow
def test_a_sentence_of_any_length(chain):
    (sentence,) = chain.run("le chat va au port et " * 1800).treebank()
    assert len(sentence) == 7 * 1800 and is_tree(sentence.heads)


def test_steps_can_be_left_out(chain, tmp_path, trained):
    quick = pipeline.french(without=QUICK, cache=tmp_path)
    assert trained == ["tags", "lemmas"] == list(quick.run(TEXT).labels)
    assert chain.without(*QUICK).run(TEXT).labels == quick.run(TEXT).labels
    with pytest.raises(InputError, match="Did you mean 'entities'"):
        pipeline.french(without="entites")
    with pytest.raises(InputError, match='needs a step "tags"'):
        chain.without("tags").run(TEXT)


def test_the_cache_spares_training_and_a_cut_file_is_replaced(chain, cache, trained):
    assert pipeline.french(cache=cache).run(TEXT).labels == chain.run(TEXT).labels
    assert trained == []
    (path,) = cache.glob("lemmas-*")
    whole = path.read_bytes()
    for damaged in (whole[:200], b"", next(cache.glob("tags-*")).read_bytes()):
        path.write_bytes(damaged)
        pipeline.french(cache=cache)
        assert trained.pop() == "lemmas" and not trained and path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    with pytest.warns(ModelWarning, match="cannot be kept"):
        chain = pipeline.french(without=["lemmas", "entities"], cache=tmp_path / "file/cache")
    assert chain.run("Il dort").labels["tags"] == [["PRON", "VERB"]]


def test_corrected_sentences_retrain_the_steps_that_they_concern(chain, cache, trained):
    pairs = [("Il", "PRON"), ("dort", "VERB"), ("grave", "ADV")]
    assert chain.run("Il dort grave").labels["tags"][0][2] != "ADV"
    better = pipeline.french(train=[TaggedSentence(pairs)], cache=cache)
    assert trained == ["tags"] and better.run("Il dort grave").labels["tags"][0][2] == "ADV"
    with pytest.raises(InputError, match="'dort' is tagged VRB"):
        pipeline.french(train=[[("dort", "VRB")]], cache=cache)


def test_the_users_lexicon_is_used(cache):
    lexicon = Lexicon([("zyeux", "zœil", "NOUN"), ("il", "il"), ("va", "aller")])
    with pytest.warns(ModelWarning, match="not your lexicon's: il[.]"):
        chain = pipeline.french(without=QUICK, lexicon=lexicon, cache=cache)
    assert chain.run("Il ouvre les zyeux.").labels["lemmas"][0][3] == "zœil"


def test_a_change_to_the_code_makes_the_cache_stale(cache, trained, monkeypatch):
    monkeypatch.setitem(recipe._CODE, "lemmas", ["errors.py"])
    pipeline.french(cache=cache)
    assert trained == ["lemmas"]


def test_verse_is_read_without_its_capitals():
    def read(text):
        lexicon = Lexicon([("garde", "", "", 50), ("que", "", "", 900), ("rome", "", "", 0.1)])
        return " ".join(as_prose(Pipeline().run(text), lexicon).words()[0])

    assert (
        read("Garde ton cœur,\nGarde\nRome,\nQu'on aime")
        == "Garde ton cœur , garde Rome , qu' on aime"
    )
    assert read("Il vit la\nGarde qui\npassait") == "Il vit la Garde qui passait"


def test_ceiling_analysis_covers_every_step(chain):
    test = corpus.load("arbres", "test")
    gold = pipeline.gold_treebank(s.replace(entities=["B-X"] + ["O"] * (len(s) - 1)) for s in test)
    assert list(pipeline.ceiling_analysis(chain, gold).steps) == list(chain.steps)
    found = pipeline.ceiling_analysis(chain.without("entities"), gold)
    assert found.score + sum(found.to_frame()["gain"]) == pytest.approx(1)
    assert found.steps["syntax"].alone == 1 > found.steps["syntax"].own > 0.7
    assert pipeline.step_scores(chain, gold)["syntax"] == found.score


def test_an_arc_is_scored_by_where_its_head_stands():
    def gold(heads, relation):
        pairs = [("a", "X"), ("b", "X"), ("c", "X")]
        sentence = TaggedSentence(pairs, heads=heads, relations=["root", relation, "dep"])
        return set(pipeline.gold_treebank([sentence]).units("syntax"))

    assert len(gold([0, 1, 1], "obl:arg") & gold([0, 1, 2], "obl:mod")) == 2


@pytest.mark.parametrize("name", ["a.conllu", "a.csv", "a.tsv"])
def test_what_annotate_writes_can_be_read_back(run, chain, tmp_path, name):
    text = "Viens-tu au port ? - Oui ; « =1 » dit Marie."
    assert run("annotate", text, "--out", name).code == 0
    for read, made in zip(
        corpus.read_tagged(tmp_path / name), chain.run(text).treebank(), strict=True
    ):
        assert read == made
        assert [getattr(read, x) for x in corpus.LAYERS] == [
            getattr(made, x) for x in corpus.LAYERS
        ]


def test_annotate_numbers_sentences_across_pieces(run, chain, monkeypatch, tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("a b", "c"):
        (tmp_path / f"in/{name}.txt").write_text("Il dort.\n\nElle\nrit.\n\n" * 2, encoding="utf-8")
    whole = run("annotate", "in").out
    assert whole.count("# newdoc") == 2 and "# sent_id = a%20b-4\n" in whole
    monkeypatch.setattr("classicnlp.cli.annotate._PIECE", 3)
    assert run("annotate", "in").out == whole
    assert run("annotate", "in/c.txt", "--lines").out.count("# sent_id = c-") == 6


@pytest.mark.parametrize(
    ("text", "options"),
    [("Il part demain. Elle reste dehors. Tu viens ?", []), ("il part\nbon\nalors", ["--lines"])],
)
def test_a_text_with_no_blank_line_is_cut_too(run, chain, monkeypatch, text, options):
    whole = run("annotate", text, *options).out
    calls, run_many = [], Pipeline.run_many
    monkeypatch.setattr(Pipeline, "run_many", lambda s, x: calls.append(x) or run_many(s, x))
    monkeypatch.setattr("classicnlp.cli.annotate._PIECE", 1)
    assert (run("annotate", text, *options).out, len(calls)) == (whole, 3)


def test_annotate_explains_and_refuses(run, chain):
    assert "occurrences" in run("annotate", "--explain").out
    assert run("annotate", "--without", "syntax,entities", "--format", "csv").out.startswith(
        "sentence;id;word;tag;lemma\r\n"
    )
    assert "no text to annotate" in run("annotate", "-", stdin=" ").err


@pytest.mark.slow
def test_annotate_passes_the_ud_validator(run, chain, tmp_path):
    pytest.importorskip("udtools")
    text = "« Au revoir ! » dit-il aux 10 000 amis du port.\n\n"
    text += "Va-t’en… 😀 e\u0301te\u0301 _ #\n\nAU FEU"
    (tmp_path / "mon roman.txt").write_text(text, encoding="utf-8")
    run("annotate", "mon roman.txt", "--out", "a.conllu")
    command = [
        Path(sys.executable).with_name("udvalidate"),
        "--lang",
        "fr",
        "--level",
        "2",
        "a.conllu",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "PASSED" in done.stdout + done.stderr, done.stderr


def test_the_command_shows_the_gain_of_corrected_sentences(run, chain, tmp_path):
    corpus.write_conllu(corpus.load("arbres", "test"), tmp_path / "mine.conllu")
    options = ["--without", "syntax,entities", "--train", "mine.conllu", "--test", "mine.conllu"]
    found = json.loads(run("evaluate", "pipeline", "--chain", *options, "--json").out)
    assert found["mine.conllu"]["score"] > found["mine.conllu"]["before"]["lemmas"]
    both = json.loads(run("evaluate", "pipeline", "--chain", "--json").out)
    assert [list(x["steps"])[-1] for x in both.values()] == ["syntax", "entities"]


def test_fetch_french_names_four_corpora(run, monkeypatch):
    monkeypatch.setattr(corpus, "fetch", lambda name, folder: name)
    outcome = run("corpus", "fetch", "french")
    assert outcome.out.split() == ["sequoia", "rhapsodie", "lexique", "wikineural"]
    assert "non-commercial" in outcome.err
