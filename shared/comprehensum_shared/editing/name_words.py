"""English words that tell a person's name from a body's or a place's."""

from comprehensum_shared.discourse.words import Group
from comprehensum_shared.text.english import MONTHS, STOP_WORDS, WEEKDAYS, word_set

COURTESIES = word_set("mr mrs ms miss dr sir dame lord lady madame")
SHORT_TITLES = word_set(
    "mr mrs ms dr fr prof rev gen lt col maj capt sgt cpl pvt adm cmdr brig gov sen rep supt det"
)
KIN = word_set("wife husband son daughter brother sister father mother widow uncle aunt cousin nephew niece")
ROLES = (Group.PERSON.words | COURTESIES | SHORT_TITLES | KIN) | word_set(
    """premier chancellor chief executive ceo chairwoman chair head founder owner manager coach commissioner
    ambassador envoy counsel attorney prosecutor magistrate sheriff marshal inspector detective agent speaker
    congressman congresswoman representative lawmaker councilman legislator candidate nominee democrat
    republican dictator strongman ruler emperor princess sheik sheikh ayatollah mullah imam rabbi bishop
    archbishop cardinal reverend pastor priest commander admiral colonel major captain lieutenant sergeant
    analyst economist scientist researcher engineer doctor physician historian biologist geologist expert
    meteorologist forecaster adviser advisor aide spokesperson administrator coordinator superintendent
    supervisor treasurer negotiator diplomat editor writer reporter journalist columnist novelist actor
    actress singer activist dissident businessman billionaire producer pilot teacher student resident
    commandant deputy skipper boss secretary-general director-general president-elect"""
)
"""What may stand right before a person's name."""
PERSON_NOUNS = ROLES - word_set("general major head chair justice republican counsel") | word_set(
    "person suspect defendant victim witness gunman driver friend child baby soldier patient worker source"
)
QUALIFIERS = word_set(
    """former late then acting interim deputy vice assistant associate ousted deposed exiled retired retiring
    shadow onetime future honorary fictional outgoing incoming jailed slain prime foreign senior top lead
    opposition rebel police defense government party military army state federal independent special
    presidential national security managing financial"""
)
"""Small-letter words that belong to a role. Without "former" or "deputy" it would be another one."""
PARTICLES = word_set("al el bin ben ibn arap de del della der den di da dos du la le ul van von")
SUFFIXES = word_set("Jr Sr II III IV")
SAYING = Group.SAYING.words | word_set("adds recalled warned insisted declared testified acknowledged")
OPENERS = (STOP_WORDS - {"will", "don"}).union(
    Group.TRANSITION.words | Group.ADVERBIAL.words,
    map(str.lower, {*WEEKDAYS, *MONTHS} - {"April", "June", "August"}),
    word_set("yesterday today tomorrow like unlike despite asked according last soon perhaps maybe once"),
)
"""A capital does not make these part of a name."""
EVERYDAY = word_set("white black brown green gray young long short rice wood stone price power snow")
"""Surnames that may open a sentence as plain words."""

LEGAL_FORMS = word_set("inc corp co ltd plc llc ag sa nv gmbh corporation incorporated limited")
FIRMS = LEGAL_FORMS | word_set(
    "company airlines airways industries motors motor systems technologies holdings pharmaceuticals"
)
BODIES = FIRMS | word_set(
    """agency administration association authority bank board bureau center centre club coalition college
    commission committee council court department federation foundation front fund group hospital institute
    league ministry movement office organization organisation panel party school service society tribunal
    union university army force church congress assembly parliament senate house news times post press"""
)
NAMESAKES = word_set(
    "hurricane typhoon cyclone storm lake mount mt fort ft port cape camp st saint san santa uss"
)
"""What follows one of these is not the person of that name."""
THINGS = BODIES | word_set(
    """los las new north south east west northern southern eastern western central national international
    united ranch law amendment doctrine street avenue road boulevard square park bridge river valley bay beach
    island islands county city province state states airport base station stadium hotel building tower library
    museum memorial prize award cup act treaty plan program project report disease syndrome space telescope
    elementary high war day palace temple cathedral mosque theatre theater gallery festival"""
)
"""A name with one of these is seldom a person's."""
PLACES = word_set(
    """Africa America Asia Europe Australia Austria Argentina Brazil Britain Canada Chad Chile China Colombia
    Cuba Egypt England France Germany Greece Holland India Indonesia Iran Iraq Ireland Israel Italy Japan
    Jordan Kenya Korea Kuwait Lebanon Malaysia Mexico Pakistan Philippines Poland Russia Scotland Singapore
    Spain Sudan Sweden Syria Taiwan Thailand Turkey Vietnam Wales Alabama Alaska Arizona California Carolina
    Colorado Dakota Florida Georgia Illinois Indiana Montana Ohio Oregon Texas Virginia Washington York Austin
    Beijing Berlin Boston Charlotte Chicago Cleveland Dallas Denver Houston London Moscow Orlando Paris Sydney
    U American British Chinese European French German Indian Japanese Russian"""
)
HOUSEHOLD = word_set("US USA UK UN EU USSR FBI CIA NATO NASA BBC CNN AP AFP AIDS HIV DNA TV CEO GMT")
"""Acronyms that are plain to a reader even where a source spells them out."""

MEN = word_set(
    """mr sir lord king prince pope emperor sheik sheikh spokesman congressman businessman husband son brother
    father Aaron Abdul Abdullah Adam Ahmad Ahmed Al Alan Albert Alberto Alexander Alfred Ali Allen Andrew Andy
    Anthony Antonio Arnold Arthur Barry Ben Benjamin Bernard Bill Billy Bob Bobby Boris Brad Brian Bruce Carl
    Carlos Charles Charlie Christopher Chuck Clarence Colin Craig Dan Daniel Danny Dave David Dennis Dick Don
    Donald Doug Douglas Ed Eddie Edward Eric Ernest Eugene Francisco Francois Frank Fred Frederick Gary George
    Gerald Gerhard Glenn Gordon Greg Gregory Hans Harold Harry Hassan Henry Herbert Howard Hugh Ian Ibrahim
    Igor Ivan Jack Jacob Jacques James Jason Javier Jay Jeff Jeffrey Jeremy Jerry Jim Jimmy Joe Joel John
    Johnny Jon Jonathan Jorge Jose Joseph Josh Juan Justin Karl Keith Ken Kenneth Kevin Larry Lawrence Leon
    Leonard Lloyd Louis Luis Manuel Marc Mario Mark Martin Matt Matthew Michael Michel Miguel Mike Mikhail
    Mohamed Mohammad Mohammed Muhammad Nathan Neil Nelson Nicholas Nick Norman Oliver Omar Patrick Paul Pedro
    Pete Peter Phil Philip Pierre Ralph Randy Ray Raymond Richard Rick Rob Robert Roberto Rodney Roger Ron
    Ronald Roy Russell Ryan Samuel Scott Sean Sergei Simon Stanley Stephen Steve Steven Stuart Ted Theodore
    Thomas Tim Timothy Todd Tom Tony Victor Viktor Vincent Vladimir Walter Warren Wayne William Wolfgang"""
)
WOMEN = word_set(
    """mrs ms miss dame lady madame queen princess spokeswoman chairwoman congresswoman actress wife daughter
    sister mother widow Alice Amanda Amy Ana Andrea Angela Anita Ann Anna Anne Barbara Beth Betty Brenda Carla
    Carol Caroline Carolyn Catherine Cathy Cheryl Christina Christine Cindy Claire Cynthia Deborah Debra
    Denise Diana Diane Dianne Donna Dorothy Elaine Elena Elizabeth Ellen Emily Emma Eva Fatima Gail Gloria
    Hannah Heather Helen Hillary Irene Jane Janet Janice Jennifer Jessica Jill Joan Joyce Judith Judy Julia
    Julie Karen Kate Katherine Kathleen Kathryn Kathy Katie Laura Lauren Linda Lisa Lori Louise Lucy Madeleine
    Margaret Maria Marie Marilyn Martha Mary Megan Melissa Michelle Monica Nancy Nicole Olga Pamela Patricia
    Paula Rachel Rebecca Rita Rosa Ruth Sally Sandra Sara Sarah Sheila Shirley Sonia Sophie Stephanie Sue
    Susan Suzanne Teresa Theresa Tina Valerie Wendy"""
)
"""Titles in small letters, and common given names."""
GIVEN_NAMES = (
    MEN | WOMEN | word_set("Alex Chris Dale Dana Jamie Jan Jean Kelly Leslie Lynn Pat Robin Sam Terry")
)
