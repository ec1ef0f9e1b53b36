"""Generated material that is unlike ours: long names, many classes, missing values."""

import random
import tempfile
from pathlib import Path

import numpy as np

from classicnlp import corpus
from classicnlp.classroom.demos import demo
from classicnlp.hmm import HMM

STATES = ["ensoleillé", "partiellement-nuageux", "pluvieux"]
ACTIVITIES = ["promenade", "magasinage", "nettoyage", "bibliothèque", "planche-à-voile"]
CLASSES = ["remboursement anticipé", "remboursement à l’échéance", "remboursement incertain"]
THEMES = [
    "locomotive chauffeur passagers compartiment gare tunnel contrôleur correspondance",
    "hôpital infirmière anesthésiste ordonnance convalescence radiographie brancard urgence",
    "école institutrice récréation dictée arithmétique cartable pupitre bulletin",
]


def weather():
    rng = np.random.default_rng(3)
    start, transitions, emissions = (rng.dirichlet(np.ones(n), 3) for n in (3, 3, 5))
    return HMM(STATES, ACTIVITIES, start[0], transitions, emissions)


def loans(classes=CLASSES, seed=0):
    """C4.5 data in which one value in six is missing."""
    rng = random.Random(seed)
    jobs = ["fonctionnaire titulaire", "travailleur indépendant", "demandeur d’emploi"]
    names = (
        f"{', '.join(classes)}.\n"
        f"situation professionnelle du demandeur: {', '.join(jobs)}.\n"
        "revenu mensuel net du foyer fiscal: continuous.\n"
        "ancienneté dans le logement actuel: continuous.\n"
    )
    rows = [
        [rng.choice(jobs), str(rng.randrange(900, 6000, 50)), str(rng.randrange(30))]
        for _ in range(80)
    ]
    lines = [
        ", ".join(["?" if rng.random() < 1 / 6 else cell for cell in row] + [rng.choice(classes)])
        for row in rows
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "t.names").write_text(names, encoding="utf-8")
        Path(folder, "t.data").write_text(".\n".join(lines) + ".\n", encoding="utf-8")
        return corpus.read_c45(Path(folder, "t"))


def chapters(n=12, words=40):
    """Three themes of unequal size, and a hero who is in every chapter."""
    rng = random.Random(1)
    themes = [THEMES[2], *(THEMES[i % 2] for i in range(n - 1))]
    return {
        f"chapitre-{i + 1:02}": f"Fogg {' '.join(rng.choices(theme.split(), k=words))} page{i}."
        for i, theme in enumerate(themes)
    }


def people():
    """Metres against kilograms."""
    rng = np.random.default_rng(2)
    rows = np.c_[rng.normal(1.72, 0.1, 24).round(2), rng.normal(70, 14, 24).round(1)]
    sports = ["gymnastique rythmique", "haltérophilie", "basket-ball", "natation synchronisée"]
    labels = [sports[i % 4] for i in range(24)]
    names = tuple(f"Marie-Dominique {i}" for i in range(24))
    return corpus.LabelledCorpus(rows.tolist(), labels, ("Taille en mètres", "Masse (kg)"), names)


PAIRS = [
    ("le gouvernement démissionne", "the government resigns"),
    ("le parlement européen vote malheureusement", "the european parliament unfortunately votes"),
    ("le gouvernement européen vote", "the european government votes"),
    ("une commission parlementaire démissionne", "a parliamentary committee resigns"),
]


GRAMMAR = """Phrase -> Sujet Prédicat [1]
Sujet -> 'Marguerite' [0,6] | Nominal [0,4]
Prédicat -> Verbe Nominal [0,55] | Verbe Nominal Circonstanciel [0,45]
Nominal -> Déterminant Nom [0,7] | Nominal Circonstanciel [0,3]
Circonstanciel -> 'avec' Nominal [1]
Déterminant -> 'un' [0,5] | 'une' [0,5]
Nom -> 'astronome' [0,5] | 'longue-vue' [0,5]
Verbe -> 'observe' [1]"""
SENTENCE = "Marguerite observe un astronome avec une longue-vue"


def theirs():
    """Every demo, on such material."""
    days = [" ".join(weather().sample(9, seed=seed).words) for seed in range(3)]
    return [
        demo("trellis", model=weather(), sentence=" ".join(ACTIVITIES)),
        demo("baum-welch", model=weather(), sentences=days),
        demo("translation", pairs=PAIRS),
        demo("vectors", documents=chapters()),
        demo("search", documents=chapters()),
        demo("neighbours", examples=people()),
        demo("tree", train=loans()),
        demo("cky", grammar=GRAMMAR, sentence=SENTENCE),
    ]
