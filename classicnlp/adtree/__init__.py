"""Multi-label alternating decision trees, learned by boosting."""

from classicnlp.adtree.model import ADTree
from classicnlp.adtree.results import Decision, ErrorsByStep
from classicnlp.adtree.rules import Rule, Split
from classicnlp.adtree.views.wording import signed as signed

__all__ = ["ADTree", "Decision", "ErrorsByStep", "Rule", "Split"]
