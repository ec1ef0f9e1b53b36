"""Whatever a page sends gets a view or a plain message, and the server's guards hold."""

import json
import socket

import pytest
from hypothesis import given, settings, strategies as st

from classicnlp import InputError
from classicnlp.classroom.demos import serve
from classicnlp.classroom.demos.catalogue import DEMOS
from classicnlp.classroom.demos.server import create_app, make_server
from classicnlp.hmm import HMM

WORDS = st.sampled_from("la,le,brise,chat,1,2,0.5,|||,.,l’,NOM,<b>,\ud83d,\n,\0".split(","))  # noqa: SIM905
TYPED = st.lists(WORDS | st.text(max_size=3), max_size=8).map(" ".join)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 45) | st.integers() | st.floats() | TYPED,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TYPED, inner, max_size=2),
    max_leaves=5,
)


@pytest.fixture
def client(bundled):
    return create_app(map(bundled, DEMOS)).test_client()


@pytest.mark.parametrize("name", DEMOS)
@settings(max_examples=30)
@given(data=st.data())
def test_any_state_gets_a_view_or_a_message(bundled, name, data):
    shown = bundled(name)
    state = data.draw(st.sampled_from([{}, *(s.changes for s in shown._suggestions())]))
    field = data.draw(st.sampled_from(list(shown._opening)))
    value = data.draw(TYPED | ANYTHING)
    reply = shown._answer({"locale": "fr", "state": state | {field: value}})
    assert ("view" in reply) != ("error" in reply)
    json.dumps(reply, allow_nan=False, ensure_ascii=False).encode()


@pytest.mark.parametrize(
    ("name", "state", "message"),
    [
        ("trellis", {"sentence": " "}, "La phrase est vide"),
        ("trellis", {"sentence": "la " * 41}, "41 mots"),
        ("trellis", {"sentence": "a" * 2001}, "caractères"),
        ("trellis", {"sentence": "du"}, "Tous les chemins"),
        ("trellis", {"edits": {"NOM emits brise": "1,2"}}, "entre 0 et 1"),
        ("trellis", {"edits": {"DÉT to NOM": "0,8", "DÉT to ADJ": "0,3"}}, "dépasse 1"),
        ("baum-welch", {"text": "1 2\n\n1 4"}, "Ligne 3"),
        ("baum-welch", {"text": "1 " * 201}, "200 mots"),
        ("translation", {"pairs": "a ||| b\na ||| b ||| c"}, "ligne 2"),
        ("translation", {"pairs": "a |||"}, "ligne 1"),
        ("vectors", {"text": "le, la"}, "mots vides"),
        ("vectors", {"text": "chat", "weighted": True}, "pèsent 0"),
        ("cky", {"sentence": "la " * 16}, "16 mots"),
        ("cky", {"grammar": "P -> 'a'\nP GN"}, "igne 2"),
        ("cky", {"edits": {"P → GN GV": "deux"}}, "entre 0 et 1"),
        ("search", {"query": ""}, "requête est vide"),
        ("neighbours", {"tab": "drawing", "strokes": [[[0, 0]] * 1501]}, "trop long"),
    ],
)
def test_what_a_user_can_type_wrong_is_explained_in_french(client, name, state, message):
    reply = client.post(f"/api/{name}", json={"locale": "fr", "state": state}).json
    assert message in reply["error"]


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:8000", 200), ("127.0.0.1:8000", 200), ("localhost.example", 400)],
)
def test_the_host_header_is_checked(client, host, status):
    for path in ("/", "/api/trellis", "/static/dom.js"):
        assert client.get(path, headers={"Host": host}).status_code == status


def test_a_large_request_is_refused_in_the_pages_locale(client):
    response = client.post("/api/vectors?locale=fr", json={"state": {"text": "a" * 1_000_000}})
    assert response.status_code == 413
    assert "trop de texte" in response.json["error"]


@pytest.mark.parametrize("body", ["", "{", "[]", "[" * 100_000, '{"locale": "de"}', '{"state": 1}'])
def test_a_malformed_request_gets_a_message(client, body):
    response = client.post("/api/trellis", data=body, content_type="application/json")
    assert response.status_code < 500
    assert response.json["error"]


def test_a_form_cannot_post(client):
    assert client.post("/api/trellis", data="{}", content_type="text/plain").status_code == 415


def test_no_request_names_a_file(client, tmp_path):
    for path in ("/static/../server.py", "/static/..%2Fserver.py", "/static/x.js", "/server"):
        assert client.get(path).status_code == 404
    HMM.example().to_toml(tmp_path / "mine.toml")
    for name, field in (("trellis", "model"), ("trellis", "train"), ("tree", "data")):
        state = {field: str(tmp_path / "mine.toml")}
        assert "Unknown" in client.post(f"/api/{name}", json={"state": state}).json["error"]


def test_pages_may_load_nothing_from_outside(client):
    assert "default-src 'self'" in client.get("/trellis").headers["Content-Security-Policy"]


def test_the_server_listens_on_loopback_and_names_a_busy_port():
    with make_server() as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(InputError, match="port"):
        make_server(port=busy.getsockname()[1])


def test_serve_takes_demos_not_names():
    with pytest.raises(InputError, match="serve takes demos"):
        serve("trellis")
