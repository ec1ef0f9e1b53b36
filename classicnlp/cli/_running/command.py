"""What every command does around its own work, so that a slip costs neither a file nor a wait."""

import sys
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

from typer.core import TyperCommand

from classicnlp.cli._running.overwriting import OUTPUTS, check_outputs, files_of
from classicnlp.cli._running.usage import UsageError, usage_error
from classicnlp.cli._shared.given import on_the_line, only_with
from classicnlp.cli._shared.output import printing_to
from classicnlp.errors import InputError, listing, warn
from classicnlp.report import tr
from classicnlp.wording import using_options


class Command(TyperCommand):
    """A command whose module names, in `TRAINING`, the parameters that `--model` would ignore."""

    allow_extra_args = True  # To refuse them in the locale.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            _, _, typed = self.make_parser(ctx).parse_args(list(args))
            extra = super().parse_args(ctx, args)
        except UsageError as error:
            raise usage_error(error, self.callback) from error
        if extra:
            raise InputError(
                tr(
                    "Got unexpected extra argument(s) ({words}). Put a sentence between quotes.",
                    words=" ".join(extra),
                )
            )
        for parameter, times in Counter(typed).items():
            if times > 1 and not parameter.multiple:
                flag = "/".join([parameter.opts[0], *parameter.secondary_opts])
                warn(tr("{flag} is given {n} times. Only the last one counts.", flag=flag, n=times))
        return extra

    def invoke(self, ctx: Any) -> Any:
        options = [p for p in self.params if p.opts[0].startswith("-") and p.name in ctx.params]
        given = [p for p in options if ctx.get_parameter_source(p.name).name != "DEFAULT"]
        inputs, outputs = self._files(ctx.params)
        self._check_training_options(given, ctx.params)
        check_outputs(outputs, inputs)
        with (
            using_options({p.name or "": p.opts[0] for p in options}),
            on_the_line({p.name or "": _as_typed(p, ctx.params[p.name]) for p in given}),
            printing_to(ctx.params.get("printed")),
        ):
            if ctx.params.get("encoding"):
                only_with(tr("a text file of your own"), any(map(_is_text, inputs)), "encoding")
            return super().invoke(ctx)

    def _files(self, values: dict[str, Any]) -> tuple[list[str], dict[str, str]]:
        """What may be read, and what is written by each flag."""
        inputs: list[str] = []
        outputs: dict[str, str] = {}
        for parameter in self.params:
            value, flag = values.get(parameter.name or ""), parameter.opts[0]
            several = value if isinstance(value, list | tuple) else [value]
            texts = [str(one) for one in several if isinstance(one, str | Path)]
            is_option, metavar = flag.startswith("-"), parameter.metavar or ""
            if "" in texts:
                what = tr("The value of {flag}", flag=flag) if is_option else tr("An argument")
                raise InputError(tr("{what} is empty. Fill it in, or leave it out.", what=what))
            # `evaluate search` reads its runs, which it takes several of.
            if flag in OUTPUTS and metavar == "FILE" and not parameter.multiple:
                outputs |= dict.fromkeys([flag] if texts else [], "".join(texts))
            elif not is_option or "FILE" in metavar or metavar == "STEM":
                inputs += texts
        return inputs, outputs

    def _check_training_options(self, given: list[Any], values: dict[str, Any]) -> None:
        names = getattr(sys.modules[self.callback.__module__], "TRAINING", ())
        flags = ["/".join([p.opts[0], *p.secondary_opts]) for p in given if p.name in names]
        if flags and values["model"]:
            raise InputError(
                tr("A saved model is trained already. Leave out {flags}.", flags=listing(flags))
            )


def _as_typed(parameter: Any, value: Any) -> str:
    flags = parameter.secondary_opts if value is False else parameter.opts
    return str((flags or parameter.opts)[0])


def _is_text(source: str) -> bool:
    """Saved models, workbooks and Word files are zip archives, with no encoding to choose."""
    return source == "-" or any(not zipfile.is_zipfile(path) for path in files_of(source))
