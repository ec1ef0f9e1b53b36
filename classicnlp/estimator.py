"""What every trainable model shares: options, saving, and display in a notebook."""

import inspect
from typing import Any, Self

from classicnlp.errors import InputError, check_choice
from classicnlp.report import Explained
from classicnlp.storage import Savable, State


def _is_learned(name: str) -> bool:
    return name.endswith("_") and not name.startswith("_")


class Estimator(Savable, Explained):
    """A model in scikit-learn's manner, without depending on it.

    The constructor only stores its keyword arguments under their own names. `fit` checks them,
    sets the attributes that end in `_`, and returns `self`. Both sets are what `save` writes.
    """

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """Change options; they take effect at the next `fit`."""
        for name, value in params.items():
            setattr(self, check_choice("option", name, self.get_params()), value)
        return self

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
            raise InputError(f"This {type(self).__name__} is not trained yet. Call fit first.")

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
