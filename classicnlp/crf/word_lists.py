"""Word lists as features, and the short French lists that the entity features use."""

from collections.abc import Iterable, Sequence

from classicnlp.errors import InputError, check_many
from classicnlp.report import tr
from classicnlp.text import normalize, tokenize


class WordList:
    """A feature that fires on the words of a list (a *gazetteer*), whatever their letter case.

    An entry may have several words. The value says whether the word begins the entry or goes on.

    >>> towns = WordList("towns", ["Lyon", "Le Havre"])
    >>> [towns(["Le", "Havre", "dort"], i) for i in range(3)]
    [('first',), ('inside',), ()]
    """

    def __init__(self, name: str, entries: Iterable[str | Sequence[str]]) -> None:
        if not isinstance(name, str) or not name.isidentifier():
            raise InputError(
                tr(
                    "Name the list like a function, 'first_names', not {value}.",
                    value=f"{name!r:.60}",
                )
            )
        self.__name__ = name
        self.entries = frozenset(filter(None, map(_words, check_many("WordList", entries))))
        self._places: dict[str, set[tuple[int, int]]] = {}  # Each word's (rank, entry's length).
        for entry in self.entries:
            for rank, word in enumerate(entry):
                self._places.setdefault(word, set()).add((rank, len(entry)))

    def __call__(self, words: Sequence[str], i: int) -> tuple[str, ...]:
        places = self._places.get(words[i].lower())
        if not places:
            return ()
        found = {
            "inside" if rank else "first"
            for rank, length in places
            if rank <= i
            and tuple(w.lower() for w in words[i - rank : i - rank + length]) in self.entries
        }
        return tuple(sorted(found))

    def __repr__(self) -> str:
        return f"<WordList {self.__name__}, {len(self.entries):,} entries>"


def _words(entry: str | Sequence[str]) -> tuple[str, ...]:
    words = tokenize(entry) if isinstance(entry, str) else entry
    if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
        raise InputError(
            tr("An entry of a word list is a string, not {value}.", value=f"{entry!r:.60}")
        )
    return tuple(normalize(word).lower() for word in words)


def _split(text: str) -> list[list[str]]:
    """Entries between spaces, with _ between the words of one."""
    return [entry.split("_") for entry in text.split()]


TITLES = frozenset(
    """m. mm. mme mlle monsieur madame mademoiselle dr docteur professeur maître sir lord lady mr
    mr. mrs mrs. mister roi reine prince princesse empereur pape duc duchesse comte comtesse baron
    marquis général colonel capitaine commandant lieutenant sergent amiral maréchal président
    présidente ministre député sénateur maire juge commissaire inspecteur abbé évêque cardinal père
    mère frère sœur fils fille oncle tante ami amie épouse écrivain poète peintre compositeur
    architecte acteur actrice chanteur chanteuse réalisateur historien philosophe""".split()  # noqa: SIM905
)
PLACE_NOUNS = frozenset(
    """ville village commune canton département région province comté district pays royaume île
    îles archipel mont monts montagne massif col vallée lac fleuve rivière mer océan golfe baie cap
    côte forêt parc rue avenue boulevard place pont port quartier gare aéroport château palais
    église cathédrale abbaye musée stade nord sud est ouest près""".split()  # noqa: SIM905
)
ORGANISATION_NOUNS = frozenset(
    """société entreprise compagnie groupe firme marque constructeur banque agence association
    fédération fondation organisation union ligue parti syndicat mouvement comité commission
    conseil assemblée parlement sénat ministère office institut université école académie collège
    club équipe fc racing olympique journal quotidien magazine chaîne radio éditions label
    armée""".split()  # noqa: SIM905
)

first_names = WordList(
    "first_names",
    _split("""
        Adèle Adrien Agnès Ahmed Alain Albert Alexandre Alfred Ali Alice Amélie André Anna Anne
        Antoine Antonio Arthur Auguste Aurélie Benjamin Benoît Bernard Bertrand Brigitte Bruno
        Camille Carlos Caroline Catherine Cécile Céline Charles Charlotte Chloé Christian Christine
        Christophe Claire Clara Claude Clément Daniel David Denis Didier Dominique Édouard Edward
        Élisabeth Élise Émile Émilie Emma Emmanuel Éric Étienne Eugène Fatima Félix François
        Françoise Frédéric Gabriel George Georges Gérard Gilles Giovanni Guillaume Gustave Guy Hans
        Hélène Henri Henry Hervé Hugo Inès Isabelle Ivan Jacques James Jean Jean-Baptiste
        Jean-Claude Jean-Louis Jean-Paul Jean-Pierre Jeanne Jérôme John José Joseph Juan Jules Julie
        Julien Juliette Karim Karl Laura Laurent Léa Léo Léon Louis Louise Luc Lucas Lucie Madeleine
        Manon Marc Marcel Marguerite Maria Marie Marion Martin Mary Mathieu Mathilde Maurice Maxime
        Michael Michel Mohamed Monique Nadia Nathalie Nicolas Olivier Pascal Patrick Paul Pauline
        Peter Philippe Pierre Raphaël Raymond René Richard Robert Roger Romain Samuel Sarah
        Sébastien Serge Simon Simone Sophie Stéphane Suzanne Sylvie Thérèse Thierry Thomas Valérie
        Victor Vincent William Xavier Yann Yves
    """),
)
places = WordList(
    "places",
    _split("""
        Afrique Amérique Asie Europe Océanie Atlantique Pacifique Méditerranée Afrique_du_Sud
        Algérie Allemagne Angleterre Argentine Australie Autriche Belgique Bénin Brésil Bulgarie
        Cameroun Canada Chili Chine Colombie Congo Corée Côte_d'_Ivoire Croatie Cuba Danemark Écosse
        Égypte Espagne États-Unis Éthiopie Finlande France Gabon Grande-Bretagne Grèce Guinée Haïti
        Hongrie Inde Indonésie Irak Iran Irlande Islande Israël Italie Japon Liban Luxembourg
        Madagascar Mali Maroc Mexique Niger Nigeria Norvège Nouvelle-Zélande Pakistan Pays-Bas Pérou
        Pologne Portugal Roumanie Royaume-Uni Russie Sénégal Serbie Suède Suisse Syrie Tchad Togo
        Tunisie Turquie Ukraine Vietnam Alsace Aquitaine Auvergne Bourgogne Bretagne Californie
        Corse Guadeloupe Guyane Île-de-France Lorraine Martinique Normandie Picardie Provence Québec
        Savoie Wallonie Alpes Jura Pyrénées Vosges Garonne Loire Rhin Rhône Seine Amiens Angers
        Avignon Besançon Bordeaux Brest Caen Clermont-Ferrand Dijon Grenoble Le_Havre Le_Mans Lille
        Limoges Lyon Marseille Metz Montpellier Nancy Nantes Nice Nîmes Orléans Paris Poitiers Reims
        Rennes Rouen Saint-Étienne Strasbourg Toulon Toulouse Tours Versailles Abidjan Alger
        Amsterdam Athènes Barcelone Berlin Bruxelles Dakar Genève Istanbul Jérusalem Lausanne
        Le_Caire Liège Lisbonne Londres Los_Angeles Madrid Milan Montréal Moscou New_York Ottawa
        Pékin Prague Rome Tokyo Tunis Venise Vienne Washington
    """),
)
