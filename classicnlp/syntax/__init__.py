"""Syntax: probabilistic grammars with CKY, and dependency parsing."""

from classicnlp.syntax.derivation import Derivation
from classicnlp.syntax.parser import DependencyParser, oracle

__all__ = ["DependencyParser", "Derivation", "oracle"]
