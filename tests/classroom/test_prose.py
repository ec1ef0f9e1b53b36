"""What the notebooks' text says of a result is true of it, and labs agree with the library."""

import ast
import json
import math

import matplotlib.pyplot as plt
import numpy as np
import pytest
from pytest import approx

from classicnlp.classroom import Verdict, cells
from classicnlp.classroom.checks import find_exercise
from classicnlp.classroom.labs.original import read_original
from classicnlp.classroom.notebooks import chapters
from tests.classroom.returns import copy_of

pytestmark = pytest.mark.slow
LABS = [path.stem for path in chapters() if path.stem.startswith("tp")]


@pytest.fixture
def solved(run_cells):
    """Run an instructor's notebook, then give the value of any code in it."""

    def run(name):
        notebook = json.loads(copy_of(name))["cells"]
        code = [cells.text(cell) for cell in notebook if cell["cell_type"] == "code"]
        *values, names = run_cells([*code, "globals()"])
        assert all(value for value in values if isinstance(value, Verdict))
        return lambda expression: eval(expression, names | {"values": values})

    yield run
    plt.close("all")


@pytest.mark.parametrize("lab", LABS)
def test_a_lab_has_six_steps_on_fresh_cases_and_one_open_question(lab):
    original = read_original(lab)
    assert [bool(check.exercise.draw) for check in original.checks] == [True] * 6
    assert sum(check.item.points for check in original.checks) == 16
    assert [question.item.points for question in original.questions] == [4]


@pytest.mark.parametrize("lab", LABS)
def test_the_notebooks_own_solutions_pass_whatever_is_drawn(lab):
    notebook, names = json.loads(copy_of(lab))["cells"], {}
    for cell in notebook:
        if cell["cell_type"] == "code" and cells.text(cell).startswith(
            ("import ", "from ", "def ")
        ):
            definitions = ast.parse(cells.text(cell))
            kept = ast.FunctionDef | ast.Import | ast.ImportFrom
            definitions.body = [node for node in definitions.body if isinstance(node, kept)]
            exec(compile(definitions, "<cell>", "exec"), names)
    for check in read_original(lab).checks:
        verdicts = (check.exercise.judge(names[check.answer], seed) for seed in range(200))
        assert [verdict for verdict in verdicts if not verdict] == [], check.name


def test_viterbi(solved):
    of = solved("tp1")
    assert of("estimer(compter(jouet)[0], [*etiquettes, '</s>'], 1)['DÉT', 'NOM']") == approx(
        math.log(3 / 7)
    )
    assert of("viterbi(phrase, etiquettes, A, B) == list(par_force)")
    assert of("accord") == 1


def test_baum_welch(solved):
    of = solved("tp2")
    passes = "avant(suite, pi, A, B), arriere(suite, A, B)"
    assert np.allclose(of(passes), [[[0.54, 0.2], [0.0418, 0.161]], [[0.22, 0.42], [1, 1]]])
    assert of(f"gamma({passes})[0][0], xi(suite, {passes}, A, B)[0][0][1]") == approx(
        (0.586, 0.399), abs=5e-4
    )
    assert of("ecart") < 1e-9
    assert of("historique") == approx(of("reference.log_likelihoods[:-1]"))
    assert of("''.join(l for l, a, b in zip(lettres, *mon_B) if a > b)") == "aehinouy"


def test_lsa(solved):
    of = solved("tp3")
    assert of("ponderer(compter(jouet)[1])[0]") == approx([0.861, 0, 0, 0.509], abs=5e-4)
    sigma, v = of("premier_axe(np.array([[3, 1, 0], [3, 0, 1]]))")
    assert [sigma, *v] == approx([4.359, 0.973, 0.162, 0.162], abs=5e-4)
    assert of("ecart") < 1e-12
    assert of("axes(X, 6)[0]") == approx(of("reference.singular_values_"), rel=0.01)
    assert "ecole" in of("[rubriques[j] for j in voisins(X, i, 3)]")
    assert "sport01" in of("[noms[j] for j in voisins(Z[:, :15], i, 3)]")
    assert not of("set(documents[i]) & set(documents[noms.index('sport01')])")
    assert of("puretes[0] < purete(X) < puretes[-1] < puretes[dimensions.index(15)]")


def test_rocchio(solved):
    of = solved("tp4")
    assert of("vecteur('d1', ponderer(indexer(jouet), 3))") == approx(
        {"bus": 0.983, "gare": 0.181}, abs=5e-4
    )
    marks = "[{'gare': 1, 'train': 1}, {'train': 3}], [{'gare': 2, 'bus': 1}]"
    assert of(f"rocchio({{'gare': 1}}, {marks}, 0.75, 0.15)") == approx(
        {"gare": 1.075, "train": 1.5}
    )
    assert of("accord") == 1
    assert of("gains['q9'], gains['q17'], gains['q6'] > 0.5 < gains['q8']") == (0, 0, True)


def test_translation(solved):
    of = solved("tp5")
    assert of("iteration(jouet, iteration(jouet, initialiser(jouet)))['chat', 'cat']") == approx(
        4 / 7
    )
    assert of("modele_de_langue([e for _, e in jouet], 0.9)['the', 'cat']") == approx(0.45 + 1 / 60)
    assert of("ecart") < 1e-12
    narrow, wide = of("[traduire('Le chat noir dort.', largeur) for largeur in (1, 20)]")
    assert narrow != wide == "the black cat sleeps"
    assert of("traduire('Marie aime Paul') == traduire('Paul aime Marie')")


def test_neighbours(solved):
    of = solved("tp6")
    assert of("voisins(jouet, nouveau, 3), normaliser(jouet, [nouveau])") == (
        [1, 2, 3],
        [[0.55, 1]],
    )
    assert of("predire(jouet, classes_jouet, [nouveau], 3)") == ["spam"]
    assert of("accord") == 1
    absurd = "valider([[*mesures(t), len(t) % 7] for t in textes], classes, meilleur_k, 5)"
    assert of(f"erreur, {absurd}") == approx((0.096, 0.145), abs=5e-4)


def test_chapter_2_shows_no_output_that_holds_its_first_answer(solved):
    shown = " ".join(str(v.explain()) for v in solved("02")("values") if hasattr(v, "explain"))
    assert f"{find_exercise('viterbi.reordered').solution:.2e}" == "1.16e-10"
    assert "5,65" in shown
    assert "1,158" not in shown


def test_chapter_7_feedback_finds_what_the_first_search_could_not(solved):
    of = solved("07")
    first, second = of(
        "[[h.id for h in index.search(q, k=6)] for q in ('hôpital saturé', meilleure)]"
    )
    assert second == [*first, "sante08", "sante12"]
    assert of("gazette.judgments['q2']").keys() >= {"sante08", "sante12"}


def test_chapter_10_bleu_by_hand(solved):
    by_hand = 100 * math.exp(1 - 7 / 6) * (4 / 5 * 3 / 4 * 2 / 3) ** 0.25
    assert solved("10")("scores.bleu") == approx(by_hand)


def test_chapter_11_validation_and_test_figures(solved):
    of = solved("11")
    assert of("choix.errors[choix.best]") == approx(0.181, abs=5e-4)
    texts, labels = of("corpus.load('messages', 'test')")
    wrong = [a for a, b in zip(labels, of("final").predict(texts), strict=True) if a != b]
    assert wrong == ["spam"] * 9


def test_chapter_20_links_and_lost_probability(solved):
    of = solved("20")
    first, second = (of(f"IBMModel{n}().fit(paires).align(f, e).posteriors[0]") for n in (1, 2))
    assert first[1] == approx(first[4])  # The two "the", after NULL.
    assert second[1] > 10 * second[4]
    of_not = "[a.source[j] for a in [{}.align(*negation)] for j, i in sorted(a.links) if i == 3]"
    assert of(of_not.format("modele3")) == ["n'", "pas"]
    assert of(of_not.format("IBMModel3(start='hmm').fit(paires)")) == ["pas"]
    lost = "{}.deficiency('le chat noir', 'the black cat').lost"
    assert of(lost.format("modele4")) > 0.1
    assert of(lost.format("IBMModel5().fit(paires)")) == approx(0, abs=1e-9)
    assert of("align_sentences(francais, anglais).beads") == [((0,), (0,)), ((1,), (1, 2))]
