"""The model file."""

import io
import json
import os
import zipfile

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import sparse

import classicnlp as cn
from classicnlp import InputError, storage
from classicnlp.hmm import HMM

MODEL = HMM.example("ice-cream")


class Box(storage.Savable):
    def __init__(self, content):
        self.content = content

    def to_state(self):
        return {"content": self.content}


@pytest.fixture
def saved(tmp_path):
    MODEL.save(tmp_path / "m.cnlp")
    return tmp_path / "m.cnlp"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in (members | {name: change(members[name])}).items():
            archive.writestr(member, data)


def test_every_kind_of_value_comes_back(tmp_path):
    plain = {"array": (1, "é\ud800"), ("a", 2): {"x"}, 3: [None, -np.inf, frozenset([1])], "f": len}
    Box([plain, sparse.csr_array(np.eye(2)), np.array(["a"], object)]).save(tmp_path / "b")
    found, matrix, objects = storage.read_model(tmp_path / "b", lambda _: Box, {"len": len}).content
    assert found == plain
    assert matrix.toarray().tolist() == [[1, 0], [0, 1]]
    assert objects.tolist() == ["a"]
    with pytest.raises(InputError, match=r"functions=\[len\]"):
        storage.read_model(tmp_path / "b", lambda _: Box, {})
    with pytest.raises(InputError, match="define it with def"):
        Box(lambda: 0).save(tmp_path / "b")


def test_a_newer_file(saved):
    rewrite(saved, "classicnlp.json", lambda data: json.dumps(json.loads(data) | {"version": 99}))
    with pytest.raises(InputError, match="format 99, from a newer"):
        cn.load(saved)


def test_a_file_names_only_known_kinds(saved):
    rewrite(saved, "classicnlp.json", lambda data: data.replace(b'"HMM"', b'"os.system"'))
    with pytest.raises(InputError, match="which this version lacks"):
        cn.load(saved)


def test_pickled_arrays_are_refused(saved):
    pickled = io.BytesIO()
    np.save(pickled, np.array([0.5, 0.5], dtype=object))
    rewrite(saved, "0.npy", lambda _: pickled.getvalue())
    with pytest.raises(InputError, match="not a classicnlp model"):
        cn.load(saved)


def test_a_file_that_unpacks_too_large(saved, monkeypatch):
    monkeypatch.setattr(storage, "MAX_MODEL_BYTES", 100)
    with pytest.raises(InputError, match="over the limit"):
        cn.load(saved)


@given(st.integers(0, 1200), st.integers(0, 2000), st.binary(max_size=8))
def test_damage_gives_the_model_or_an_input_error(tmp_path_factory, start, length, noise):
    path = tmp_path_factory.getbasetemp() / "damaged.cnlp"
    MODEL.save(path)
    data = path.read_bytes()
    path.write_bytes(data[:start] + noise + data[start + length :])
    try:
        assert cn.load(path).to_tables() == MODEL.to_tables()
    except InputError as error:
        assert "damaged.cnlp" in str(error)


def test_an_interrupted_save_leaves_the_old_file_whole(saved, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        HMM.example("brise").save(saved)
    assert cn.load(saved).states == ("C", "H")
    assert list(saved.parent.iterdir()) == [saved]


def test_paths_that_cannot_work(tmp_path):
    with pytest.raises(InputError, match="folder does not exist"):
        MODEL.save(tmp_path / "absent" / "m")
    with pytest.raises(InputError, match="Cannot write"):
        MODEL.save(tmp_path)
    with pytest.raises(InputError, match="Cannot read"):
        cn.load(tmp_path / "absent")
