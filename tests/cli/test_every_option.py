"""Every option of every command changes the result, or is named on standard error.

Each way of running a command is tried with each of its options. The reverse is checked too: an
option that is said to have no effect changes nothing.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import typer

from classicnlp import cli, corpus

pytestmark = pytest.mark.slow

TAGGED = "le\tDET\tx\nchat\tNOUN\ty\ndort\tVERB\tx\n\nle\tDET\ty\nchien\tNOUN\tx\n\n" * 6
NAMES = "Léa\tPROPN\tB-PER\nvoit\tVERB\tO\nParis\tPROPN\tB-LOC\n\nil\tPRON\tO\nrit\tVERB\tO\n\n" * 6
FILES = {
    "trees.txt": "(S (NP-SUJ (D le) (A beau) (N chat)) (VP (V voit) (NP (N Léa))))\n" * 9
    + "(S (NP (D le) (A beau) (A petit) (N chat)) (VP (V dort)))\n(S (NP (N Léa)) (VP (V dort)))\n",
    "heads.conllu": "1 il _ PRON _ _ 2 nsubj _ _\n2 rit _ VERB _ _ 0 root _ _\n\n" * 10,
    "text.txt": "Les élèves vont\nau port. L’été, la Belle ferme la porte.\n",
    "tags.txt": "mot\tpos\tautre\n" + TAGGED,
    "names.txt": NAMES,
    "pairs.txt": "le chat ne dort pas. ||| the cat sleeps.\nle chien ||| the big dog\n"
    "chat ||| a cat\n",
    "links.txt": "0-0 1-1\n0-0\n0-1\n",
    "rows.csv": "x;y;classe\n"
    + "".join(f"{i};{i * i % 7}0;{'ab'[i % 3 > 0]}\n" for i in range(18)),
    "queries.txt": "voiture électrique\nécole\n",
    "exam.toml": '[[part]]\ntopic = "ranking"\npoints = 5\n',
    "list.txt": "Paris\nLéa\n",
    "synonyms.txt": "voiture, train\n",
}
MADE = {
    "tagger.cnlp": "tag --train tags.txt --save",
    "aligner.cnlp": "align pairs.txt --save",
    "answerer.cnlp": "answer --save",
    "lsa.cnlp": "lsa gazette --save",
    "td": "exercise tfidf --seed 1 --format markdown --out",
}
STUDIES = """report frequencies growth segments concordance course collocations specificities
    correspondence classes"""
# Each command's ways of running. The test fails on a command that has none.
LINES = {
    "parse": [
        "'le beau chat voit Léa' --train trees.txt",
        "text.txt --train heads.conllu",
        "heads.conllu --oracle",
    ],
    "evaluate parser": ["--train trees.txt", "--test heads.conllu --predicted heads.conllu"],
    "tokenize": ["text.txt", "text.txt --explain"],
    "tag": [
        "text.txt",
        "text.txt --train tags.txt --json",
        "text.txt --model tagger.cnlp --explain",
    ],
    "viterbi": ["", "--json", "'le chat dort' --train tags.txt"],
    "entities": ["text.txt --train names.txt", "text.txt --train names.txt --json"],
    "align": [
        "pairs.txt",
        "pairs.txt --json",
        "pairs.txt --model aligner.cnlp",
        "text.txt text.txt --sentences",
    ],
    "translate": ["'le chat noir dort' --train pairs.txt", "'le chat' --train pairs.txt --json"],
    "lsa": ["gazette", "gazette --json", "--model lsa.cnlp"],
    "search": [
        "gazette",
        "gazette 'la voiture électrique sans-abri'",
        "gazette 'la voiture électrique sans-abri' --ranking bm25 --pseudo 2 --json",
        "gazette 'la voiture électrique sans-abri' --ranking lsa --relevant {first} --json",
        "gazette 'les voitures des sans-abri' --relevant {first} --feedback probabilistic",
        "gazette 'voiture SAUF électrique' --boolean",
        "gazette --queries queries.txt",
        "gazette 'la voiture électrique sans-abri' -i",
    ],
    "classify": [
        "'3;25' --train rows.csv --explain",
        "'Gagnez les prix !' --method bayes --explain",
    ],
    "adtree": ["-b 3", "-b 3 --json", "--train spam-lesson -b 5"],
    "senses": ["", "--train senses --json"],
    "annotate": ["", "--explain"],
    "answer": ["'Où est né Jules Verne ?' savoirs --model answerer.cnlp --explain"],
    "evaluate answers": ["--model answerer.cnlp"],
    "spell": ["", "--json"],
    "exam": ["", "exam.toml"],
    **{f"study {name}": [""] for name in STUDIES.split()},
    "corpus": ["list", "fetch themes"],
    "notebooks": ["cours"],
    "exercise": ["tfidf", "tfidf --json"],
    "grade": ["td"],
    "demo": ["tree --no-browser", "trellis --no-browser", "cky --no-browser"],
    "evaluate tagger": ["", "--model tagger.cnlp --test tags.txt"],
    "evaluate entities": ["--train names.txt", "--test names.txt --predicted names.txt"],
    "evaluate pipeline": ["--train names.txt"],
    "evaluate alignment": ["links.txt links.txt", "--test pairs.txt --links links.txt"],
    "evaluate translation": ["text.txt text.txt", "--train pairs.txt --test quotidien"],
    "evaluate classifier": [
        "--train rows.csv --method knn",
        "--train rows.csv --test rows.csv --choose-k",
    ],
    "evaluate search": [
        "--ranking tfidf",
        "--ranking tfidf,bm25,lsa --json",
        "--ranking bm25 --feedback rocchio",
        "--second-judge {judgments}",
    ],
}
# For each option, a value that shows if it is used: far from the default, or one to refuse.
VALUES = """
    --by annee:20; --where commune=Valcime; --metadata list.txt; --unit xx; --tags NOUN; --width 9;
    --ignore les,mer,bonne,conseil,municipal; --sort left; --slices 3; --min-length 2; --size 9;
    --min-count 9; --words 20; --min-documents 9; --classes 2; --group document; --ngrams 2;
    --characters 3; --set base=10; --conventions text.txt; --reading le/DÉT; --original text.txt;
    --questions queries.txt;
    --timeout 7; --without entities; --context text.txt; --lemmas none.csv;
    --horizontal 0; --longest 2; --step 2;
    --alpha 3; --axes 2,3; --b 0.1; -b 2; --beta 3; --candidate 'a cat'; --champions 1;
    --column 9; --context-words 9; --dev pairs.txt; --dimensions 3; --distance cosine;
    --encoding utf-32; --expand cosine; -f dishes; --features binary; --feedback top-nonrelevant;
    --folds 2; --force 1=NOM; --from text.txt; --gamma 3; --id x; --iterations 0; --judged 2;
    --judgments links.txt; -k 1; --k1 9; --keywords {first}; --label x; --language xx;
    --lexicon o.csv; --links links.txt; --list list.txt; --lm-weight 0; --max-distance 0.001;
    --max-new-terms 1; --measure mrr; --measures y; --min-df 3; --min-idf 3; --model none.cnlp;
    --neighbours 3; --nonrelevant {second}; --out o.txt; --out-of 7; --pair 2; --passages 3;
    --plot o.svg; --port 4321; --postings train; --predicted names.txt; --protocol naive;
    --proximity 3; --queries queries.txt; --ranking lsa; --readings 2; --refuse train;
    --relevant {second}; --rescale range; --roster list.txt; --run o.run; --save o.cnlp;
    --scree o.svg; --second-judge {judgments}; --seed 5; --sentence 'le chat'; --shared 1;
    --significance t; --similar {first}; --smoothing 9; --symmetrize union; --tags-column 2;
    --test tags.txt; --text x; --thesaurus synonyms.txt; --tiers 3,2; --ties xx; --to here;
    --toml o.toml; --top 1; --train tags.txt; --train-target pairs.txt; --variant paper;
    --variants 2; --vectors o.csv; --vote weighted; --weighting nnn; --window -1; --word voiture;
    --order 2; --pseudo 3
"""
VALUE = dict(pair.strip().split(" ", 1) for pair in VALUES.split(";"))
BY_COMMAND = {
    "--format": {
        "tag": "slash",
        "entities": "bio",
        "exercise": "markdown",
        "exam": "markdown",
        "annotate": "csv",
    },
    "--method": {"align": "ibm1", "evaluate alignment": "ibm1"},
    "--order": {"viterbi": "3"},
    "--pseudo": {"senses": "juge salade"},
}
# These are honoured, but these small inputs do not show it.
UNSEEN = {
    "annotate": "--train",
    "evaluate answers": "--top",
    "spell": "--context --first-words",
    "study segments": "--ignore",
    "parse": "--dependencies --explain --lines --readings",
    "evaluate parser": "--functions --horizontal --parent",
    "entities": "--lines --list --method",
    "evaluate entities": "--list --method",
    "evaluate classifier": "--distance --explain --rescale --seed",
    "evaluate search": "--fold-accents --seed --split-hyphens",
    "search": "--proximity --split-hyphens --stop-words",
    "tag": "--order",
    "tokenize": "--terms",
}


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{name} ")
        else:
            yield prefix + name, command


COMMANDS = dict(commands(typer.main.get_command(cli._group(cli, []))))


def trials(name):
    """Each option's flags, and how to give it."""
    for option in COMMANDS[name].params:
        flag = option.opts[0]
        if flag.startswith("-") and flag != "--locale":  # Every message shows the locale.
            if option.is_flag:
                typed = option.secondary_opts[0] if option.default else flag
            else:
                value = BY_COMMAND.get(flag, {}).get(name) or VALUE.get(flag, "maxent")
                typed = f"{flag} {value}"
            yield [*option.opts, *option.secondary_opts], typed


@pytest.fixture
def outcome(run, monkeypatch, rest, tmp_path_factory):
    """What a line prints and writes, and its standard error."""
    from classicnlp.classroom import demos

    def serve(*shown, port, **_):
        sys.stdout.write(repr([port, *(demo._view_with() for demo in shown)]))

    monkeypatch.setattr(demos, "serve", serve)
    # With nothing fetched, the chain trains in seconds.
    monkeypatch.setenv("CLASSICNLP_DATA", "none")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    gazette = corpus.load("gazette")
    corpus.write_judgments("judged.qrels", gazette.judgments)
    first, second, *_ = gazette.documents
    names = {"first": first, "second": second, "judgments": "judged.qrels"}
    for made, line in MADE.items():
        if made in rest:
            run(*line.split(), made)
    if "td" in rest:
        shutil.copy("td/answers.csv", "td/responses.csv")
    before = set(Path().iterdir())

    def of(line):
        code, out, err = run(*shlex.split(line.format(**names)), stdin="+1 -2 -3\n")
        written = set(Path().iterdir()) - before
        files = {p: sorted(p.iterdir()) if p.is_dir() else p.read_bytes() for p in written}
        for path in written:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        return (code, out, files), err

    return of


@pytest.mark.parametrize(
    ("name", "rest"), [(name, rest) for name in COMMANDS for rest in LINES[name]]
)
def test_an_option_acts_or_is_named(name, rest, outcome):
    usual, said = outcome(f"{name} {rest}")
    assert usual[0] == 0, said
    assert "no effect" not in said
    silent, wrongly_named = set(), set()
    for flags, typed in trials(name):
        if set(flags) & set(rest.split()):
            continue
        result, err = outcome(f"{name} {rest} {typed}")
        named = re.findall(r"-[-\w]+", " ".join(re.findall(r"(.*) ha\w+ no effect", err)))
        if set(flags) & set(named):
            # A study's report repeats the warnings among its cautions.
            if result != usual and len(named) == 1 and result[0] == 0 and name != "study report":
                wrongly_named.add(flags[0])
        elif result == usual:
            silent.add(flags[0])
    silent -= set(UNSEEN.get(name, "").split())
    assert not (wrongly_named or silent), f"{name} {rest}: {wrongly_named=}, {silent=}"
