"""Exercises made from the instructor's model, sentence or table."""

import math

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from classicnlp import InputError, ModelWarning
from classicnlp.classroom import exercise
from classicnlp.classroom.exercises.rules import evaluate
from classicnlp.classroom.exercises.steps import Step
from tests.classroom.exercises import plain_loops

pytestmark = pytest.mark.filterwarnings("ignore::classicnlp.ModelWarning")

MODEL = """sentence = "a b"
start = {X = 0.6, Y = 0.4}
transitions = {X = {X = 0.1, Y = 0.9}, Y = {X = 0.7, Y = 0.3}}
emissions = {X = {a = 0.5, b = 0.5}, Y = {a = 0.9, b = 0.1}}
"""
COUNTS = "terme;a;b;c\nle;4;5;6\nChat;2;0;\nchien;0;3;1\nos;1;1;0\n"
DOCUMENTS = (
    "id;texte\nd1;jaguar jungle\nd2;jaguar moteur\n"
    "d3;jaguar jaguar\nd4;jaguar jungle jungle jungle\n"
)
POINTS = (
    "classe;poids;taille\npomme;1;1\npomme;2;3\npomme;1;4,5\npoire;8;7\npoire;12;9\npoire;5;5\n"
)
MESSAGES = (
    "classe;message\nspam;gros lot\nspam;lot gagné\nnormal;cours demain\nnormal;gros devoir\n"
)
CHANNEL = (
    "modèle;mot;sachant;probabilité\nt;chat;cat;0,8\nt;noir;black;0,5\nt;noir;dark;0,9\n"
    "lm;black;<s>;0,1\nlm;dark;<s>;0,02\nlm;cat;black;0,2\nlm;cat;dark;0,1\nlm;</s>;cat;0,5\n"
)
CASES = [
    ("viterbi", "m.toml", MODEL, None, "their probability", 0.4 * 0.9 * 0.7 * 0.5),
    ("forward", "m.toml", MODEL, "b b", "P(sentence)", 0.015 + 0.027 + 0.014 + 0.0012),
    ("ibm1", "p.txt", "le chat|||the cat\nle chien|||the dog\n", None, "t(le | the)", 0.6),
    ("ngram", "c.txt", "Le chat dort.\n\nUn chien dort.\n", "le chien dort", "V", 6),
    ("tfidf", "t.csv", COUNTS, "a | c", "w(Chat, a)", 2 * math.log(3)),
    ("tfidf", "t.csv", "document;x;y\nd1;2;1\nd2;0;1\nd3;1;0\n", None, "idf(x)", math.log(1.5)),
    (
        "tfidf",
        "t.csv",
        "a;b;Total;mot\n2;1;3;x\n1;0;1;y\n0;1;1;z\n3;2;5;TOTAL",
        None,
        "idf(y)",
        math.log(2),
    ),
    ("rocchio", "d.csv", DOCUMENTS, "Jaguar | d1 | d2", "q · d4", 1.5 + 3 * 0.75),
    ("rocchio", "t.csv", COUNTS, "chat chien chien | a", "q(Chat)", 2.5),
    (
        "ranking",
        "r.csv",
        "système;résultats;pertinents\nX;P N P;4\nY;NPP;4\n",
        None,
        "AP(X)",
        5 / 12,
    ),
    ("knn", "k.csv", POINTS, "(4 ; 4) | 10 7,5", "A: class for k = 3", "pomme"),
    ("naive-bayes", "n.csv", MESSAGES, "lot gros", "P(lot | spam)", 3 / 10),
    ("noisy-channel", "c.csv", CHANNEL, "chat noir | dark cat | black cat", "P(f | B)", 0.1),
    ("viterbi", None, None, "Le pilote ferme la porte.", "their probability", 3.472875e-10),
    ("viterbi", None, None, "Mon voisin ferme son garage", "best tags, in order", None),
    ("ranking", None, None, "RNRN | NRRN | 5", "recall of B", 0.4),
    ("knn", None, None, "Voir www.a.example www.b.example ET VITE", "A: nearest example", "6"),
    (
        "noisy-channel",
        None,
        None,
        "le chat noir | the cat black | the black cat",
        "by the product",
        "B",
    ),
]


@pytest.fixture
def make(tmp_path):
    def made(topic, name, content, sentence):
        if name:
            data = content if isinstance(content, bytes) else content.encode("cp1252")
            (tmp_path / name).write_bytes(data)
        return exercise(topic, source=name and tmp_path / name, sentence=sentence)

    return made


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}-{case[4]}")
def test_own_material(make, case):
    variant, (label, expected) = make(*case[:4]), case[4:]
    answer = next(step.answer for step in variant.problem.steps if step.label == label)
    if expected is None:
        assert len(answer.split()) == 5
    else:
        assert answer == (
            expected if isinstance(expected, str) else pytest.approx(expected, 1e-9, 0)
        )
    steps = [step for step in variant.problem.steps if step.rule is not None]
    assert all(step.matches(step.answer, evaluate(step.rule, variant.answers)) for step in steps)


def test_a_sound_exercise_that_misses_the_point_warns():
    with pytest.warns(ModelWarning, match="greedy tagging fails"):
        assert not exercise("viterbi", sentence="il porte une belle robe").problem.lesson


@pytest.mark.parametrize(
    ("case", "message"),
    [
        (("ranking", None, None, "RNR | RNR | 3"), "hangs on a tie"),
        (("ranking", None, None, "RRR | RNR | 2"), "3 relevant results"),
        (("ranking", None, None, "RNR | oui | 3"), "two or three lists"),
        (("knn", None, None, "6 ; 7,5"), "A ruler cannot tell"),
        (("knn", None, None, "40 ; 2"), "off the grid"),
        (("knn", None, None, "1 ; 1"), "would overlap"),
        (("knn", "k.csv", POINTS, "quatre"), "is not a point"),
        (("knn", "k.csv", POINTS, None), "points to classify"),
        (("viterbi", None, None, "la porte " * 6), "Words in the sentence: 12 is over"),
        (("viterbi", None, None, "x" * 3000), "over the limit of 2,000"),
        (("viterbi", "m.toml", MODEL, "a c"), "'c' is not among"),
        (("ngram", None, None, "le hibou dort"), "lacks hibou"),
        (("ibm1", None, None, "the"), "needs --from"),
        (("tfidf", "t.csv", COUNTS.replace("4", "4,5"), None), "line 2: counts are whole"),
        (("tfidf", "t.csv", COUNTS + "rat;0;0;0", None), "'rat' is in no document"),
        (("tfidf", "t.csv", "mot;a;b\nx;1;2\ny;1;0", None), "weights of b are 0"),
        (("tfidf", "t.csv", COUNTS, "a | z"), "Unknown document 'z'"),
        (("rocchio", "d.csv", DOCUMENTS, "jaguar | d1 d2 d3"), "two documents unjudged"),
        (("naive-bayes", "n.csv", MESSAGES, "lot inconnu"), "lack inconnu"),
        (("noisy-channel", "c.csv", CHANNEL, "chien | dark cat | black cat"), "translates chien"),
        (("noisy-channel", "c.csv", CHANNEL, "chat | cat"), "two different translations"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_unfit_material_is_refused_with_its_cause(make, case, message):
    with pytest.raises(InputError, match=message):
        make(*case)


@pytest.mark.slow
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from([case for case in CASES if case[1]]),
    st.integers(0, 120),
    st.integers(0, 12),
    st.binary(max_size=3) | st.sampled_from([b"0", b";", b"\n"]),
)
def test_any_damage_gives_an_exercise_or_an_input_error(make, case, at, cut, noise):
    data = case[2].encode()
    try:
        variant = make(case[0], case[1], data[:at] + noise + data[at + cut :], case[3])
    except InputError as error:
        assert str(error)
    else:
        assert variant.key().explain().tables


@pytest.mark.parametrize(
    ("case", "dropped"),
    [
        (("rocchio", "t.csv", "terme;a;b;c\nx;1;1;1\ny;1;2;0\n", "x | a"), "first for q₀"),
        (("tfidf", "t.csv", "terme;a;b;c\nx;1;1;0\ny;1;0;1\n", None), "keyword"),
        (("ibm1", "p.txt", "le chat|||the cat\n", None), "likeliest translation"),
        (
            ("viterbi", "m.toml", MODEL.replace("0.6", "0.36").replace("0.4", "0.2"), None),
            "greedy tags, in order",
        ),
    ],
)
def test_a_side_question_that_would_hang_on_a_tie_is_left_out(make, case, dropped):
    problem = make(*case).problem
    assert dropped not in [step.label for step in problem.steps]
    assert all(question.steps for question in problem.questions)


@pytest.mark.parametrize("topic", ["viterbi", "forward"])
def test_a_seed_varies_the_numbers_of_the_instructors_model(topic):
    theirs = exercise(topic, source="brise")
    variants = [exercise(topic, source="brise", seed=7, variant=n) for n in range(1, 9)]
    assert len({tuple(variant.answers.values()) for variant in variants}) == 8
    for variant in variants:
        expected = getattr(plain_loops, topic)(variant.data)
        assert all(map(Step.matches, variant.problem.steps, expected, variant.answers.values()))
        assert [q.prompt for q in variant.problem.questions] == [
            q.prompt for q in theirs.problem.questions
        ]
        assert topic == "forward" or variant.answers[11] == theirs.answers[11]


@pytest.mark.parametrize(
    "corpus",
    [
        "<s> I am Sam </s>\n<s> Sam I am </s>\n<s> I like Sam </s>\n<s> I do not </s>\n",
        "<S>I am Sam</S><S>Sam I am</S> <s> I like Sam.</s>\n<s>\nI do not\n<\\s>",
        "⟨s⟩ I am Sam ⟨/s⟩\nSam I am\n<s> <s> I like Sam\nI do not </s>\n",
    ],
)
def test_a_textbooks_sentence_marks_are_not_words(make, corpus):
    variant = make("ngram", "c.txt", corpus.encode(), "<s> I am Sam </s>")
    assert variant.data["words"] == variant.data["corpus"][0] == ["i", "am", "sam"]
    assert [variant.answers[n] for n in (1, 2, 6)] == [3 / 4, 2 / 4, 7]


def test_nor_are_they_in_the_other_topics(make):
    marked = "chat noir | <s> dark cat </s> | <s> black cat </s>"
    assert make("noisy-channel", "c.csv", CHANNEL, marked).data["candidates"][0] == ["dark", "cat"]
    assert make("viterbi", "m.toml", MODEL, "<s> a b </s>").data["words"] == ["a", "b"]


def test_the_lines_of_a_file_are_d1_d2_and_so_on(tmp_path):
    lines = tmp_path / "textes.txt"
    lines.write_text("vin rouge\nvin blanc\npain blanc\npain pain rouge", "utf-8")
    named, numbered = (exercise("tfidf", source=lines, sentence=s) for s in ("d1 | d2", "1 | 2"))
    assert named.code == numbered.code
    assert "w(vin, d1)" in [step.label for step in named.problem.steps]
    assert exercise("rocchio", source=lines, sentence="vin | d1 | d3").data["relevant"] == ["1"]
