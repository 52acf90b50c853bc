"""The stated limits. Past one, input is refused at once with a message that names it."""

DICE = 100
SIDES = 1_000
EXPLOSIONS = 10  # of one die; the face after the last counts as it falls
EXPLODING_SIDES = 1_000  # of all the exploding dice of one sum together
ROLLS_IN_RULE = 100_000  # ten years of one fighter's rest stay below it
ROLLS_IN_ODDS = 200  # on one path through a rule whose outcomes are counted
NUMBER = 10_000
NAME_LENGTH = 200
NOTE_LENGTH = 10_000
LIST_LENGTH = 200
FILE_BYTES = 20_000_000
NESTING = 32
LINES = 1_100_000  # a little more than a spreadsheet has rows
VALUES = 600_000
TABLES = 100_000  # in one file: fighters, weapons, pieces of armour
TAGS = 1_200_000
VALUES_IN_TABLE = 2_000
OTHER_ROWS = 1_000  # of a sheet, beside its fighters: titles, heads, comments
COLUMNS = 1_000
TAGS_IN_WORKBOOK = 3_000_000
FILES_IN_ARCHIVE = 11_000
FAULTS = 1_000
FIGHTERS_IN_ROSTER = 10_000
FIGHTERS_IN_FIGHT = 500
SIMULATED_FIGHTS = 10_000_000
YEARS_IN_ONE_ACTION = 10
