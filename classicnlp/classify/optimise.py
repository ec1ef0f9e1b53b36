"""Minimising a smooth convex loss with SciPy's L-BFGS."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from scipy import optimize, sparse

Loss: TypeAlias = Callable[[np.ndarray], tuple[float, np.ndarray]]


class Minimum(NamedTuple):
    """Where the descent stopped, the loss after each step, and whether it had settled."""

    x: np.ndarray
    losses: list[float]
    converged: bool


def minimise(
    loss: Loss,
    start: np.ndarray,
    iterations: int,
    tolerance: float,
) -> Minimum:
    """Descend from `start` until no component of the gradient exceeds `tolerance`.

    `loss` returns its value and its gradient, which has the shape of `start`.
    """
    losses: list[float] = []

    def flat(x: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = loss(x.reshape(start.shape))
        return value, gradient.ravel()

    def record(intermediate_result: Any) -> None:
        losses.append(float(intermediate_result.fun))

    options: Any = {"maxiter": iterations, "gtol": tolerance, "ftol": 1e-14, "maxls": 50}
    found = optimize.minimize(
        flat, start.ravel(), jac=True, method="L-BFGS-B", callback=record, options=options
    )
    return Minimum(found.x.reshape(start.shape), losses, found.status != 1)


class Coordinates:
    """The unknowns (W, b) as one array θ, in which the descent goes well.

    Grams beside kilograms, or years near 2000, make a long narrow valley. θ therefore weighs
    centred measures of similar sizes. That changes the path, and not the minimum.
    """

    def __init__(self, X: Any) -> None:
        self.width = X.shape[1]
        self.centre, self.size = np.zeros(self.width), np.ones(self.width)
        if not sparse.issparse(X):
            self.centre, self.size = X.mean(axis=0), np.maximum(X.std(axis=0), 1)

    def zeros(self, *rows: int) -> np.ndarray:
        return np.zeros((*rows, self.width + 1))

    def weights(self, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        W = theta[..., :-1] / self.size
        return W, theta[..., -1] - W @ self.centre

    def loss(self, of_weights: Callable[..., tuple[float, Any, Any]]) -> Loss:
        """A loss of θ, from one that takes W and b and returns a gradient for each."""

        def of_theta(theta: np.ndarray) -> tuple[float, np.ndarray]:
            value, dW, db = of_weights(*self.weights(theta))
            db = np.asarray(db)[..., None]
            return value, np.concatenate([(dW - db * self.centre) / self.size, db], axis=-1)

        return of_theta
