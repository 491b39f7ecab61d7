"""The word lists behind the rules on terms and statements. Entries are lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
PRONOUNS = _words("it its they their them he his she her")
COMPANY_FORMS = _words("inc ltd llc corp co gmbh plc")
# A purpose starts with a verb that says more than these.
LIGHT_VERBS = _words("allow be become contain enable have include offer provide support use")
CONNECTIVES = _words("and or but of for to in on at with by that which as from than")
NAMING_VERBS = _words("know call name abbreviate refer term shorten style")


# They grade or count a thing without saying what kind it is.
IDLE_MODIFIERS = _words("""
    a additional an another best better certain commonly different dominant earliest early entirely existing famous few
    following former frequently important known largest leading major many modern more most new newer notable numerous
    only original other own particular popular powerful related relatively same several similar so-called specific such
    the three two typical unrelated used useful various well-known widely
""")

# What one of these picks out depends on who is speaking, and when.
RELATIVE_MODIFIERS = IDLE_MODIFIERS | _words("""
    advanced basic common complex contemporary conventional current default efficient historical large legacy main
    mainstream older parent primary recent simple small successful top traditional
""")

# "A set of tools" is tools.
CONTAINER_NOUNS = _words("""
    array brand category class collection combination example family form genre group instance kind line lot number one
    piece range selection series set sort style suite type variety
""")

# "An implementation of Lisp" is more than an implementation.
RELATIONAL_NOUNS = _words("""
    analysis branch creation development extension generation implementation management manufacturer method process
    provider representation study transfer transmission
""")

# Alone, or after nothing but idle modifiers, these name nothing.
EMPTY_NOUNS = _words("""
    ability advantage anything approach area aspect basis benefit capability case category combination difference
    everything example fact factor feature following form former functionality goal group idea instance issue item kind
    latter lot manner means member name number one other others part piece provider purpose range reason release result
    series set something sort success successor task term that these thing this those type use variant variety version
    way which who word
""")

HYPOTHETICAL_AUXILIARIES = _words("would could might should will 'll")
# What follows one of these verbs has not happened, or is only somebody's word.
UNREAL_VERBS = _words("""
    accuse allege assume believe claim expect fail hope intend plan pretend promise propose refuse rumor rumour schedule
    slate speculate suppose suspect want
""")
UNREAL_MODIFIERS = _words("alleged allegedly hypothetically planned possibly purportedly reportedly supposedly")
NEGATIONS = _words("not n't never no neither nor hardly")

# What follows one of these is not what the whole is.
PRIVATIVES = frozenset(
    "anti artificial fake fictional floating former no non not pseudo quasi so-called virtual".split()
)

# A "fork of" a thing is of that thing's kind, and is no class itself.
DERIVATIVE_NOUNS = _words(
    "clone derivative descendant dialect edition fork port release revision superset variant version"
)
