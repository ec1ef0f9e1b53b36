"""The sparse SVD against the dense one, on the matrices that defeat simpler solvers."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse

from classicnlp import ModelWarning
from classicnlp.vectors import LSA, lanczos, svd


def unrelated(lengths):
    """Documents by terms: no two share a word."""
    ends = np.append(0, np.cumsum(lengths))
    return sparse.csr_array((np.ones(ends[-1]), np.arange(ends[-1]), ends))


def matrices():
    base = sparse.random_array((500, 700), density=0.02, rng=0).tocsr()
    block = sparse.random_array((20, 25), density=0.3, rng=1)
    varied = unrelated(np.random.default_rng(0).integers(1, 9, 300))
    yield pytest.param(base, 20, id="random")
    yield pytest.param(base.T, 200, id="most of the axes")
    yield pytest.param(base[np.arange(600) % 7], 20, id="seven documents, repeated")
    yield pytest.param(sparse.csr_array(np.ones((600, 500))), 3, id="one document, repeated")
    yield pytest.param(sparse.block_diag([block] * 25), 30, id="repeated values")
    yield pytest.param(sparse.eye_array(600), 5, id="identity")
    yield pytest.param(sparse.block_diag([base, 9 * sparse.eye_array(6)]), 8, id="isolated words")
    yield pytest.param(sparse.block_diag([base, 9 * sparse.eye_array(12)]), 16, id="twelve of them")
    yield pytest.param(varied, 50, id="no word shared")
    yield pytest.param(sparse.vstack([varied, 0 * varied]), 50, id="and empty documents")
    yield pytest.param(sparse.hstack([varied, np.ones((300, 1))]), 50, id="one word shared")
    yield pytest.param(sparse.block_diag([base, [[1e6]]]), 5, id="one huge count")


@pytest.mark.filterwarnings("ignore:The matrix has rank", "ignore:Axes")
@pytest.mark.parametrize(("matrix", "k"), list(matrices()))
def test_sparse_solvers_equal_the_dense_svd(matrix, k, capfd, monkeypatch):
    exact = np.linalg.svd(matrix.toarray(), compute_uv=False)[:k]
    for side in (lanczos._DENSE_SIDE, 0):  # 0 takes the way of a large matrix.
        monkeypatch.setattr(lanczos, "_DENSE_SIDE", side)
        model = LSA(k).fit(matrix)
        assert model.singular_values_ == pytest.approx(exact[exact > 1e-8], rel=1e-6)
        assert np.allclose(model.U_.T @ model.U_, np.eye(model.U_.shape[1]), atol=1e-5)
        assert np.allclose(model.transform(matrix), model.document_vectors_)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("lengths", [[20] * 2000, 10 + np.arange(2000) % 20])
def test_unrelated_documents_take_little_more_memory_than_their_axes(lengths):
    A = unrelated(lengths).T
    tracemalloc.start()
    with pytest.warns(ModelWarning, match="Axes 50 and 51 are equally strong"):
        U, s, _ = svd.truncated_svd(A, 50)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert s == pytest.approx(np.sqrt(max(lengths)))
    assert peak < 3 * U.nbytes
