"""`classicnlp demo`: the instructor's files reach the page."""

import queue
import webbrowser

import pytest
from werkzeug.serving import BaseWSGIServer

from classicnlp.hmm import HMM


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
        assert (outcome.code, outcome.err) == (0, "")
        return replies[-1].get(f"/api/{name}").json["view"]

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
    assert shown in str(opening_view(name, "--train", file))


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
