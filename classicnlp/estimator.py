"""What every trainable model shares: options, saving, and display in a notebook."""

import copy
import inspect
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Self, TypeVar, cast

import numpy as np

from classicnlp.errors import InputError, check_choice, listing, warn
from classicnlp.report import Explained, in_python, tr
from classicnlp.storage import Savable, State
from classicnlp.text import LANGUAGES, Analyzer

Model = TypeVar("Model")


def _is_learned(name: str) -> bool:
    return name.endswith("_") and not name.startswith("_")


def _is_model(value: Any) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)


def check_analyzer(analyzer: object) -> Analyzer:
    """Return `analyzer` if it is one."""
    if not isinstance(analyzer, Analyzer):
        raise InputError(
            tr(
                "analyzer must be a classicnlp.Analyzer, not {analyzer}.",
                analyzer=f"{analyzer!r:.60}",
            )
        )
    return analyzer


def clone(model: Model, **changes: Any) -> Model:
    """An untrained model with the same options but for `changes`. It may be scikit-learn's."""
    given: Any = model
    if isinstance(given, Analyzer):
        options = given.to_state()
        return type(model)(
            **options | {check_choice("option", k, options): changes[k] for k in changes}
        )
    options = given.get_params(deep=False)
    blank = type(given)(**{k: clone(v) if _is_model(v) else v for k, v in options.items()})
    return cast(Model, blank.set_params(**changes) if changes else blank)


class Estimator(Savable, Explained):
    """A model in scikit-learn's manner, without depending on it.

    The constructor only stores its keyword arguments under their own names. `fit` checks them,
    sets the attributes that end in `_`, and returns `self`. Both sets are what `save` writes.
    """

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """Change options; they take effect at the next `fit`.

        `analyzer__stop_words=True` changes an option of an option, in a copy of it.
        """
        draft, options = copy.copy(self), self.get_params()
        for name in sorted(params, key=lambda name: "__" in name):  # The whole before its parts.
            outer, _, inner = name.partition("__")
            check_choice("option", outer, options)
            value = params[name]
            if inner:
                part = getattr(draft, outer)
                part = draft._default(outer) if part is None else part
                if not (_is_model(part) or isinstance(part, Analyzer)):
                    raise InputError(
                        tr(
                            "{name} is {value}, which has no options of its own.",
                            name=outer,
                            value=repr(part),
                        )
                    )
                value = clone(part, **{inner: value})
            setattr(draft, outer, value)
        vars(self).update(vars(draft))
        return self

    def _default(self, name: str) -> Any:
        """What the option `name` stands for when it is None."""
        return Analyzer(getattr(self, "language", "fr")) if name == "analyzer" else None

    @contextmanager
    def _refitting(self) -> Iterator[Self]:
        """A blank model for `fit` to train. This one becomes it, unless there is an error."""
        model = type(self)(**self.get_params())
        yield model
        # scikit-learn lends a model this attribute for the time of a `fit`, and wants it back.
        lent = {name: value for name, value in vars(self).items() if name == "_parent_callback_ctx"}
        self.__dict__ = vars(model) | lent

    def _warn_unused(self, reason: str, *names: str) -> None:
        """Name those of these options that are not at their defaults, and say why they do nothing.

        Commands and demos set options of their own accord, and know which ones the user chose.
        """
        usual = inspect.signature(type(self)).parameters
        plain = {"analyzer": [repr(Analyzer(language)) for language in LANGUAGES]}
        given = [
            name
            for name in names
            if name in usual
            and not np.array_equal(value := getattr(self, name), usual[name].default)
            and repr(value) not in plain.get(name, ())
        ]
        if given and in_python():
            message = tr(
                "{names} {n:has|have} no effect here: {reason}.",
                names=listing(given),
                n=len(given),
                reason=reason,
            )
            warn(message)

    def __sklearn_is_fitted__(self) -> bool:
        return any(map(_is_learned, vars(self)))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags, TransformerTags

        classifies = hasattr(self, "predict")
        return Tags(
            estimator_type="classifier" if classifies else None,
            target_tags=TargetTags(required=classifies),
            classifier_tags=ClassifierTags() if classifies else None,
            transformer_tags=TransformerTags() if hasattr(self, "transform") else None,
            input_tags=InputTags(sparse=True, string=True),
        )

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise InputError(
                tr("This {kind} is not trained yet. Call fit first.", kind=type(self).__name__)
            )

    def to_state(self) -> State:
        self._check_fitted()
        learned = {name: value for name, value in vars(self).items() if _is_learned(name)}
        return {"options": self.get_params(), "learned": learned}

    @classmethod
    def from_state(cls, state: State) -> Self:
        model = cls(**state["options"])
        vars(model).update({k: v for k, v in state["learned"].items() if _is_learned(k)})
        return model

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(defaults[name].default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def _repr_html_(self) -> str | None:
        return super()._repr_html_() if self.__sklearn_is_fitted__() else None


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
