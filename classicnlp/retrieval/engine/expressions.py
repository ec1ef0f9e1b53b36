"""Reading a Boolean query. NOT binds tightest, then AND, which may be left out, then OR."""

import re
from typing import NamedTuple, TypeAlias

from classicnlp.errors import InputError, check_limit, warn
from classicnlp.report import in_python, option, quoted, tr

AND, OR, NOT = "AND", "OR", "NOT"
OPERATORS = {"AND": AND, "ET": AND, "OR": OR, "OU": OR, "NOT": NOT, "NON": NOT, "SAUF": NOT}
MAX_PIECES = 200

_PHRASE = r'["“«][^"“”«»]*["”»]'
_PIECE = re.compile(rf'{_PHRASE}|["“”«»()]|[^\s"“”«»()]+')
_OTHER_SYNTAX = re.compile(r"^[-+!]|[*|&~]|\w\?\w")


class Operation(NamedTuple):
    operator: str
    operands: list["Expression"]


Expression: TypeAlias = str | Operation  # A string is a word or a phrase.


def parse(query: str) -> Expression:
    """The tree of a query.

    >>> written(parse('thé OU café SAUF "au lait"'))
    'thé OR (café AND NOT “au lait”)'
    """
    pieces = _pieces(query)[::-1]

    def take(piece: str) -> bool:
        return pieces[-1:] == [piece] and bool(pieces.pop())

    def either() -> Expression:
        operands = [both()]
        while take(OR):
            operands.append(both())
        return Operation(OR, operands) if len(operands) > 1 else operands[0]

    def both() -> Expression:
        operands = [one()]
        while take(AND) or (pieces and pieces[-1] not in (OR, ")")):
            operands.append(one())
        return Operation(AND, operands) if len(operands) > 1 else operands[0]

    def one() -> Expression:
        if take(NOT):
            return Operation(NOT, [one()])
        if take("("):
            inside = either()
            if not take(")"):
                raise InputError(tr("The query's brackets do not match."))
            return inside
        if not pieces or pieces[-1] in (AND, OR, ")"):
            where = tr("before {piece}", piece=named(pieces[-1])) if pieces else tr("at its end")
            raise InputError(
                tr(
                    "The query lacks a word {where}. To search for an operator as a word, put it "
                    "between quotation marks.",
                    where=where,
                )
            )
        return pieces.pop().strip('"“”«»').strip()

    tree = either()
    if pieces:
        raise InputError(tr("The query's brackets do not match."))
    return tree


def written(query: Expression, inside: bool = False) -> str:
    """The query as it was understood, with every operator and bracket."""
    if isinstance(query, str):
        return quoted(query) if len(query.split()) > 1 or query.upper() in OPERATORS else query
    parts = [written(operand, inside=True) for operand in query.operands]
    if query.operator == NOT:
        return f"{named(NOT)} {parts[0]}"
    text = f" {named(query.operator)} ".join(parts)
    return f"({text})" if inside else text


def warn_of_operators(query: str) -> None:
    """Ranked search has no operator and no phrase: say so where they seem to be meant."""
    pieces = _PIECE.findall(query)
    if seen := [p for p in pieces if p in OPERATORS or (len(p.split()) > 1)]:
        warn(
            tr(
                "Ranked search takes {piece} as plain words.[[ For operators and phrases, use "
                "{boolean}.]]",
                piece=seen[0],
                boolean="Index.boolean" if in_python() else option("boolean"),
            )
        )


def _pieces(query: str) -> list[str]:
    """Operators may be in lower case, unless some are in capitals: `or ET argent` seeks gold."""
    pieces = _PIECE.findall(query)
    check_limit(tr("Words in the query"), len(pieces), MAX_PIECES, "")
    has_capitals = any(piece in OPERATORS for piece in pieces)
    for piece in pieces:
        if piece in '"“”«»':
            raise InputError(tr("The query's quotation marks do not match."))
        if _OTHER_SYNTAX.search(piece) and not re.fullmatch(_PHRASE, piece):
            raise InputError(
                tr(
                    "{piece} is not understood. A Boolean query has words, quoted phrases, "
                    "brackets, AND, OR and NOT (or ET, OU and SAUF), and no wildcard.",
                    piece=quoted(piece),
                )
            )
        if has_capitals and piece not in OPERATORS and piece.upper() in OPERATORS:
            warn(tr("{piece} is taken as a word: it is not in capitals.", piece=quoted(piece)))
    return [OPERATORS.get(piece if has_capitals else piece.upper(), piece) for piece in pieces]


def named(piece: str) -> str:
    """An operator in the locale."""
    return {AND: tr("AND"), OR: tr("OR"), NOT: tr("NOT")}.get(piece, piece)
