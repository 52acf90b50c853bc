"""Zip archives, unpacked in memory once their size is known to be within the limit."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from scathe import limits
from scathe.errors import BadInput
from scathe.files.rosters.refusals import check_unpacked_size, damaged

_LISTED_FILE = b"PK\x01\x02"
_ENCRYPTED = 0x1


def unpacked(content: bytes) -> dict[str, bytes]:
    if content.count(_LISTED_FILE) > limits.FILES_IN_ARCHIVE:
        raise BadInput(
            "past the limit of {limit} files in an archive", limit=limits.FILES_IN_ARCHIVE
        )
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if member.file_size]
            check_unpacked_size(sum(member.file_size for member in members))
            return {member.filename: _content(archive, member) for member in members}
    except (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError):
        raise damaged() from None


def _content(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise BadInput("it is protected by a password; save it without one")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # no other stops at a given size
        raise BadInput("it is packed in an unusual way; pack it as an ordinary zip file")
    with archive.open(member) as file:
        return file.read(member.file_size)
