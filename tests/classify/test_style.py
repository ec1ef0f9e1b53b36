"""N-grams, the most frequent words, Delta, and the names of examples."""

import json
from statistics import mean, pstdev

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer

import classicnlp as cn
from classicnlp.classify import KNN, Delta, LinearSVM, MaxEnt, NaiveBayes
from classicnlp.report import plain
from classicnlp.vectors import FrequentWords, Ngrams, TfIdf
from tests.figures import bars, curves, texts, ticks

WORKS = {
    "mer": "et le vent et la mer et le sel",
    "loi": "mais le roi mais la loi mais la foi",
    "nuit": "et la nuit et le jour et le soir et",
    "droit": "mais la cour mais le droit la loi",
}
AUTHORS = ["poète", "juge", "poète", "juge"]
NEW = "mais la paix et la loi mais"


def number(cell):
    return float(plain(cell).replace("−", "-"))


def test_word_ngrams_are_those_of_scikit_learn():
    ours = TfIdf("nnn", analyzer=Ngrams(n=(1, 3))).fit(list(WORKS.values()) * 3)
    peer = CountVectorizer(ngram_range=(1, 3)).fit(WORKS.values())
    assert list(ours.vocabulary_) == list(peer.get_feature_names_out())
    for asked in ([NEW], [NEW] * 9):  # Few texts and many take different paths.
        assert (ours.count(asked).toarray() == peer.transform(asked).toarray()).all()
    assert (ours.count([NEW.split()] * 9) != ours.count([NEW] * 9)).nnz == 0


@pytest.mark.parametrize("kind", [KNN, NaiveBayes, MaxEnt, LinearSVM])
@pytest.mark.parametrize(
    ("options", "feature"),
    [
        ({"analyzer": Ngrams(n=2)}, "mais la"),
        ({"analyzer": Ngrams(n=(2, 3), characters=True)}, "s_l"),
        ({"features": FrequentWords(4)}, "mais"),
        ({"features": "frequent"}, "mais"),
    ],
)
def test_every_classifier_takes_them_and_saves_them(kind, options, feature, tmp_path):
    kind(**options).fit(WORKS, AUTHORS).save(tmp_path / "m")
    model = cn.load(tmp_path / "m")
    assert feature in map(model.feature_name, range(model.n_features_in_))
    assert model.predict([NEW, "et le ciel et le vent"]) == ["juge", "poète"]
    assert "juge" in model.classify(NEW).explain().to_text()


def test_naive_bayes_counts_the_frequent_words():
    model = NaiveBayes(features=FrequentWords(4)).fit(WORKS, AUTHORS)
    assert model.probability("mais", "juge") == pytest.approx((5 + 1) / (11 + 4))


@pytest.mark.parametrize("n", [0, (3, 2), (1, 2, 3), 99, "2"])
def test_bad_lengths_are_refused(n):
    with pytest.raises(cn.InputError, match="length"):
        Ngrams(n=n)


def z_scores(text):
    def rate(word, text):
        return text.split().count(word) / len(text.split())

    columns = {w: [rate(w, t) for t in WORKS.values()] for w in ("et", "la", "le", "mais")}
    return np.array([(rate(w, text) - mean(x)) / pstdev(x) for w, x in columns.items()])


@pytest.mark.parametrize("distance", ["burrows", "cosine"])
def test_delta_is_its_definition_and_the_working_adds_up(distance):
    decision = Delta(4, distance=distance).fit(WORKS, AUTHORS).classify(NEW)
    for neighbour in decision.neighbours:
        q, x = z_scores(NEW), z_scores(list(WORKS.values())[neighbour.position])
        cosine = 1 - q @ x / np.sqrt((q @ q) * (x @ x))
        expected = mean(abs(q - x)) if distance == "burrows" else cosine
        assert neighbour.distance == pytest.approx(expected)
    *parts, total = [number(row[-1]) for row in decision.explain().tables[1].rows]
    assert sum(parts) == pytest.approx(total, abs=0.002)
    assert decision.label == decision.to_frame().label[0] == "juge"
    drawn = sorted(x for series in bars(decision.plot().axes[0]) for x in series)
    assert drawn == pytest.approx([n.distance for n in decision.neighbours])


def test_the_tree_joins_each_author_first_and_places_a_new_text():
    model = Delta(4).fit(WORKS, AUTHORS)
    assert list(model.to_frame().nearest) == ["nuit", "droit", "mer", "loi"]
    assert "same class for 4 of 4" in model.explain().to_text()
    D, axes = model.distances(), model.plot().axes[0]
    heights = sorted(line[:, 0].max() for line in curves(axes))
    assert heights == pytest.approx(sorted([D[0, 2], D[1, 3], D[::2, 1::2].mean()]))
    leaves = ticks(model.plot({"anonyme": NEW}).axes[0].yaxis)
    assert {"anonyme", "loi", "droit"} in (set(leaves[:3]), set(leaves[2:]))


def test_delta_says_what_it_cannot_do(caplog):
    with pytest.raises(cn.InputError, match="two texts"):
        Delta().fit(["un seul"], ["a"])
    with caplog.at_level("INFO"):
        model = Delta(500).fit(WORKS, AUTHORS)
    assert "only 15 different terms" in caplog.text
    with pytest.warns(cn.ModelWarning, match="none of the words"):
        model.predict(["xyz"])


def test_ties_do_not_depend_on_the_order_of_the_texts():
    for labels in ("ab", "ba"):
        assert Delta(2).fit(["le la", "le la", "le le"], [*labels, "c"]).predict(["le la"]) == ["a"]


def test_theatre(real):
    plays = real("theatre")
    authors = [name.split("_")[0] for name in plays]
    nearest = Delta(300, distance="cosine").fit(plays, authors).nearest()
    assert sum(n.label == author for n, author in zip(nearest, authors, strict=True)) >= 42


def test_rows_keep_their_names(run, tmp_path):
    table = pd.DataFrame({"x": [1, 2, 8], "y": [1, 2, 9]}, index=["Léa", "Tom", "Zoé"])
    decision = KNN(1).fit(table, list("aab")).classify([8, 8])
    assert plain(decision.explain().tables[0].rows[0][0]) == "Zoé"
    assert {"Léa", "Tom", "Zoé"} <= set(texts(decision.plot()))
    table.assign(classe=list("aab")).to_csv(tmp_path / "t.csv", index_label="nom")
    assert "Zoé" in run("classify", "8;8", "--train", "t.csv", "-k", 1, "--explain").out
    with pytest.raises(cn.InputError, match="2 names for 3"):
        KNN(1).fit(table, list("aab"), names=["a", "b"])


@pytest.fixture
def works(tmp_path):
    (tmp_path / "œuvres").mkdir()
    for name, text in WORKS.items():
        (tmp_path / "œuvres" / f"{name}.txt").write_text(f"{text.capitalize()}. " * 4, "utf-8")
    rows = [f"{name};{author};{name}" for name, author in zip(WORKS, AUTHORS, strict=True)]
    (tmp_path / "t.csv").write_text("\n".join(["fichier;auteur;titre", *rows]), "utf-8")
    return "--train", "œuvres", "--metadata", "t.csv"


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("--method delta --words 4 --distance cosine", "4 most frequent"),
        ("--method bayes --ngrams 2", "mais la"),
        ("--method bayes --characters 3-4", "_mai"),
        ("--method knn --words 4 --rescale standard", "et, la, le, mais"),
    ],
)
def test_the_command_takes_a_variable_as_the_class(run, works, options, shown):
    done = run("classify", NEW, *works, "--by", "auteur", "--explain", *options.split())
    assert (done.code, "Warning" in done.err) == (0, False)
    assert shown in done.out
    assert "Answer: juge" in done.out.replace("*", "").replace("[", "")


def test_evaluation_holds_out_whole_works(run, works):
    line = "evaluate", "classifier", *works, "--method", "delta", "--passages", 5, "--folds", 2
    for group in ([], ["--group", "titre"]):
        assert "4 groups" in run(*line, "--by", "auteur", *group).out
    assert json.loads(run(*line, "--by", "auteur", "--words", 4, "--json").out)["delta"][
        "accuracy"
    ] == pytest.approx(1)
    assert "The variables are: " in run(*line).err
    assert "Did you mean 'auteur'" in run(*line, "--by", "autheur").err


def test_the_lsa_map_draws_every_passage_in_its_colour(run, works, tmp_path):
    from classicnlp.vectors import LSA

    passages = {f"{name}#{n}": text for name, text in WORKS.items() for n in range(49)}
    lsa = LSA().fit(passages)
    plain_map, coloured = lsa.plot(), lsa.plot(by=np.repeat(AUTHORS, 49))
    assert len(plain_map.axes[0].collections[1].get_offsets()) == 196
    judges = np.asarray(coloured.axes[0].collections[1].get_offsets())
    assert judges == pytest.approx(lsa.document_vectors_[np.repeat(AUTHORS, 49) == "juge"])
    with pytest.warns(cn.ModelWarning, match="no value"):
        assert " ?" in texts(lsa.plot(by={"mer#0": "poète"}))
    assert run("lsa", *works, "--by", "auteur", "--passages", 5, "--plot", "m.svg").code == 0
    assert "juge" in (tmp_path / "m.svg").read_text("utf-8")


@pytest.mark.parametrize("asked", ["Sand", "voiture"])
def test_the_keywords_of_one_word_are_refused_once(run, asked):
    done = run("lsa", "gazette", "--keywords", asked)
    assert (done.code, done.out, done.err.count("\n")) == (2, "", 1)
    assert "The ids are: " in done.err


def test_the_tree_keeps_long_names_apart_and_its_legend_inside():
    texts = [f"{'le ' * n}{'la ' * (7 - n)}de" for n in range(1, 6)]
    labels = [f"Rédaction de la grande maison {name}" for name in "ABCDE"]
    figure = Delta().fit(texts, labels).plot()
    figure.draw_without_rendering()
    [legend] = figure.legends
    assert len({text.get_text() for text in legend.get_texts()}) == 5
    assert 0 <= legend.get_window_extent().x0 < legend.get_window_extent().x1 <= figure.bbox.x1
