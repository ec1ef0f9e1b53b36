"""What only a real process shows: imports, consoles, pipes and Ctrl-C."""

import os
import subprocess
import sys

from classicnlp.hmm import HMM

COMMAND = [sys.executable, "-m", "classicnlp"]


def test_viterbi_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "viterbi"],
        capture_output=True,
        check=True,
    )
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "numpy" in loaded
    assert not loaded & {"scipy", "matplotlib", "nltk", "bs4", "pooch", "tqdm", "networkx"}


def test_a_console_that_is_not_utf8():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "viterbi"], capture_output=True, env=environment, check=True)
    assert "10⁻¹⁰" in done.stdout.decode()


def test_a_closed_pipe():
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*COMMAND, "tokenize", "-"], stdin=pipe, stdout=pipe, stderr=pipe
    ) as process:
        process.stdout.close()
        process.stdin.write(b"Il dort. " * 5000)
        process.stdin.close()
        assert process.stderr.read() == b""


def test_a_binary_file_gives_one_line(tmp_path):
    (tmp_path / "a.bin").write_bytes(bytes(range(256)))
    done = subprocess.run([*COMMAND, "tokenize", tmp_path / "a.bin"], capture_output=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_ctrl_c(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(HMM, "viterbi", interrupt)
    outcome = run("viterbi")
    assert outcome.code == 130
    assert "Traceback" not in outcome.err
