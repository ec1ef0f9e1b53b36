"""The catalogue, and `fetch` against a loopback server."""

import hashlib
import io
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from classicnlp import InputError, corpus
from classicnlp.corpus import catalogue, download

TEXT = b"le/DET chat/NOUN\n"


def sha(data):
    return hashlib.sha256(data).hexdigest()


def archives():
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("a.txt", TEXT)
    with tarfile.open(fileobj=tarred, mode="w:gz") as archive:
        member = tarfile.TarInfo("./a.txt")
        member.size = len(TEXT)
        archive.addfile(member, io.BytesIO(TEXT))
    return {"/a.zip": zipped.getvalue(), "/a.tar.gz": tarred.getvalue()}


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves the only corpus of a mock catalogue. `server.fault` spoils the transfer."""
    files = archives() | {"/a.txt": TEXT}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            httpd.requests += 1
            body = files[self.path].upper() if httpd.fault == "changed" else files[self.path]
            status, headers = httpd.answers.pop(0) if httpd.answers else (200, {})
            self.send_response(404 if httpd.fault == "gone" else status)
            for header in headers.items():
                self.send_header(*header)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:5] if httpd.fault == "cut" else body)

        def log_message(self, *_):
            pass

    httpd = HTTPServer(("127.0.0.1", 0), Handler)
    httpd.fault, httpd.requests, httpd.answers, httpd.waits = None, 0, [], []
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=httpd.waits.append))
    pins = {}
    for number, (path, body) in enumerate(files.items()):
        pin = {
            "url": f"http://127.0.0.1:{httpd.server_port}{path}",
            "sha256": sha(TEXT),
            "bytes": 17,
        }
        packed = {"archive_member": "a.txt", "archive_sha256": sha(body)}
        pins[f"{number}.txt"] = pin if body == TEXT else pin | packed
    splits = {"train": ["*.txt"]}
    entry = corpus.Entry("mock", "", "tagged", "fr", "", "", "load_tagged", splits, pins)
    monkeypatch.setattr(catalogue, "entries", lambda: {"mock": entry})
    monkeypatch.setenv("CLASSICNLP_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
    yield httpd
    httpd.shutdown()
    httpd.server_close()


def test_fetch_then_load(server, tmp_path):
    with pytest.raises(InputError, match="classicnlp corpus fetch mock"):
        corpus.load("mock")
    assert server.requests == 0
    assert corpus.fetch("mock") == tmp_path / "mock"
    assert corpus.load("mock") == [[("le", "DET"), ("chat", "NOUN")]] * 3
    (tmp_path / "mock" / "2.txt").write_text("damaged")
    corpus.fetch("mock")
    assert server.requests == 4
    assert (tmp_path / "mock" / "2.txt").read_bytes() == TEXT


@pytest.mark.parametrize(
    ("fault", "message"),
    [("cut", "etch again"), ("changed", "checksum"), ("gone", "Could not download")],
)
def test_a_bad_transfer_keeps_nothing(server, run, tmp_path, fault, message):
    server.fault = fault
    outcome = run("corpus", "fetch", "mock")
    assert outcome.code == 2
    assert message in outcome.err
    assert list((tmp_path / "mock").iterdir()) == []
    server.fault = None
    assert run("corpus", "fetch", "mock").code == 0


def test_a_busy_server_is_asked_again(server):
    server.answers = [(429, {"Retry-After": "7"}), (503, {}), (403, {"X-RateLimit-Remaining": "0"})]
    corpus.fetch("mock")
    assert len(corpus.load("mock")) == 3
    assert all(s <= wait <= 1.5 * s for s, wait in zip((7, 2, 4), server.waits, strict=True))


@pytest.mark.parametrize(
    ("answer", "requests", "message"),
    [
        ((429, {}), 6, "too many requests.*CLASSICNLP_DATA"),
        ((429, {"Retry-After": "3600"}), 1, "too many requests"),
        ((404, {}), 1, "not found"),
        ((403, {}), 1, "HTTP 403"),
    ],
)
def test_a_refusal_names_its_cause(server, tmp_path, answer, requests, message):
    server.answers = [(200, {})] + [answer] * 9
    with pytest.raises(InputError, match=message):
        corpus.fetch("mock")
    assert server.requests == 1 + requests
    assert [path.name for path in (tmp_path / "mock").iterdir()] == ["0.txt"]


def test_the_catalogue_reads_its_own_files_in_silence(server, tmp_path, remarks):
    folder = corpus.fetch("mock")
    (folder / "0.txt").write_bytes("été NOUN été".encode("cp1252"))
    assert corpus.load("mock")[0] == [("été", "NOUN")]
    assert remarks() == []
    corpus.read_tagged(folder / "0.txt")
    assert len(remarks()) == 2


@pytest.mark.parametrize("name", corpus.entries())
def test_every_entry_is_credited_and_loads(name):
    entry = corpus.info(name)
    assert entry.credit
    assert entry.licence
    assert all(entry.file_names(split) for split in entry.splits)
    assert all(len(pin["sha256"]) == 64 for pin in entry.files.values())
    if entry.is_bundled:
        assert all(corpus.load(name, split) for split in entry.splits)


@pytest.mark.parametrize("name", [n for n, entry in corpus.entries().items() if entry.files])
def test_pins_match_the_real_files(name, data_folder):
    pins = corpus.info(name).files
    found = {file: sha((data_folder(name) / file).read_bytes()) for file in pins}
    assert found == {file: pin["sha256"] for file, pin in pins.items()}


def test_unknown_names():
    with pytest.raises(InputError, match="Did you mean 'sequoia'"):
        corpus.load("sequioa")
    with pytest.raises(InputError, match="Unknown phrases split"):
        corpus.load("phrases", "validation")
