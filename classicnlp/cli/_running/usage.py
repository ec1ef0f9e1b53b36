"""The parser's complaints, on one line and in the locale. Typer has them in English only."""

from typing import Any, get_args

import typer

from classicnlp.errors import InputError, listing
from classicnlp.report import tr

# Typer does not export it, and takes it from Click or from its own copy, by version.
UsageError: Any = typer.BadParameter.__base__


def usage_error(error: Any, command: Any) -> InputError:
    """`command` is the function whose parameters were being read."""
    match type(error).__name__:
        case "NoSuchOption":
            message = tr(
                "No such option: {flag}[[ (Possible options: {near})]]",
                flag=error.option_name,
                near=listing(sorted(error.possibilities or ())) or None,
            )
        case "MissingParameter":
            message = tr("Missing argument {name}.", name=_name(error.param))
        case "BadOptionUsage" if "does not take" in error.message:
            message = tr("Option '{flag}' does not take a value.", flag=error.option_name)
        case "BadOptionUsage":
            message = tr("Option '{flag}' requires an argument.", flag=error.option_name)
        case _:
            why = _expected(command.__annotations__[error.param.name])
            message = tr("Invalid value for {name}: {why}.", name=_name(error.param), why=why)
    return InputError(message)


def _name(parameter: Any) -> str:
    flags = [f"'{flag}'" for flag in parameter.opts if flag.startswith("-")]
    return " / ".join(flags) or f"'{parameter.metavar or parameter.name.upper()}'"


def _expected(annotation: Any) -> str:
    kind, declared = get_args(annotation)
    kinds = {kind, *get_args(kind)}
    if not kinds & {int, float}:
        return tr("it cannot be read")
    wanted = tr("a whole number") if int in kinds else tr("a number (such as 0.5)")
    if declared.min is not None:
        wanted = tr("{kind} of at least {low}", kind=wanted, low=declared.min)
    return tr("give {what}", what=wanted)
