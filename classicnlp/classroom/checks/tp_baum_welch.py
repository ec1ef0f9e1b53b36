"""Checks for the lab that builds Baum-Welch. Symbols and states are numbers; no state stops."""

from random import Random
from typing import Any

import numpy as np

from classicnlp.classroom.checks._exercise import Case, Exercise
from classicnlp.classroom.checks._lab import step
from classicnlp.report import tr


def _forward(seen: list[int], pi: Any, A: Any, B: Any, fault: str = "") -> Any:
    A, B = np.transpose(A) if fault == "reversed" else np.array(A), np.array(B)
    alpha = [np.array(pi) * (1 if fault == "first" else B[:, seen[0]])]
    for symbol in seen[1:]:
        arrivals = alpha[-1][:, None] * A
        alpha.append((arrivals.max(0) if fault == "max" else arrivals.sum(0)) * B[:, symbol])
    return np.array(alpha).tolist()


def _backward(seen: list[int], A: Any, B: Any, fault: str = "") -> Any:
    A, B = np.transpose(A) if fault == "reversed" else np.array(A), np.array(B)
    beta = [np.ones(len(A))]
    for t in reversed(range(len(seen) - 1)):
        b = B[:, seen[t + (fault != "symbol")]]
        beta.append(b * (A @ beta[-1]) if fault == "state" else A @ (b * beta[-1]))
    return np.array(beta if fault == "order" else beta[::-1]).tolist()


def _gamma(alpha: Any, beta: Any, fault: str = "") -> Any:
    both = np.array(alpha) * (1 if fault == "alpha" else np.array(beta))
    totals = both.sum(axis=0 if fault == "time" else 1, keepdims=True)
    return (both / (1 if fault == "joint" else totals)).tolist()


def _xi(seen: list[int], alpha: Any, beta: Any, A: Any, B: Any, fault: str = "") -> Any:
    A, B = np.transpose(A) if fault == "reversed" else np.array(A), np.array(B)
    xi = []
    for t in range(len(seen) - 1):
        b = 1 if fault == "emission" else B[:, seen[t + (fault != "symbol")]]
        xi.append(np.c_[alpha[t]] * A * b * beta[t + 1])
    return (np.array(xi) / (1 if fault == "joint" else sum(alpha[-1]))).tolist()


def _reestimate(sequences: Any, gammas: Any, xis: Any, V: int, fault: str = "") -> Any:
    if fault == "last":
        sequences, gammas, xis = sequences[-1:], gammas[-1:], xis[-1:]
    gamma, xi = np.concatenate(gammas), np.concatenate(xis).sum(0)
    emitted, visits = gamma.T @ np.eye(V)[np.concatenate(sequences)], np.c_[gamma.sum(0)]
    pi = np.sum([g[0] for g in gammas], axis=0) / (1 if fault == "pi" else len(gammas))
    A = xi / (visits if fault == "leaving" else np.c_[xi.sum(1)])
    B = emitted / (len(gamma) if fault == "length" else visits)
    return pi.tolist(), A.tolist(), B.tolist()


def _train(sequences: Any, pi: Any, A: Any, B: Any, n: int, fault: str = "") -> Any:
    def likelihood(*model: Any) -> float:
        each = [sum(_forward(seen, *model)[-1]) for seen in sequences]
        return float(np.log(sum(each)) if fault == "sum" else np.log(each).sum())

    model, history = (pi, A, B), []
    for _ in range(n):
        pi, A, B = (pi, A, B) if fault == "stale" else model
        gammas, xis = _expected(sequences, pi, A, B)
        model = _reestimate(sequences, gammas, xis, len(B[0]))
        history.append(likelihood(*(model if fault == "after" else (pi, A, B))))
    return *model, history


def _expected(sequences: Any, pi: Any, A: Any, B: Any) -> Any:
    passes = [(seen, _forward(seen, pi, A, B), _backward(seen, A, B)) for seen in sequences]
    return [_gamma(a, b) for _, a, b in passes], [_xi(*found, A, B) for found in passes]


def _corpus(random: Random) -> Case:
    """Sequences, and a model whose probabilities are tenths."""

    def row(size: int) -> list[float]:
        cuts = [0, *sorted(random.sample(range(1, 10), size - 1)), 10]
        return [n / 10 for n in np.diff(cuts).tolist()]

    K, V = random.randint(2, 3), random.randint(2, 4)
    lengths = [random.randint(2, 4) for _ in range(random.randint(1, 3))]
    sequences = [random.choices(range(V), k=length) for length in lengths]
    # With one symbol only, EM reaches ln P = 0, where rounding noise is all that is compared.
    sequences[0][:2] = random.sample(range(V), 2)
    return sequences, row(K), [row(K) for _ in range(K)], [row(V) for _ in range(K)]


def _one(random: Random, names: str) -> Case:
    """The named arguments, for one sequence."""
    (seen, *_), pi, A, B = _corpus(random)
    known = {"seen": seen, "pi": pi, "A": A, "B": B}
    known |= {"alpha": _forward(seen, pi, A, B), "beta": _backward(seen, A, B)}
    return tuple(known[name] for name in names.split())


def _expectations(random: Random) -> Case:
    sequences, pi, A, B = _corpus(random)
    return sequences, *_expected(sequences, pi, A, B), len(B[0])


def exercises() -> dict[str, Exercise]:
    reversed_ = tr("The transition is reversed: from i to j is A[i][j].")
    symbol = tr("The symbol to emit is the next one, at t + 1.")
    joint = tr("Divide by the probability of the whole sequence.")
    return {
        "avant": step(
            _forward,
            lambda random: _one(random, "seen pi A B"),
            {
                "reversed": reversed_,
                "first": tr("The first column lacks the emission of the first symbol."),
                "max": tr("You keep the best path, as Viterbi does; forward adds them all up."),
            },
        ),
        "arriere": step(
            _backward,
            lambda random: _one(random, "seen A B"),
            {
                "reversed": reversed_,
                "symbol": symbol,
                "state": tr("It is the next state, j, that emits: B[j], not B[i]."),
                "order": tr("Your columns run from the end to the start: reverse the list."),
            },
        ),
        "gamma": step(
            _gamma,
            lambda random: _one(random, "alpha beta"),
            {
                "joint": joint,
                "alpha": tr("α knows only the past: multiply it by β."),
                "time": tr(
                    "At each position, the γ of the states sum to 1; you divide by a sum over time."
                ),
            },
        ),
        "xi": step(
            _xi,
            lambda random: _one(random, "seen alpha beta A B"),
            {
                "joint": joint,
                "symbol": symbol,
                "reversed": reversed_,
                "emission": tr("The emission at t + 1 is missing: neither α nor β holds it."),
            },
        ),
        "reestimer": step(
            _reestimate,
            _expectations,
            {
                "last": tr("Only the last sequence counts: add up the counts of all of them."),
                "pi": tr("π does not sum to 1: divide it by the number of sequences."),
                "leaving": tr(
                    "No transition leaves the last position: divide each row of A by its own sum."
                ),
                "length": tr(
                    "Divide each row of B by its own sum, not by the number of symbols read."
                ),
            },
        ),
        "apprendre": step(
            _train,
            lambda random: (*_corpus(random), random.randint(1, 3)),
            {
                "stale": tr("Every iteration starts from the first model: go on from the new one."),
                "after": tr("Note the log-likelihood before re-estimating, not after."),
                "sum": tr("The sequences' probabilities multiply: add up their logarithms."),
            },
        ),
    }
