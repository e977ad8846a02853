"""The kind and the encoding of a download, by what its server says."""

from contextlib import suppress

from rokade.errors import ReadError
from rokade.formats.registry import BY_SUFFIX, SUFFIX_BY_MEDIA_TYPE, suffix_in
from rokade.storage.compression import is_packed
from rokade.storage.sources import Source

_WITH_PARTS = (".zip", ".epub", ".mhtml", ".mht")  # each of which has an encoding of its own


def file_name_of(source: Source) -> str:
    """Returns a name whose suffixes say the format and the compression."""
    if not source.download:
        return source.file_name
    headers = source.download.headers
    # A redirect often leads to a name that says nothing, such as a hash.
    for name in (*headers.file_names, source.file_name):
        if suffix_in(name) in BY_SUFFIX or is_packed(name):
            return name
    return "download" + SUFFIX_BY_MEDIA_TYPE.get(headers.media_type, "")


def name_beforehand(source: Source) -> str:
    """Likewise, but a failure is left to be reported when the file's turn comes."""
    with suppress(ReadError):
        return file_name_of(source)
    return source.file_name


def charset_of(source: Source, file_name: str) -> str | None:
    """It is that of what is sent. `file_name` is the name once any Content-Encoding is undone."""
    if not source.download or is_packed(file_name) or suffix_in(file_name) in _WITH_PARTS:
        return None
    return source.download.headers.charset
