"""Multi-label alternating decision trees, learned by boosting."""

from classicnlp.adtree.model import ADTree
from classicnlp.adtree.results import Decision, ErrorsByStep
from classicnlp.adtree.rules import Rule, Split

__all__ = ["ADTree", "Decision", "ErrorsByStep", "Rule", "Split"]
