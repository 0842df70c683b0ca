"""The closed word lists behind the rules and the guards."""

from wrg.wordlists import word_set


def _verbs(lemmas: str, irregular: str = "") -> frozenset[str]:
    """Every regular form of each lemma, and some that do not exist, which does no harm."""
    forms = set(irregular.split())
    for lemma in lemmas.split():
        stems = (lemma, lemma[:-1] if lemma[-1] == "e" else lemma + lemma[-1])
        forms |= {stem + ending for stem in stems for ending in ("ed", "ing")}
        forms |= {lemma, lemma + "s", lemma + "es"}
        if lemma[-1] == "y":
            forms |= {lemma[:-1] + "ies", lemma[:-1] + "ied"}
    return frozenset(forms)


COORDINATORS = word_set("and but yet so or nor &")
LINKERS = word_set(
    "however therefore thus hence consequently nevertheless nonetheless moreover furthermore accordingly "
    "meanwhile"
)
SUBORDINATORS = word_set("because since although though while whilst whereas after when once")
RELATIVE_PRONOUNS = word_set("who which")
CONNECTIVES = (COORDINATORS - {"nor", "&"}) | LINKERS | SUBORDINATORS | RELATIVE_PRONOUNS
"""All that faithful mode may drop, with "even though" and "not only ... but also"."""

CONDITIONS = word_set("if unless provided providing assuming supposing whether case long")
TIMES = word_set("when whenever once until till til before after soon wherever")
PURPOSES = word_set("so lest order")
CLAUSE_OPENERS = word_set(
    "if unless because although though whereas while when until before after since lest"
)
FOCUSING = word_set("not just only partly simply mainly")
"""Before "because", these make the cause the point of the sentence."""
ALTERNATIVES = word_set("otherwise else")
QUESTION_WORDS = word_set("what who whom whose which where when why how")

NEGATIONS = word_set("not n't nt never cannot")
NEAR_NEGATIONS = word_set("rarely seldom hardly scarcely barely")
ALL_NEGATIONS = NEGATIONS | NEAR_NEGATIONS | {"longer"}
NEGATIVE_PRONOUNS = word_set("no nobody none nothing neither noone")
HEDGES = word_set(
    "allegedly reportedly supposedly apparently purportedly presumably probably possibly perhaps maybe "
    "likely seemingly arguably evidently hopefully ostensibly potentially"
)
FREQUENCIES = word_set("often usually sometimes always typically generally normally occasionally frequently")
DISCOURSE_ADVERBS = LINKERS | word_set(
    "also so then yet still instead besides anyway well plus additionally again first firstly "
    "second secondly next finally lastly now similarly likewise indeed actually otherwise overall"
)
DISCOURSE_NOUNS = word_set("addition fact example instance result hand contrast course conclusion words")

BE = word_set("be am is are was were been being 'm 're 's m re")
HAVE = word_set("have has had having 've 'd 's ve")
DO = word_set("do does did")
GET = word_set("get gets got gotten getting")
MODALS = word_set("will would can could may might must shall should 'll 'd ca wo sha ll cannot ought")
AUXILIARY_WORDS = BE | HAVE | DO | MODALS
PAST_ONLY = word_set(
    "went came took gave saw knew grew threw drew flew blew wrote drove rode rose broke spoke chose froze "
    "stole woke wore tore ate fell began drank sang sank swam rang ran became forgot hid shook withdrew"
)
"""Past tenses that cannot be participles."""

TIME_WORDS = word_set(
    "year years month months week weeks day days hour hours minutes decade decades century centuries "
    "morning afternoon evening night today yesterday tomorrow tonight spring summer autumn winter season "
    "monday tuesday wednesday thursday friday saturday sunday january february march april june july august "
    "september october november december age now later earlier then soon eventually subsequently afterwards "
    "afterward currently still since until after before during initially originally previously formerly "
    "recently once finally ultimately thereafter"
)
PERSONAL_RELATIONS = word_set(
    "son daughter brother sister father mother wife husband widow cousin nephew niece uncle aunt grandson "
    "granddaughter child friend colleague partner assistant servant lawyer neighbour neighbor"
)

REPORTING_VERBS = _verbs(
    "say tell add claim report announce argue state note explain insist warn suggest believe think know "
    "admit allege write ask reply declare observe recall conclude confirm estimate predict reckon guess "
    "suppose hope fear seem appear mean show find complain continue comment remark stress swear assert "
    "maintain contend acknowledge concede point see hear bet promise realize realise imagine feel agree "
    "laugh joke shout whisper indicate reveal disclose testify understand wonder assume "
    "deny doubt suspect",
    "said told thought knew wrote meant found swore heard felt saw",
)
SAYING = word_set("said says say added reported reports claimed claims told warned argued announced")
UNCOMMITTED_VERBS = _verbs(
    "say claim allege believe think deny doubt suspect insist argue fear hope suppose assume pretend",
    "said thought",
)
"""The writer does not vouch for what follows these."""
BEFORE_OTHER_IF = _verbs("ask see check wonder know", "as even")
"""After these, "if" sets no condition."""
NEVER_TRANSITIVE = _verbs(
    "go come arrive sit rise fall sleep die live smile laugh cry sigh nod shrug wait look listen agree "
    "succeed resign retire graduate appear disappear emerge remain stay panic hesitate apologise apologize "
    "complain collapse slip trip stumble kneel travel relent retreat intervene respond reply react happen "
    "occur exist persist comply object compete participate talk pray grin frown blush cough sneeze faint "
    "bark erupt expire migrate emigrate oversleep struggle swerve skid brake lie",
    "went gone came sat rose risen fell fallen slept knelt overslept lying",
)
INTRANSITIVE_VERBS = NEVER_TRANSITIVE | _verbs(
    "return stand wake pause stop turn walk run jump refuse fail escape flee survive recover crash explode "
    "shout scream yell work move leave surrender withdraw grow expand freeze sink call phone relax protest "
    "speak melt evaporate overheat marry divorce try rest stall land decline rally restart reboot "
    "reopen think",
    "stood woke ran fled left withdrew grew grown froze sank spoke thought",
)
"""Bare before "and", these seldom share the next verb's object."""
SERIAL_VERBS = _verbs("go come try", "went gone came")
"""In "go and see" or "try and stop", the first verb is no event of its own."""
LOCATED_VERBS = _verbs("live work study train", "born")
"""In "lives and works in Oslo", the place belongs to both verbs."""
COMMENT_VERBS = _verbs(
    "mean make cause lead result allow help explain suggest indicate imply prove force prompt leave "
    "enable prevent give put save reduce increase raise create bring spark trigger seem sound suck "
    "surprise anger annoy alarm upset worry shock please delight disappoint frustrate irritate amuse "
    "confuse puzzle unsettle infuriate embarrass offend outrage scare frighten impress hurt "
    "complicate delay ruin limit slow happen reassure baffle astonish bother improve worsen boost cut lower "
    "double triple halve weaken strengthen undermine damage harm spoil disrupt halt hinder hamper block "
    "encourage discourage deter ease simplify speed shorten lengthen extend fuel provoke push drive send "
    "earn win cost waste skew distort bias render clear dent threaten violate break defeat suit amaze stun "
    "cheer enrage sadden horrify dismay scandalise attract expose isolate strand oblige ensure "
    "guarantee avoid eliminate remove affect contribute add matter show keep let benefit wreck destroy",
    "meant made led left gave brought sped drove sent won broke kept",
)
"""After ", which", these mostly comment on the whole clause before."""
COMMENT_WORDS = word_set(
    "careless stupid silly foolish lucky wise sensible generous thoughtful awkward why how what "
    "because when something good great nice fine bad sad odd strange weird unusual rare true "
    "wrong ridiculous absurd unfair unfortunate annoying disappointing surprising frustrating amazing "
    "awesome cool interesting crazy funny ironic embarrassing helpful handy unacceptable understandable "
    "important shocking worrying terrible awful rude kind lovely okay ok illegal shame pity relief surprise "
    "problem mistake bonus plus first pain nuisance thing reason sign news insane impressive hard difficult"
)
"""After ", which is", likewise."""
