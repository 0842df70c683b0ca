"""The closed word lists behind the guards and the choice of careful rules."""

from wrg.wordlists import word_set

NEGATIONS = word_set(
    "no not never none nobody nothing nowhere neither nor cannot non noone without unable unless except "
    "hardly scarcely barely rarely seldom lack lacks lacked lacking"
)
NUMBERS = word_set(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand "
    "million billion trillion dozen tens hundreds thousands millions billions trillions dozens first second "
    "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth fiftieth sixtieth seventieth "
    "eightieth ninetieth hundredth thousandth millionth half halves thirds quarter quarters fifths tenths "
    "once twice thrice double triple percent cent"
)
UNITS = word_set(
    "mm cm m km k ft mi mg g kg lb lbs oz ml l mph seconds minute minutes hour hours day days week weeks "
    "month months year years decades centuries inch inches foot feet yard yards mile miles meter meters "
    "metre metres kilometers kilometres acres hectares grams ounces pounds tons tonnes liters litres gallons "
    "degrees dollars euros cents square"
)
"""Part of the number that they follow."""

NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")

LIGHT = word_set(
    "a an the of in on at to for from by with as into about over under between through and but that which "
    "who where when there this these those it its is are was were be been being am has have had having do "
    "does did also very so then such up out"
)
"""Swapping only these is noise from rewritten sentences, never a simpler word."""

LOGICAL = word_set(
    "i you he she we they me him her us them my your his our their or if whether all every each any only "
    "most more less least few fewer will would can could may might must shall should "
    "north south east west northern southern eastern western"
)
"""A careful rule neither removes nor adds one of these."""
