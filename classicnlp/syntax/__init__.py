"""Syntax: probabilistic grammars with CKY, and dependency parsing."""

from classicnlp.syntax.chart import Chart
from classicnlp.syntax.cky import Entry
from classicnlp.syntax.derivation import Derivation
from classicnlp.syntax.grammar import PCFG
from classicnlp.syntax.parser import DependencyParser, oracle
from classicnlp.syntax.readings import Reading, on_one_line as on_one_line
from classicnlp.syntax.rules import Rule, is_terminal as is_terminal

__all__ = ["PCFG", "Chart", "DependencyParser", "Derivation", "Entry", "Reading", "Rule", "oracle"]
