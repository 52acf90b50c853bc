"""The journal that a write leaves beside a campaign if it is cut short.

SQLite plays it into whatever file then has that name, even one that was copied there since.
The offsets are those of SQLite's documented file format.
"""

import os
from pathlib import Path

_HEADER_BYTES = 28
_CHANGE_COUNTER = slice(24, 28)  # of the first page
_SECTOR_SIZE, _PAGE_SIZE, _PAGES = slice(20, 24), slice(24, 28), slice(8, 12)  # of the journal


def journal(path: Path) -> Path:
    """Where SQLite keeps the old pages during a write, and after one that was cut short."""
    return Path(os.path.realpath(path) + "-journal")


def follows(header: bytes, old_pages: bytes) -> bool:
    """Whether a database that starts with `header` is the very next version after a journal's."""
    before = _first_page(old_pages)
    return bool(before) and _number(header, _CHANGE_COUNTER) == _number(before, _CHANGE_COUNTER) + 1


def _first_page(old_pages: bytes) -> bytes:
    """A journal has sections: a header on a sector's edge, and then number, page and checksum."""
    sector, size, start = _number(old_pages, _SECTOR_SIZE), _number(old_pages, _PAGE_SIZE), 0
    while sector and (header := old_pages[start : start + _HEADER_BYTES]):
        end = min(start + sector + _number(header, _PAGES) * (size + 8), len(old_pages))
        for place in range(start + sector, end, size + 8):
            if _number(old_pages, slice(place, place + 4)) == 1:
                return old_pages[place + 4 : place + 4 + size]
        start = end + -end % sector
    return b""


def _number(content: bytes, place: slice) -> int:
    return int.from_bytes(content[place], "big")
