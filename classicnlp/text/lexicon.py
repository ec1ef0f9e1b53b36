"""The word lists behind the tokenizer and the analyzer, short enough to read."""

LANGUAGES = ("fr", "en")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Forms that are also content words stay out: avions, été, or, car, son, ton, as, pas, aura, sommes.
STOP_WORDS = {
    "fr": _words("""
        le la les l' un une des de du d' au aux ce cet cette ces c' ça cela ceci
        mon ma mes ta tes sa ses notre nos votre vos leur leurs
        je j' tu il elle on l'on nous vous ils elles me m' te t' se s' moi toi lui eux y y' en
        qui que qu' quoi dont où quel quelle quels quelles lequel laquelle lesquels lesquelles
        celui celle ceux celles quand comment combien pourquoi
        à dans par pour sur sous avec sans chez entre jusqu' et ou mais donc ni si comme
        lorsque lorsqu' puisque puisqu' ne n' plus très aussi même tout toute tous toutes
        être suis es est êtes sont étais était étaient sera seront serait soit fut
        avoir ai a avons avez ont avais avait avaient eu
    """),
    "en": _words("""
        a an the this that these those some any each all both such other no not n't nor
        i me my we us our you your he him his she her it its they them their 's 're 've 'll 'd 'm
        who whom whose which what when where why how there here
        of in on at to from by for with without about into over under between through
        and or but if as so than then because while also very too more most only
        be am is are was were been being have has had having do does did
        would shall should could can ca wo must
    """),
}

# Always written with their period. Those in TITLES come before a name, so they end no sentence.
TITLES = {
    "fr": _words("M MM Mr Mrs Mme Mlle Mgr Dr Pr St Ste cf Cf"),
    "en": _words("Mr Mrs Ms Messrs Dr Prof St Mt Rev Gen Sen Gov Capt Lt Col Sgt cf Cf vs"),
}
ABBREVIATIONS = {
    "fr": _words("""
        etc pp éd ibid op cit apr av boul chap coll env fig janv févr avr juil juill oct nov déc
        réf suiv tél trad hab resp esq vs
    """),
    "en": _words("""
        etc pp ibid inc ltd corp co jr sr esq ave blvd dept approx fig ext
        jan feb aug sep sept oct nov dec
    """),
}
# Words too, so the period is theirs only before a number or a small letter: "art. 5", "de l'art."
MAYBE_ABBREVIATIONS = {
    "fr": _words("art vol no sept al ex min max p t n v s sq par part"),
    "en": _words("art vol no al p v mar apr jun jul min max sec"),
}

ELISIONS = _words("c ç d j l m n s t y qu jusqu lorsqu puisqu quoiqu")
CLITICS = _words("je tu il elle on nous vous ils elles ce moi toi le la les lui leur y en")

# They look like an elision or a verb with its pronoun, but are single words, as in Sequoia.
FRENCH_WHOLE_WORDS = _words("""
    c'est-à-dire l'on rendez-vous chez-moi chez-toi chez-nous chez-vous chez-lui garde-à-vous
    sur-moi non-moi m'as-tu-vu qu'en-dira-t-on
""")
