"""`classicnlp --help`: the commands by job, in the locale. It imports none of them."""

from classicnlp.report import tr


def jobs() -> dict[str, dict[str, str]]:
    """Under each job's name, its commands and what they do."""
    return {
        tr("Prepare and mark a class"): {
            "notebooks": tr("Copy the chapters and labs into a folder"),
            "demo": tr("Open the live demos, to project"),
            "exercise": tr("Make exercise sheets, keys and a quiz"),
            "exam": tr("Make an exam, with a booklet for each student"),
            "grade": tr("Mark an exercise, an exam or returned notebooks"),
        },
        tr("Analyse sentences"): {
            "tokenize": tr("Cut text into sentences and tokens"),
            "spell": tr("Correct spelling, and list the changes"),
            "viterbi": tr("Show the trellis of one sentence"),
            "tag": tr("Tag text with parts of speech"),
            "entities": tr("Find persons, places and organisations"),
            "parse": tr("Find phrases or dependencies"),
            "annotate": tr("Give tags, lemmas, dependencies and entities at once"),
        },
        tr("Explore a corpus"): {
            "corpus": tr("List, describe and fetch corpora"),
            "study": tr("Write a report: concordances, specificities, classes"),
            "search": tr("Search documents, with feedback"),
            "answer": tr("Answer a question from documents"),
            "lsa": tr("Find themes, neighbours and keywords"),
            "senses": tr("Find the senses of a word"),
        },
        tr("Align and translate"): {
            "align": tr("Link the sentences or words of a text and its translation"),
            "translate": tr("Translate with a model trained on sentence pairs"),
        },
        tr("Classify and measure"): {
            "classify": tr("Train a classifier, and label examples"),
            "adtree": tr("Learn an alternating decision tree"),
            "evaluate": tr("Measure a system against a gold standard"),
        },
    }


def overview() -> str:
    """The whole page, for a terminal of 80 columns."""
    parts = [
        tr("Usage: classicnlp COMMAND [OPTIONS]"),
        tr("Classical statistical NLP that shows its working.\nStart with: classicnlp viterbi"),
    ]
    for job, commands in jobs().items():
        parts.append("\n".join([job, *(f"  {name:<11}{does}" for name, does in commands.items())]))
    options = {
        tr("COMMAND -h"): tr("List a command's options"),
        "--locale fr|en": tr("Choose the language of reports and messages"),
        "--version": tr("Show the version"),
    }
    parts.append("\n".join(f"{flag:<16}{does}" for flag, does in options.items()))
    return "\n\n".join(parts)
