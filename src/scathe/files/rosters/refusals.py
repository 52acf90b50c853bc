"""The refusals that all readers share: a file is past a stated limit, damaged, or no roster."""

from scathe import limits
from scathe.errors import BadInput

MEGABYTES = limits.FILE_BYTES // 10**6


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise BadInput("past the limit of {limit} MB for a file", limit=MEGABYTES)


def check_unpacked_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise BadInput("past the limit of {limit} MB once unpacked", limit=MEGABYTES)


def check_lines(count: int) -> None:
    if count > limits.LINES:
        raise BadInput("past the limit of {limit} lines", limit=limits.LINES)


def check_values(count: int) -> None:
    if count > limits.VALUES:
        raise BadInput("past the limit of {limit} values in a file", limit=limits.VALUES)


def check_tables(count: int) -> None:
    if count > limits.TABLES:
        raise BadInput(
            "past the limit of {limit} tables, such as weapons, in a file", limit=limits.TABLES
        )


def too_deep() -> BadInput:
    return BadInput("past the limit of {limit} levels of nesting", limit=limits.NESTING)


def damaged() -> BadInput:
    return BadInput("the file is damaged or cut off")


def no_roster() -> BadInput:
    return BadInput("this is no roster; Scathe reads TOML, CSV, XLSX and hero files")
