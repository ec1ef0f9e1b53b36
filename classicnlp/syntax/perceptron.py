"""The averaged perceptron (Collins 2002), on clues given by their keys.

    score(class) = Σ weight[clue, class]
    after a mistake: weight[clue, right class] += 1 and weight[clue, chosen class] −= 1

The weights that are kept are the mean of those of every step, which is steadier than the last.
"""

import numpy as np

from classicnlp.syntax.fast.keys import Rows

UNIT = 100  # Mean weights are whole hundredths, so that the clues shown add up exactly.


class Perceptron:
    """Every method takes a batch: `keys` has one row of clues for each example."""

    def __init__(self, keys: np.ndarray, weights: np.ndarray) -> None:
        self.rows = Rows()
        self.rows.add(keys)
        self.weights = np.pad(weights, [(1, 0), (0, 0)])  # Row 0 is for unknown clues.

    def weights_of(self, keys: np.ndarray) -> np.ndarray:
        """Shape (examples, clues, classes)."""
        return self.weights.take(self.rows.find(keys), axis=0)

    def scores(self, keys: np.ndarray) -> np.ndarray:
        """Shape (examples, classes). Going clue by clue reads the memory in order."""
        scores: np.ndarray = self.weights_of(keys.T).sum(axis=0, dtype=np.int32)
        return scores


class Learner(Perceptron):
    """A perceptron in training, which starts with no clue."""

    def __init__(self, classes: int) -> None:
        super().__init__(np.zeros(0, np.int64), np.zeros((0, classes), np.int32))
        self.step = 1
        self.dated = np.zeros(self.weights.shape, np.float32)  # Σ step × change

    def update(self, keys: np.ndarray, right: np.ndarray, chosen: np.ndarray) -> None:
        """One step: correct the examples whose chosen class is not the right one."""
        wrong = right != chosen
        rows = self._rows(keys[wrong])
        for classes, change in (right[wrong], 1), (chosen[wrong], -1):
            cells = (rows * self.weights.shape[1] + classes[:, None]).ravel()
            np.add.at(self.weights.ravel(), cells, np.int32(change))
            np.add.at(self.dated.ravel(), cells, np.float32(change * self.step))
        self.step += 1

    def averaged(self) -> tuple[np.ndarray, np.ndarray]:
        """The keys and their mean weights, without the clues that weigh nothing."""
        used = slice(1, self.rows.count)
        mean = np.rint(UNIT * (self.weights[used] - self.dated[used] / np.float32(self.step)))
        kept = mean.any(axis=1)
        return self.rows.keys[used][kept], mean[kept].astype(np.int32)

    def _rows(self, keys: np.ndarray) -> np.ndarray:
        """A clue gets its row at its first correction."""
        rows = self.rows.find(keys)
        if (unknown := rows == 0).any():
            new, inverse = np.unique(keys[unknown], return_inverse=True)
            rows[unknown] = self.rows.count + inverse
            self.rows.add(new)
        if more := len(self.rows.keys) - len(self.weights):
            self.weights = np.pad(self.weights, [(0, more), (0, 0)])
            self.dated = np.pad(self.dated, [(0, more), (0, 0)])
        return rows
