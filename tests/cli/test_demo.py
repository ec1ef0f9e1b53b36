"""`classicnlp demo`: the instructor's files reach the page."""

import queue
import shutil
import subprocess
import webbrowser

import pytest
from werkzeug.serving import BaseWSGIServer

from classicnlp.hmm import HMM

WORDS = ["le", "chat", "dort"]


@pytest.fixture
def opening_view(run, monkeypatch):
    """Runs the command, whose server answers for its opening page and is then interrupted."""
    replies = []

    def once(server):
        replies.append(server.app.test_client())
        raise KeyboardInterrupt

    monkeypatch.setattr(BaseWSGIServer, "serve_forever", once)

    def view(name, *arguments):
        outcome = run("demo", name, "--no-browser", *arguments)
        assert outcome.code == 0, outcome.err
        return replies[-1].get(f"/api/{name}").json["view"] | {"said": outcome.err}

    return view


@pytest.mark.usefixtures("opening_view")
def test_it_prints_its_address_and_opens_the_browser_there(run, monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)
    outcome = run("demo", "--locale", "fr")
    address = opened.get(timeout=30)
    assert address.startswith("http://127.0.0.1:")
    assert f"à l’adresse {address} " in outcome.out


def test_a_model_and_a_sentence(opening_view, tmp_path):
    HMM.example("ice-cream").to_toml(tmp_path / "glaces.toml")
    view = opening_view("trellis", "--model", "glaces.toml", "--text", "3 3 3")
    assert view["readings"][0]["tags"] == ["H", "H", "H"]


@pytest.mark.parametrize(
    ("name", "file", "content", "shown"),
    [
        ("trellis", "a.txt", "l’/D été/N\n", "été"),
        ("baum-welch", "a.txt", "été hiver été\n", "été"),
        ("translation", "a.txt", "l’été ||| the summer\n", "été"),
        ("vectors", "a.csv", "id;texte\na;un bel été\nb;un rude hiver\n", "été"),
        ("search", "a.csv", "id;texte\na;un bel été\nb;cet été\nc;un hiver\n", "été"),
        ("neighbours", "a.csv", "x;y;classe\n1,5;2;été\n4;3;hiver\n", "été"),
    ],
)
def test_a_file_saved_on_windows(opening_view, tmp_path, name, file, content, shown):
    (tmp_path / file).write_bytes(content.replace("\n", "\r\n").encode("cp1252"))
    view = opening_view(name, "--train", file)
    assert view.pop("said").count("windows-1252") == 1
    assert shown in str(view)


def test_an_unknown_word_does_not_open_another_model(opening_view, tmp_path):
    HMM.example("ice-cream").to_toml(tmp_path / "glaces.toml")
    view = opening_view("trellis", "--model", "glaces.toml", "--text", "3 9 1")
    assert (view["words"], sorted(view["tags"])) == (["3", "1"], ["C", "H"])
    assert "your model lacks them: “9”" in view["said"]


@pytest.mark.parametrize(
    ("content", "is_tagged"),
    [
        ("le/DET chat/NOM dort/VERBE\n", True),
        ("le\tDET\nchat\tNOM\ndort\tVERBE\n", True),
        ("le DET\nchat NOM\ndort VERBE\n", True),
        ("".join(f"{n}\t{w}\t_\tX\t_\t_\t_\t_\t_\t_\n" for n, w in enumerate(WORDS, 1)), True),
        ("le chat dort\nle chien mange\n", False),
        ("le chat dort\nle chien dort\nun chat dort\nun chien dort\n", False),
    ],
)
def test_baum_welch_learns_words_and_not_markup(opening_view, tmp_path, content, is_tagged):
    (tmp_path / "a.txt").write_text(content)
    view = opening_view("baum-welch", "--train", "a.txt")
    assert view["symbols"] == WORDS
    assert ("not its tags" in view["said"]) == is_tagged == bool(view["said"])


@pytest.mark.parametrize(
    ("name", "source"), [("baum-welch", "sequoia"), ("baum-welch", "verne"), ("vectors", "verne")]
)
def test_a_real_corpus_is_cut_to_fit(opening_view, real, name, source):
    real(source)
    assert "The demo takes the first" in opening_view(name, "--train", source)["said"]


AUTHORS = (
    "Texte;Mots par phrase;Lettres par mot;Auteur\n"
    "Le tour du monde en quatre-vingts jours;18,5;4,6;Verne\n"
    "Vingt mille lieues sous les mers;20;4,75;Verne\n"
    "Du côté de chez Swann;41,2;4,4;Proust\n"
    "Le temps retrouvé;39;4,5;Proust\n"
)
PUPILS = "Prénom;Taille;Poids;Groupe\nLéa;1,62;55;1\nNoé;1,8;81;2\nZoé;1,7;55;1\nÉli;1,75;77;2\n"


def assert_the_table_is_drawn(view, content):
    (_, x, y, _), *rows = (line.split(";") for line in content.splitlines())
    points = view["points"]
    assert [axis["name"] for axis in points["axes"]] == [x, y]
    assert [[e["name"], *e["at"], points["classes"][e["class"]]] for e in points["examples"]] == [
        [name, float(x.replace(",", ".")), float(y.replace(",", ".")), label]
        for name, x, y, label in rows
    ]
    assert f"the measures are “{x}”, “{y}”" in view["said"]


@pytest.mark.parametrize("content", [AUTHORS, PUPILS])
def test_a_tables_measures_are_found(opening_view, tmp_path, content):
    (tmp_path / "t.csv").write_text(content, encoding="utf-8")
    assert_the_table_is_drawn(opening_view("neighbours", "--train", "t.csv"), content)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_tables_saved_by_libreoffice(opening_view, tmp_path):
    def save(kind, folder, *arguments):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder]
        subprocess.run([*command, *arguments], cwd=tmp_path, check=True, capture_output=True)

    tables = {"auteurs": AUTHORS, "eleves": PUPILS}
    for name, content in tables.items():
        (tmp_path / f"{name}.csv").write_text(content, encoding="utf-8")
    # Semicolons, quotation marks, UTF-8 (76) or Windows-1252 (1), and French numbers (1036).
    save("ods", "saved", "--infilter=CSV:59,34,76,1,,1036", *(f"{name}.csv" for name in tables))
    for kind in ("xlsx", "csv:Text - txt - csv (StarCalc):59,34,1"):
        save(kind, "saved", *(f"saved/{name}.ods" for name in tables))
    for name, content in tables.items():
        for suffix in ("ods", "xlsx", "csv"):
            view = opening_view("neighbours", "--train", f"saved/{name}.{suffix}")
            assert_the_table_is_drawn(view, content)


def test_other_columns_are_named_and_can_be_chosen(opening_view, tmp_path):
    (tmp_path / "t.csv").write_text("a;b;c;sexe;sport\n1;5;7;f;ski\n4;2;3;h;judo\n6;3;9;f;golf\n")
    assert "Not used: “c”, “sport”" in opening_view("neighbours", "--train", "t.csv")["said"]
    view = opening_view("neighbours", "--train", "t.csv", "--measures", "c,a", "--label", "sport")
    assert view["points"]["examples"][0]["at"] == [7, 1]
    assert view["points"]["classes"] == ["golf", "judo", "ski"]


@pytest.mark.parametrize("flag", ["--model", "--grammar"])
def test_a_grammar_and_a_sentence(opening_view, tmp_path, flag):
    (tmp_path / "g.txt").write_bytes(
        "P -> 'il' V\r\nV -> 'gèle' [0,4] | 'rit' [0,6]".encode("cp1252")
    )
    view = opening_view("cky", flag, "g.txt", "--text", "Il gèle.")
    assert (view["tree"], view["readings"][0]["p"]) == (["P", "Il", ["V", "gèle"]], "0.4")
    assert "final “.”" in view["notes"]


def test_c45_files(opening_view, tmp_path):
    (tmp_path / "t.names").write_text("oui, non.\nx: continuous.\n")
    (tmp_path / "t.data").write_text("1, oui.\n2, non.\n")
    (tmp_path / "t.test").write_text("3, non.\n")
    view = opening_view("tree", "--train", "t.names")
    assert (view["predicted"], len(view["parts"]), view["sets"][0][1]) == ("non", 2, "Your data")


def test_queries_and_judgments(opening_view, tmp_path):
    (tmp_path / "d.tsv").write_text("id\ttexte\na\tun chat\nb\tun chien\n")
    (tmp_path / "q.tsv").write_text("id\ttexte\nq1\tchien\n")
    (tmp_path / "j.qrels").write_text("q1 0 b 1\n")
    view = opening_view(
        "search", "--train", "d.tsv", "--queries", "q.tsv", "--judgments", "j.qrels"
    )
    assert [(hit["id"], hit["judged"]) for hit in view["hits"]] == [("b", True)]


@pytest.mark.parametrize(
    ("name", "corpus", "field"),
    [
        ("vectors", "gazette", "words"),
        ("tree", "vehicles", "scores"),
        ("neighbours", "messages", "points"),
    ],
)
def test_a_corpus_of_the_catalogue(opening_view, name, corpus, field):
    assert opening_view(name, "--train", corpus)[field]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["treillis"], "Did you mean 'trellis'"),
        (["--train", "phrases"], "which demo"),
        (["cky", "--train", "phrases"], "--train is for"),
        (["search", "--label", "a"], "--label is for"),
        (["tree", "--text", "a"], "--text is for"),
        (["search", "--judgments", "j"], "needs both"),
        (["search", "--train", "absent"], "neither a file nor a corpus"),
        (["--port", "70000"], "port must be"),
    ],
)
def test_mistakes(run, arguments, message):
    outcome = run("demo", *arguments)
    assert outcome.code == 2
    assert message in outcome.err
