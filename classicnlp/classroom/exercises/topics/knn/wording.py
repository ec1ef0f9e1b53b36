"""What the ruler sheet says of k and of the distance. The lesson's three is spelt out."""

from classicnlp.report import tr


class Wording:
    def __init__(self, k: int, distance: str) -> None:
        self.k = k
        if k == 3:
            self.title = tr("Three neighbours")
            self.prompt = tr("Now find the three nearest examples. Each has one vote.")
            self.header = tr("numbers of the three nearest")
            self.stranger = tr("One of these is not among the three nearest. Measure again.")
            self.majority = tr("With three neighbours the majority decides, not the nearest.")
        else:
            self.title = tr("{k} neighbours", k=k)
            self.prompt = tr("Now find the {k} nearest examples. Each has one vote.", k=k)
            self.header = tr("numbers of the {k} nearest", k=k)
            self.stranger = tr("One of these is not among the {k} nearest.", k=k)
            self.majority = tr("The majority decides, not the nearest.")
        self.instructions = (
            tr("One square of the grid is 1 cm. Measure from centre to centre.")
            if distance == "euclidean"
            else tr("Use the Manhattan distance: count the squares along the lines, 1 cm each.")
        )

    def voters(self, name: str) -> str:
        if self.k == 3:
            return tr("{name}: three nearest", name=name)
        return tr("{name}: {k} nearest", name=name, k=self.k)

    def moral(self, names: str) -> str:
        if self.k == 3:
            return tr(
                "For {names}, one neighbour and three disagree: the answer depends on k, and on "
                "the examples that the machine was given.",
                names=names,
            )
        return tr(
            "For {names}, one neighbour and {k} disagree: the answer depends on k.",
            names=names,
            k=self.k,
        )
