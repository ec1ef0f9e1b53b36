"""Words that say nothing of a theme: a model-written list, longer than a search engine's."""

from classicnlp.text import STOP_WORDS

_MORE = {
    "fr": """
        ton son pas point non oui ah oh ô hé eh ha hélas bien mal peu trop tant assez moins autant
        beaucoup car or puis alors ainsi encore encor déjà toujours jamais souvent parfois enfin ici
        là ci voici voilà rien aucun aucune nul nulle chaque chacun chacune autre autres mêmes tel
        telle tels telles quelque quelques quelqu'un quelqu' plusieurs certains certaines soi
        moi-même toi-même lui-même elle-même soi-même nous-mêmes vous-même eux-mêmes mien mienne
        tien tienne sien sienne nôtre vôtre celui-ci celle-ci celui-là celle-là après avant depuis
        pendant contre vers devant derrière dès parmi selon malgré jusque jusques près auprès loin
        dessus dessous parce afin tandis quoique quoiqu' cependant pourtant toutefois peut-être
        plutôt presque seulement surtout maintenant ensuite abord aussitôt bientôt guère mieux
        deux trois sommes étions étiez étant serai seras serons serez serais serions seriez
        seraient sois soyons soyez soient fus furent fût as aviez ayant aurai auras aura
        aurons aurez auront aurais aurait aurions auriez auraient aie ait ayons ayez aient eus eut
        eurent eût faire fais fait faites font faisait fit fera dire dis dit dites disait aller vais
        vas va allons allez vont allait peux peut pouvons pouvez peuvent pouvait pu put
        pourrait pourra puisse vouloir veux veut voulez voulait falloir faut fallait dois doit
        devait m mme mlle mr mrs euh ben bah hein
    """,
    "en": """
        not no yes oh all any some each every both other such own same very too so just only also
        even still yet again ever never always now then here there when where why how what which
        who whom whose one two more most much many up down out off over under about after before
        into upon through than because while until can could may might must shall should will
        would do does did done have has had been being say says said n't 's 'm 'd 're 've 'll
    """,
}


def function_words(language: str) -> frozenset[str]:
    return frozenset([*STOP_WORDS[language], *_MORE[language].split()])
