"""What the demos show, against published figures and against what their suggestions claim."""

import math

import numpy as np
import pytest

from classicnlp import InputError, corpus
from classicnlp.classroom.demos import demo
from classicnlp.classroom.demos.pages import probabilities
from classicnlp.hmm import HMM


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
    (entry,) = (
        e for e in probabilities.entries(model, ["petite", "brise"]) if e.key == "ADJ to VERBE"
    )
    before = probabilities.tables_of(model)[1]
    after = probabilities.tables_of(probabilities.edited(model, {entry: "0.5"}))[1]
    expected = before.copy()
    expected[entry.row] *= 0.5 / 0.97
    expected[entry.row, entry.column] = 0.5
    np.testing.assert_allclose(after, expected)


def test_stepping_hides_later_columns_and_the_path(bundled):
    view = bundled("trellis")._view_with(step=3)
    assert ({cell["column"] for cell in view["cells"]}, view["readings"]) == ({0, 1, 2}, [])
    assert view["working"]["key"] == "2 NOM"  # The column's best, which the final path avoids.


def test_baum_welch_follows_eisners_spreadsheet(bundled):
    # Eisner (2002): after ten iterations, p(1 | C) = 0.641 and p(3 | H) = 0.466.
    emissions = cells(bundled("baum-welch")._view_with(iteration=10)["emissions"])
    assert (emissions["C", "1"], emissions["H", "3"]) == ("0.64", "0.47")


def test_baum_welch_suggestions_hold(bundled):
    shown = bundled("baum-welch")
    assert len({suggested(shown, 2, seed=seed)["likelihood"]["now"] for seed in (1, 2)}) == 2
    assert np.allclose(suggested(shown, 3)["gamma"], 0.5)
    states = np.argmax(suggested(shown, 4)["gamma"], axis=0).tolist()  # le chat voit un chien
    assert len(set(states[:3])) == 3
    assert states[3:] == states[:2]


def test_figures_in_a_series_stay_apart():
    assert demo("baum-welch", sentences=["2 100 2 100"])._view_with()["heights"] == [2, 100, 2, 100]


@pytest.mark.parametrize("mark", [" ||| ", "|||", "\t"])
def test_alignment_follows_koehns_table(bundled, mark):
    # Koehn (2010), Statistical Machine Translation, chapter 4: the third iteration.
    pairs = "The house=das Haus\r\n\r\nthe book=das Buch\r\na book=ein Buch\r\n".replace("=", mark)
    t = cells(bundled("translation")._view_with(pairs=pairs, iteration=3)["align"]["table"])
    assert [t["das", "the"], t["ein", "a"], t["haus", "the"]] == ["0.75", "0.65", "0.35"]


def test_a_score_is_the_sum_that_its_column_names(bundled):
    def value(text):
        return float(
            text.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", "\xa0")).replace(
                "×10", "e"
            )
        )

    view = bundled("translation")._view_with(tab="translate", weight=0.5, proposal="A dog sleeps.")
    candidates = view["translate"]["candidates"]
    assert [c["text"] for c in candidates if c["own"]] == ["A dog sleeps."]
    for c in candidates:
        expected = 0.5 * math.log(value(c["fluency"])) + math.log(value(c["fidelity"]))
        assert value(c["score"]) == pytest.approx(expected, abs=0.02)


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
    assert cells(view["table"])["chat", "d1"] == f"{2 * math.log(2):.1f}"
    assert view["table"]["columns"] == ["d1", "d3"]


def test_feedback_helps_even_without_the_marked_documents(bundled):
    *_, (_, before, after) = suggested(bundled("search"), 1)["measures"]
    assert int(after[:-1]) > int(before[:-1])


def test_a_rejected_document_stays_listed_and_marks_stand_in_for_judgments():
    shown = demo("search", documents={"a": "jaguar jungle", "b": "jaguar moteur", "c": "puma"})
    view = shown._view_with(query="jaguar", marks={"a": "yes", "b": "no"}, gamma=2, alpha=0)
    assert [(hit["id"], hit["rank"]) for hit in view["hits"]] == [("a", "1"), ("b", "—")]
    assert view["basis"] == "By your marks"
    assert view["measures"][1] == ["average precision", "50%", "100%"]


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
    inside = (points - view["corner"]) / view["side"]
    assert ((inside >= 0) & (inside <= 1)).all()
    nearest = [
        int(np.linalg.norm(inside - (np.array([i % 40, i // 40]) + 0.5) / 40, axis=1).argmin())
        for i in range(1600)
    ]
    assert view["regions"] == nearest


def test_the_trees_scores_are_the_sums_of_the_marked_rows(bundled):
    def taken(branch):
        below = [b for rule in branch["rules"] for b in rule["branches"]]
        own = [branch["confidences"]] * branch["taken"]
        return own + [row for b in below for row in taken(b)]

    def numbers(texts):
        return [float(text.replace("−", "-")) for text in texts]

    for example in range(6):
        view = suggested(bundled("tree"), 4, example=example)
        total = np.sum(list(map(numbers, taken(view["branches"]))), axis=0)
        assert numbers(s["text"] for s in view["scores"]) == pytest.approx(total, abs=0.025)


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
        ("vectors", {"documents": ["mot"] * 201}, "200 at most"),
        ("neighbours", {"examples": [[1, 2, 3]], "labels": ["a"]}, "two measures"),
        ("tree", {"test": corpus.load("vehicles")}, "read_c45"),
    ],
)
def test_data_that_cannot_be_shown_is_refused_at_once(name, options, message):
    with pytest.raises(InputError, match=message):
        demo(name, **options)
