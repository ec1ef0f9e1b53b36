"""What the demos show, against published figures and against what their suggestions claim."""

import math
from itertools import product

import numpy as np
import pytest

from classicnlp import InputError, corpus
from classicnlp.classify import KNN
from classicnlp.classroom.demos import demo
from classicnlp.classroom.demos.fields import Fields
from classicnlp.classroom.demos.pages.parts import probabilities
from classicnlp.hmm import HMM
from tests.classroom.demos import material


def cells(table):
    """{(row, column): text}"""
    return {
        (row["name"], column): cell["text"]
        for row in table["rows"]
        for column, cell in zip(table["columns"], row["cells"], strict=True)
    }


def suggested(shown, n, **changes):
    return shown._view_with(**shown._suggestions()[n - 1].changes | changes)


def test_trellis_gives_jauvins_two_readings(bundled):
    # Jauvin, TÉLUQ course INF1901, "Les outils statistiques".
    best, forced = suggested(bundled("trellis"), 2)["readings"]
    assert (best["tags"], best["p"].split()) == (
        ["DÉT", "NOM", "VERBE", "DÉT", "NOM"],
        ["1.447", "×", "10⁻¹⁰"],
    )
    assert forced["tags"] == ["DÉT", "ADJ", "NOM", "PRON", "VERBE"]


@pytest.mark.parametrize(("typed", "tag"), [("0,025", "VERBE"), ("1/38", "NOM"), ("3 %", "NOM")])
def test_the_path_turns_where_the_ratio_says(bundled, typed, tag):
    # The other reading is 2.56 times less probable, and P(brise | NOM) is 0.01.
    view = bundled("trellis")._view_with(edits={"NOM emits brise": typed})
    assert view["readings"][0]["tags"][2] == tag


def test_a_raised_transition_shrinks_the_rest_of_its_row_only():
    model = HMM.example("brise")
    expected = probabilities.rows_of(model)
    expected["ADJ", "to"] = {tag: p * 0.5 / 0.97 for tag, p in expected["ADJ", "to"].items()}
    expected["ADJ", "to"]["VERBE"] = 0.5
    edited = probabilities.edited(model, {probabilities.Entry("ADJ", "to", "VERBE"): "0.5"})
    for name, row in probabilities.rows_of(edited).items():
        assert row == pytest.approx(expected[name])


@pytest.mark.parametrize(
    ("model", "edits", "sentences", "shared"),
    [
        ("trained", {"DET to ADJ": "0.6"}, ["le chat", "le petit chat dort ."], "DET to NOUN"),
        ("trained", {"NOUN emits chien": "0.5"}, ["le chat", "chien et chat"], "NOUN emits chat"),
        ("hand", {"ADJ to ADJ": "0.5"}, ["la petite brise", "la belle petite brise"], "ADJ to NOM"),
    ],
)  # fmt: skip
def test_a_retyped_model_is_the_same_for_every_sentence(bundled, model, edits, sentences, shared):
    def value(sentence, typed):
        field = "edits" if model == "hand" else "trained_edits"
        view = bundled("trellis")._view_with(model=model, sentence=sentence, **{field: typed})
        values = {p["key"]: p["value"] for p in view["probabilities"]}
        assert set(typed) <= set(values)
        return float(values[shared])

    first, second = (value(sentence, edits) for sentence in sentences)
    assert first == second < value(sentences[0], {})


@pytest.mark.parametrize(
    ("p", "said"), [(0.5, "equally probable"), (0.5001, "1.0004 times"), (0.75, "3 times")]
)
def test_a_ratio_near_1_does_not_read_as_1(p, said):
    model = HMM(["A", "B"], ["x"], [p, 1 - p], [[0.5, 0.5]] * 2, [[1], [1]])
    assert (
        said in demo("trellis", model=model, sentence="x")._view_with(force={"0": "B"})["verdict"]
    )


@pytest.mark.parametrize(
    ("start", "sentence", "is_tied"), [(0.5, "x", True), (0.5, "x y", True), (0.6, "x y", False)]
)
def test_a_tie_for_the_best_path_is_told(start, sentence, is_tied):
    leaving, emissions = [[0, 0, 1]] * 3, [[1, 0], [1, 0], [0, 1]]
    model = HMM(["A", "B", "C"], ["x", "y"], [start, 1 - start, 0], leaving, emissions)
    verdict = demo("trellis", model=model, sentence=sentence)._view_with()["verdict"]
    assert ("as probable" in verdict) == is_tied


def test_stepping_hides_later_columns_and_the_path(bundled):
    view = bundled("trellis")._view_with(step=3)
    assert ({cell["column"] for cell in view["cells"]}, view["readings"]) == ({0, 1, 2}, [])
    assert view["working"]["key"] == "2 NOM"  # The column's best, which the final path avoids.


def test_baum_welch_follows_eisners_spreadsheet(bundled):
    # Eisner (2002): after ten iterations, p(1 | C) = 0.641 and p(3 | H) = 0.466.
    emissions = cells(bundled("baum-welch")._view_with(iteration=10)["emissions"])
    assert (emissions["1", "C"], emissions["3", "H"]) == ("0.641", "0.466")


def test_baum_welch_suggestions_hold(bundled):
    shown = bundled("baum-welch")
    assert len({suggested(shown, 2, seed=seed)["likelihood"]["now"] for seed in (1, 2)}) == 2
    assert np.allclose(suggested(shown, 3)["gamma"], 0.5)
    states = np.argmax(suggested(shown, 4)["gamma"], axis=0).tolist()  # le chat voit un chien
    assert len(set(states[:3])) == 3
    assert states[3:] == states[:2]


def test_one_solution_has_one_likelihood_whatever_the_start(bundled):
    def end(**start):
        return bundled("baum-welch")._view_with(**start)["likelihood"]["values"][-1]

    best = max(end(start="random", seed=seed) for seed in range(1, 9))
    assert best == pytest.approx(end(start="given"), abs=0.02)


def test_baum_welch_shows_the_start_and_small_probabilities():
    model = HMM(["A", "B"], ["x", "y"], [0.3, 0.7], [[0.995, 0.005], [0.9999, 0.0001]], np.eye(2))
    table = cells(demo("baum-welch", model=model, sentences=["x y x"])._view_with()["transitions"])
    assert [table[row, "B"] for row in ("start", "A", "B")] == ["0.700", "0.005", "<0.001"]


def test_figures_in_a_series_stay_apart():
    assert demo("baum-welch", sentences=["2 100 2 100"])._view_with()["heights"] == [2, 100, 2, 100]


@pytest.mark.parametrize("mark", [" ||| ", "|||", "\t"])
def test_alignment_follows_koehns_table(bundled, mark):
    # Koehn (2010), Statistical Machine Translation, chapter 4: the third iteration.
    pairs = "The house=das Haus\r\n\r\nthe book=das Buch\r\na book=ein Buch\r\n".replace("=", mark)
    t = cells(bundled("translation")._view_with(pairs=pairs, iteration=3)["align"]["table"])
    assert [t["das", "the"], t["ein", "a"], t["haus", "the"]] == ["0.748", "0.653", "0.347"]


@pytest.mark.parametrize("weight", [0.5, 1, 3])
def test_no_sentence_of_the_same_words_beats_the_five_listed(bundled, weight):
    shown = bundled("translation")
    listed = shown._view_with(tab="translate", weight=weight)["translate"]["candidates"]
    translator, _ = shown._translator(Fields(shown._opening, {}))
    words = ["the", "black", "cat", "sleeps"]
    every = [list(e) for n in range(1, 5) for e in product(words, repeat=n)]
    rivals = translator.compare("Le chat noir dort.", every, lm_weight=weight).candidates
    last = float(listed[4]["score"].replace("−", "-"))
    assert {c.text for c in rivals if c.score > last + 0.01} <= {c["text"] for c in listed}


def test_an_unknown_word_costs_the_users_translation_what_it_costs_ours(bundled):
    def scores(proposal):
        state = {"tab": "translate", "sentence": "Le hibou dort.", "proposal": proposal}
        view = bundled("translation")._view_with(**state)["translate"]
        return {c["text"]: c["score"] for c in view["candidates"]}, view["note"]

    found, _ = scores("The owl sleeps.")
    assert found["The owl sleeps."] == found["The hibou sleeps."] != "−∞"
    found, note = scores("The sleeps.")
    assert (found["The sleeps."], "can give “hibou”" in note) == ("−∞", True)


def test_translation_suggestions_hold(bundled):
    twins = cells(suggested(bundled("translation"), 2)["align"]["table"])
    assert twins["cat", "chat"] == twins["cat", "noir"]
    assert "black" not in suggested(bundled("translation"), 4)["translate"]["target"]


def test_the_word_map_is_jauvins(bundled):
    at = {word["name"]: np.array(word["at"]) for word in bundled("vectors")._view_with()["words"]}
    assert len(at) == 12
    a = at["médecin"] / np.linalg.norm(at["médecin"])
    cosines = [a @ at[word] / np.linalg.norm(at[word]) for word in ("hôpital", "blessure", "match")]
    assert cosines == pytest.approx([0.99472, 0.51105, -0.04204], abs=1e-4)


def test_documents_keep_their_line_numbers(bundled):
    view = bundled("vectors")._view_with(text="chat chat\n\nchien", table="tfidf")
    assert cells(view["table"])["chat", "d1"] == f"{2 * math.log(2):.2f}"
    assert view["table"]["columns"] == ["d1", "d3"]


def test_the_map_leaves_no_theme_out_and_counts_its_words():
    view = demo("vectors", documents=material.chapters())._view_with()
    named = {word["name"] for word in view["words"]}
    assert all(named & set(theme.split()) for theme in material.THEMES)
    assert f"{len(named)} of 37 words" in view["mapped"]


def test_search_opens_on_a_word_that_tells_chapters_apart():
    view = demo("search", documents=material.chapters())._view_with()
    assert 1 < len(view["hits"]) < 10
    assert float(view["hits"][-1]["score"]) > 0


@pytest.mark.parametrize(
    ("query", "hits", "note"),
    [
        ("Fogg", 10, "In every document, so of weight ln(N / N) = 0: “Fogg”."),
        ("hopital", 5, ""),
        ("ecole", 1, ""),
        ("Écuries", 0, "No document holds “Écuries”."),
    ],
)
def test_search_says_what_became_of_a_word(query, hits, note):
    view = demo("search", documents=material.chapters())._view_with(query=query)
    assert (len(view["hits"]), view["note"]) == (hits, note)


def test_feedback_helps_even_without_the_marked_documents(bundled):
    *_, (_, before, after) = suggested(bundled("search"), 1)["measures"]
    assert int(after[:-1]) > int(before[:-1])


def test_a_rejected_document_stays_listed_and_marks_are_no_judgments():
    shown = demo("search", documents={"a": "jaguar jungle", "b": "jaguar moteur", "c": "puma"})
    view = shown._view_with(query="jaguar", marks={"a": "yes", "b": "no"}, gamma=2, alpha=0)
    assert [(hit["id"], hit["rank"]) for hit in view["hits"]] == [("a", "1"), ("b", "—")]
    assert view["measures"] == []


def test_judgments_follow_a_retyped_query(bundled):
    shown = bundled("search")
    retyped = shown._view_with(query=f"  {shown._opening['query'].upper()} ?")
    assert retyped["measures"] == shown._view_with()["measures"]


def test_neighbours_suggestions_hold(bundled):
    shown = bundled("neighbours")
    assert [suggested(shown, 1, k=k)["points"]["answer"] for k in (1, 3)] == ["normal", "spam"]
    assert suggested(shown, 2, reach=12)["points"]["answer"] == "I don't know"
    assert suggested(shown, 3)["drawing"]["answer"] == "croix"


@pytest.mark.parametrize("scale", [0.001, 1, 370])
def test_regions_and_frame_on_the_users_points(scale):
    points = np.array([[-3, 1], [9, 2.4142]]) * scale
    view = demo("neighbours", examples=points, labels=[1, 2])._view_with(k=1)["points"]
    low, high = np.transpose([axis["range"] for axis in view["axes"]])
    inside = (points - low) / (high - low)
    assert ((inside >= 0) & (inside <= 1)).all()
    nearest = [
        int(np.linalg.norm(inside - (np.array([i % 40, i // 40]) + 0.5) / 40, axis=1).argmin())
        for i in range(1600)
    ]
    assert view["regions"] == nearest


@pytest.mark.parametrize(
    ("examples", "labels", "said", "answer"),
    [
        ([[1, 0], [-2, 0]], "ab", "nearest neighbour", "a"),
        ([[1, 0], [-1, 0], [9, 9]], "aba", "more examples", "a"),
        ([[1, 0], [-1, 0]], "ab", "smaller coordinates", "b"),
    ],
)
def test_a_tied_vote_names_the_rule_that_settled_it(examples, labels, said, answer):
    shown = demo("neighbours", examples=examples, labels=list(labels))
    view = shown._view_with(k=2, point=[0, 0])["points"]
    assert (said in view["votes"], view["answer"]) == (True, answer)


def test_the_frame_widens_for_a_far_message(bundled):
    view = bundled("neighbours")._view_with(message="GAGNEZ " * 30 + "http://a.example")["points"]
    assert max(view["point"]) > 20
    for value, axis in zip(view["point"], view["axes"], strict=True):
        assert axis["range"][0] <= value <= axis["range"][1]


def test_rescaling_is_offered_and_gives_the_librarys_neighbours():
    people = material.people()
    shown = demo("neighbours", examples=people)
    raw, scaled = (shown._view_with(rescale=flag)["points"] for flag in (False, True))
    assert "try rescaling" in raw["note"]
    expected = KNN(3, rescale="range").fit(*people).classify(scaled["point"]).neighbours
    positions = [[n["position"] for n in view["neighbours"]] for view in (raw, scaled)]
    assert positions[0] != positions[1] == [n.position for n in expected]


@pytest.mark.parametrize(
    ("name", "options", "notice"),
    [
        ("trellis", {"model": material.weather(), "sentence": "promenade ski"}, "them: “ski”"),
        ("trellis", {"sentence": "le chat dort"}, "so the trained one"),
        ("baum-welch", {"sentences": ["a b c"] * 1001}, "first 1,000 sequences of 1,001"),
        ("baum-welch", {"sentences": ["mot " * 450]}, "cut every 200 words"),
        ("baum-welch", {"model": material.weather(), "sentences": ["ski", "promenade"]}, "out"),
        ("vectors", {"documents": [f"mot{n}" for n in range(201)]}, "first 200 documents of 201"),
        ("vectors", {"documents": material.chapters(4, 5_000)}, "cut after 10,000 characters"),
        ("neighbours", {"examples": np.eye(2)[[0, 1] * 200], "labels": [0, 1] * 200}, "from 400"),
    ],
)  # fmt: skip
def test_what_does_not_fit_is_told_on_the_page_and_in_the_log(name, options, notice, caplog):
    with caplog.at_level("INFO", "classicnlp"):
        shown = demo(name, **options)
    assert notice in caplog.text
    english, french = (shown._first_reply(locale)["labels"]["notices"] for locale in ("en", "fr"))
    assert notice in english != french


def test_an_ignored_attribute_leaves_the_tree(bundled):
    assert "goût" in str(bundled("tree")._view_with()["branches"])
    assert "goût" not in str(bundled("tree")._view_with(ignored="goût")["branches"])


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("treillis", {}, "Did you mean 'trellis'"),
        ("trellis", {"sentences": "a"}, "Did you mean 'sentence'"),
        ("trellis", {"sentence": 3}, "text"),
        ("trellis", {"model": "brise"}, "must be an HMM"),
        ("baum-welch", {"sentences": "1 2 3"}, "takes a list"),
        ("baum-welch", {"model": material.weather(), "sentences": ["ski"]}, "lacks “ski”"),
        ("neighbours", {"examples": [[1, 2, 3]], "labels": ["a"]}, "two measures"),
        ("tree", {"test": corpus.load("vehicles")}, "read_c45"),
    ],
)
def test_data_that_cannot_be_shown_is_refused_at_once(name, options, message):
    with pytest.raises(InputError, match=message):
        demo(name, **options)
