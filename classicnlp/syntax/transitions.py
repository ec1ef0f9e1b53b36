"""The arc-hybrid transition system, and its oracle.

A configuration is a stack (… s1 s0), a buffer (b0 b1 …) and the arcs made so far. Words are
numbered from 1, and 0 is the root. Three moves build any projective tree of n words in 2n steps:

    shift       put b0 on the stack
    left-arc    make b0 the head of s0, and pop s0
    right-arc   make s1 the head of s0, and pop s0

Kuhlmann, Gómez-Rodríguez and Satta (2011) give the system; Goldberg and Nivre (2013), the oracle.
"""

from collections import deque
from collections.abc import Mapping, Sequence

ROOT = 0
MOVES = SHIFT, LEFT, RIGHT = "shift", "left-arc", "right-arc"


class Configuration:
    """Where the parse of a sentence of `n` words stands."""

    def __init__(self, n: int) -> None:
        self.stack = [ROOT]
        self.buffer = deque(range(1, n + 1))
        self.heads: dict[int, int] = {}
        self.relations: dict[int, str] = {}
        self.dependents: list[list[int]] = [[] for _ in range(n + 1)]  # In order of attachment.

    def legal(self) -> list[str]:
        """The moves that can be made. The root takes one word, at the last step."""
        depth, waiting = len(self.stack) - 1, bool(self.buffer)
        allowed = waiting, waiting and depth > 0, depth > 1 or (depth == 1 and not waiting)
        return [move for move, ok in zip(MOVES, allowed, strict=True) if ok]

    def head(self, move: str) -> int:
        """The head that an arc would give to s0."""
        return self.buffer[0] if move == LEFT else self.stack[-2]

    def apply(self, move: str, relation: str = "") -> None:
        if move == SHIFT:
            self.stack.append(self.buffer.popleft())
        else:
            head, word = self.head(move), self.stack.pop()
            self.heads[word], self.relations[word] = head, relation
            self.dependents[head].append(word)


def cost(c: Configuration, move: str, gold: Mapping[int, int]) -> int:
    """How many arcs of the `gold` tree (word to head) the move puts out of reach."""
    if move == SHIFT:
        b0 = c.buffer[0]
        return (gold[b0] in c.stack[:-1]) + sum(gold[word] == b0 for word in c.stack[1:])
    s1, s0 = c.stack[-2:]
    other_head = gold[s0] != c.head(move) and (gold[s0] == s1 or gold[s0] in c.buffer)
    return other_head + sum(gold[word] == s0 for word in c.buffer)


def best_move(c: Configuration, gold: Mapping[int, int]) -> str:
    """The dynamic oracle: the cheapest move, even after a mistake. An arc wins a tie with shift."""
    return min(c.legal(), key=lambda move: (cost(c, move, gold), move == SHIFT))


def is_tree(heads: Sequence[int]) -> bool:
    """Whether one word depends on the root, and every other descends from it."""
    dependents: dict[int, list[int]] = {}
    for word, head in enumerate(heads, 1):
        dependents.setdefault(head, []).append(word)
    reached = list(dependents.get(ROOT, ()))[:1]
    for word in reached:
        reached += dependents.get(word, ())
    return len(reached) == len(heads) > 0
