"""What the user gives a command is used, or they are told that it was not."""

import json
import random
from pathlib import Path

import pytest

from classicnlp import corpus, storage


def save(**files):
    for name, text in files.items():
        path = Path(name.replace("__", "/").replace("_", "."))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("search gazette train --k1 2", "--k1 has no effect without --ranking bm25."),
        ("search gazette train --beta 2 --gamma 1", "--beta, --gamma have no effect without"),
        ("evaluate search --ranking bm25 --protocol foo", "--protocol has no effect without"),
        ("classify 1;2 --train n.csv --stem", "--stem has no effect with examples that are num"),
        ("evaluate classifier --train n.csv --test n.csv --folds 2", "--folds has no effect with"),
        ("search gazette train -k 1 --top 2", "--top is given 2 times"),
        ("search gazette train --stem --no-stem", "--stem/--no-stem is given 2 times"),
        ("search gazette train --k1 2 --locale fr", "Attention : --k1 n’a aucun effet sans"),
    ],
)
def test_an_option_with_no_effect_is_named_once(run, line, message):
    save(n_csv="x;y;classe\n" + "".join(f"{i};{i % 3};{'ab'[i % 2]}\n" for i in range(8)))
    code, out, err = run(*line.split())
    assert (code, bool(out), err.count("\n")) == (0, True, 1)
    assert message in err


@pytest.mark.parametrize(
    ("command", "first", "second"),
    [
        ("tag --train", "a/X b/Y\n", "c/Z d/Z\n"),
        ("viterbi a --train", "a/X b/Y\n", "c/Z d/Z\n"),
        ("entities --train", "Léa B-PER\nrit O\n\n", "à O\nLyon B-LOC\n\n"),
        ("translate --train", "le chat ||| the cat\n", "un chien ||| a dog\n"),
        ("lsa --train", "1\tle chat dort\n2\tun lit\n", "3\tle chien mange\n4\tdu pain\n"),
        ("search chat --train", "1\tle chat dort\n2\tun lit\n", "3\tle chien mange\n4\tdu pain\n"),
        ("classify chat -k 1 --train", "a\tle chat\nb\tun lit\n", "c\tle chien\nb\tle pain\n"),
        ("adtree -b 1 --train", "a\tle chat\nb\tun lit\n", "c\tle chien\nb\tle pain\n"),
    ],
)
def test_two_corpora_train_like_one_file_that_holds_both(run, command, first, second):
    save(a_txt=first, b_txt=second, ab_txt=first + second)
    assert run(*command.split(), "a.txt", "--train", "b.txt", "--save", "two").code == 0
    assert run(*command.split(), "ab.txt", "--save", "one").code == 0
    assert Path("two").read_bytes() == Path("one").read_bytes()


def test_each_training_file_has_its_translations(run):
    save(a_fr="le chat\nle lit\n", a_en="the cat\nthe bed\n", b_fr="chien\n", b_en="dog\n")
    line = "--train a.fr --train-target a.en --train b.fr --train-target b.en"
    assert run("translate", "-", *line.split(), stdin="le chat\nchien").out == "The cat\nDog\n"


def test_each_corpus_gives_its_part_of_the_test(run):
    save(a_txt="zig/X zag/Y\n" * 20)
    alone = json.loads(run("evaluate", "tagger", "--json").out)
    both = run("evaluate", "tagger", "--train", "phrases", "--train", "a.txt", "--json")
    assert json.loads(both.out)["words"] == alone["words"] + 4


def test_the_column_of_tags_can_be_chosen(run):
    save(t_tsv="mot\tfin\tgros\nle\tDET:ART\tD\nchat\tNOM:M\tN\n\nun\tDET:ART\tD\nlit\tNOM:M\tN\n")
    line = ["tag", "le lit", "--train", "t.tsv", "--format", "slash", "--column"]
    assert run(*line, "fin").out == run(*line, "2").out == "le/DET:ART lit/NOM:M\n"
    assert run(*line, "gros").out == "le/D lit/N\n"


@pytest.mark.parametrize("command", ["tokenize", "tag", "entities", "translate", "align", "senses"])
@pytest.mark.slow
def test_out_holds_what_would_be_printed(run, command):
    printed = run(command).out
    assert run(command, "--out", "o.txt").out == ""
    assert Path("o.txt").read_text(encoding="utf-8") == printed != ""


def test_a_failure_leaves_the_old_result(run):
    save(o_txt="old")
    assert run("tag", "--train", "nowhere", "--out", "o.txt").code == 2
    assert Path("o.txt").read_text() == "old"


def test_a_folder_is_tagged_document_by_document(run):
    save(d__un_txt="Le chat dort", d__sous__deux_html="<p>Il <b>mange</b>.</p><p>=1</p>")
    assert json.loads(run("tokenize", "d", "--json").out) == {
        "sous/deux": [["Il", "mange", "."], ["=", "1"]],
        "un": [["Le", "chat", "dort"]],
    }
    assert run("tag", "d", "--out", "t.csv").code == 0
    assert Path("t.csv").read_bytes().startswith(b"\xef\xbb\xbfdocument;sentence;word;tag")
    assert corpus.read_table("t.csv").rows[-1].cells == ("un", "1", "dort", "VERB")


def test_tag_says_when_it_uses_the_bundled_corpus(run):
    assert "classicnlp corpus fetch sequoia, then add --train sequoia" in run("tag").err
    assert run("tag", "--train", "phrases").err == ""


def test_passages_of_one_book_stay_in_one_fold(run):
    # Each book has words of its own and none tells the author, so only a leak can score.
    draw = random.Random(0)
    for author, book in [(a, b) for a in "xy" for b in "abcde"]:
        words = [f"{author}{book}{letter}" for letter in "klmnop"]
        text = " ".join(" ".join(draw.choices(words, k=5)).capitalize() + "." for _ in range(10))
        save(**{f"livres__{author}__{book}_txt": text})
    line = "evaluate classifier --train livres --passages 5 --method bayes --json --out wrong.csv"
    accuracy = json.loads(run(*line.split()).out)["bayes"]["accuracy"]
    assert accuracy <= 0.5
    wrong = corpus.read_table("wrong.csv").rows
    assert len(wrong) == round(100 * (1 - accuracy))
    assert all(name[0] == true != said for _, name, true, said, _ in (row.cells for row in wrong))


def test_a_locked_file_gets_advice(run, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(storage.Path, "replace", locked)
    code, _, err = run("classify", "--out", "notes.csv")
    assert code == 2
    assert "open in Excel" in err


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text("old")
    path.chmod(0o600)
    storage.write_file(path, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("viterbi --top deux", "donnez un nombre entier supérieur ou égal à 1"),
        ("search --k1 1,5", "avec un point"),
        ("viterbi --tpo 2", "L’option --tpo n’existe pas"),
        ("viterbi --json=1", "ne prend pas de valeur"),
        ("notebooks", "Il manque l’argument 'DIR'"),
        ("tag le chat dort", "Arguments en trop : chat dort"),
        ("viterby", "Vouliez-vous dire 'viterbi'"),
        ("tag absent.txt", "introuvable"),
    ],
)
def test_errors_are_in_french(run, line, message):
    code, _, err = run(*line.split(), "--locale", "fr")
    assert (code, err[:9], err.count("\n")) == (2, "Erreur : ", 1)
    assert message in err


def test_lemmas_bring_forms_together_and_keep_words_apart(run):
    save(l_csv="forme;lemme\ntravaux;travail\n", d_txt="1\tles travaux\n2\tla mère\n3\tun lit\n")
    found = run("search", "d.txt", "travail mer", "--lemmas", "l.csv", "--json")
    assert ([hit["id"] for hit in json.loads(found.out)["hits"]], found.err) == (["1"], "")
    assert run("tokenize", "Les travaux.", "--lemmas", "l.csv").out == "les travail\n"


def test_a_table_read_as_running_text_is_said_to_be(run):
    save(t_csv="id;texte\n1;Le chat dort.\n", t_txt="Le chat dort.")
    assert "t.csv is read as running text" in run("tokenize", "t.csv").err
    assert run("tokenize", "t.txt").err == ""
