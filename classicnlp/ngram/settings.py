"""Models that go on working with the options of their last `fit`, and say so."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

import numpy as np

from classicnlp.errors import listing, warn
from classicnlp.estimator import Estimator
from classicnlp.report import tr


class SettledEstimator(Estimator):
    """`settings_` holds the options as `fit` took them, so that a later change cannot half act."""

    _ACT_AT_ONCE: ClassVar[tuple[str, ...]] = ()  # Read at each use, and not from `settings_`.
    settings_: dict[str, Any]
    _replaced: Mapping[str, Any] = {}

    def set_params(self, **params: Any) -> Self:
        """Change options. Until the next `fit`, using the model warns of those that need one."""
        before = self.get_params()
        super().set_params(**params)
        if self.__sklearn_is_fitted__():
            waiting = {name: before[name] for name in params if name not in self._ACT_AT_ONCE}
            self._replaced = {
                name: old
                for name, old in {**waiting, **self._replaced}.items()
                if repr(old) != repr(getattr(self, name))
            }
        return self

    def _check_fitted(self) -> None:
        super()._check_fitted()
        if self._replaced:
            names = listing(self._replaced)
            warn(
                tr(
                    "Changed since training, so without effect until the next fit: {names}.",
                    names=names,
                )
            )

    def _warn_unused(self, names: Iterable[str], cause: str) -> None:
        """Warn of the options among `names` that were set, though `cause` makes them useless."""
        usual = inspect.signature(type(self)).parameters
        if given := [n for n in names if not np.array_equal(getattr(self, n), usual[n].default)]:
            warn(tr("Without effect with {cause}: {names}.", cause=cause, names=listing(given)))
