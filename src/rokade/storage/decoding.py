"""Turns the bytes of a file into UTF-8. All code after this reads nothing else."""

import codecs
import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from rokade.errors import ReadError
from rokade.storage.non_ascii import non_ascii_runs

Bytes = bytes | bytearray

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_LATIN = ("cp1252", "cp1250", "cp1254")
_OTHER_ALPHABETS = ("cp1251", "koi8-r", "cp1253")
_HIGH_BYTES = bytes(range(0xA1, 0xFF))  # of which other encodings take two for a letter
_HEAD = 32  # bytes: a format's signature, or a few characters of UTF-16
_SAMPLE = 1 << 18  # bytes from the first that is not UTF-8, by which the encoding is told
# chardet takes a short text with one control character, such as DOS's end mark, for binary.
_PLAIN_HEAD = re.compile(
    rb'(?s)(\xef\xbb\xbf)?(?!%PDF|\{\\rtf)([\s -~]*|\s*(\[\w+ "|\d+\. ?\w)[^\0].*)'
)
# Joined files mix UTF-8 with an 8-bit encoding, so each line, tag or cell is one or the other.
_PHRASE = re.compile(rb'[\x80-\xff][^\r\n"]*')
# Where UTF-16 was joined to another encoding, as `>>` does in Windows PowerShell.
_WIDE = re.compile(rb"(?:\xff\xfe|\xfe\xff\0|\0)?(?:[\t-~]\0){8}")
_NARROW = re.compile(rb'\[[A-Za-z]{3,} "|\d\. ?[A-Za-z]+\d [A-Za-z]+\d[\s\d]{3}')


def _detect(sample: bytes, candidates: Sequence[str]) -> str | None:
    """Returns Python's name for the encoding, or None if `sample` is not text."""
    import chardet

    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=candidates)
    weights = {
        codecs.lookup(guess["encoding"]).name: guess["confidence"]
        for guess in guesses
        if guess["encoding"]
    }
    # chardet alone reads Genève and España as Central European, and one accent proves nothing.
    if "cp1252" in weights:
        is_scant = len(non_ascii_runs(sample).translate(None, b" \0")) < 2
        weights["cp1252"] *= 1000 if is_scant else 1.5
    return max(weights, key=weights.__getitem__, default=None)


def _are_utf8(runs: bytes) -> bool:
    # ß before a quote or an ellipsis is well-formed too, but that byte only begins N'Ko.
    return not runs or (0xDF not in runs and runs.decode(errors="replace").encode() == runs)


def _is_utf8(text: Bytes) -> bool:
    return _are_utf8(non_ascii_runs(text))


def _foreign_phrases(text: Bytes) -> Iterator[re.Match[bytes]]:
    return (found for found in _PHRASE.finditer(text) if not _is_utf8(found[0]))


def _eight_bit_encoding(text: bytes) -> str:
    """Goes by the words that are not UTF-8, since moves, dashes and ½ tell nothing."""
    words = dict.fromkeys(re.findall(rb"[A-Za-z\x80-\x95\x98-\xbc\xbe-\xff]+", text))
    sample = b" ".join(word for word in words if not _is_utf8(word))
    # Other alphabets write whole words in such bytes. A lone one is an accent or a sign.
    has_words = re.search(rb"[\x80-\xff]{2}|[\x80-\xff][a-h] ", sample + b" ")
    candidates = _LATIN + _OTHER_ALPHABETS if has_words else _LATIN
    return (_detect(sample, candidates) if sample else None) or "cp1252"


def _declared_encoding(label: str | None) -> str | None:
    """None leaves it to the bytes, so that no letter is lost if they are not UTF-8 after all."""
    try:
        b"a".decode(label or "ascii", "replace")
        name = codecs.lookup(label or "ascii").name
    except (LookupError, ValueError):  # such as "binary"
        return None
    # Browsers read Latin-1 as Windows-1252.
    return {"utf-8": None, "utf-8-sig": None, "ascii": None, "iso8859-1": "cp1252"}.get(name, name)


class FileEncoding(NamedTuple):
    """How a stretch of UTF-8 was stored in its file."""

    name: str = "utf-8"
    spans: Sequence[tuple[int, int]] | None = None  # if only these parts were in that encoding

    def size_of(self, text: Bytes, start: int, end: int) -> int:
        """Returns how many bytes of the file `text[start:end]` stands for."""
        if self.name == "utf-8":
            return end - start
        if self.spans is None:
            return len(text[start:end].decode(errors="replace").encode(self.name, "replace"))
        size = end - start
        for index in range(bisect_left(self.spans, start, key=itemgetter(1)), len(self.spans)):
            first, last = self.spans[index]
            if first >= end:
                break
            part = text[max(first, start) : min(last, end)]
            size -= len(part) - len(part.decode(errors="replace"))
        return size

    def encode(self, new: Bytes, text: Bytes, start: int, end: int) -> bytes:
        """Encodes `new` as `text[start:end]` was. It stays UTF-8 if that would lose a letter."""
        if self.name == "utf-8":
            return bytes(new)
        if self.spans is not None:
            characters = len(text[start:end].decode(errors="replace"))
            if self.size_of(text, start, end) != characters:
                return bytes(new)
        try:
            return new.decode(errors="replace").encode(self.name)
        except UnicodeEncodeError:
            return bytes(new)


class Decoder:
    """Reads one file, given as chunks. Without `encoding`, the bytes decide.

    An 8-bit encoding that is `declared` counts only for what is not UTF-8: many servers say Latin-1
    of any file.
    """

    def __init__(
        self,
        chunks: Iterator[Bytes],
        name: str,
        encoding: str | None = None,
        declared: str | None = None,
    ) -> None:
        declared = None if encoding else _declared_encoding(declared)
        is_eight_bit = declared and len(_HIGH_BYTES.decode(declared, "replace")) == len(_HIGH_BYTES)
        encoding = encoding or (None if is_eight_bit else declared)
        self._chunks = chunks
        self._name = name
        self._whole = encoding and codecs.lookup(encoding).name
        self._eight_bit = declared if declared and is_eight_bit else ""
        self._spans: deque[tuple[int, int]] = deque()
        self._given = self._taken = 0  # bytes of UTF-8
        self._failure: ReadError | None = None

    def take(self, size: int) -> FileEncoding:
        """Says how the next `size` bytes of the UTF-8 were stored."""
        start, self._taken = self._taken, self._taken + size
        spans = []
        while self._spans and self._spans[0][0] < self._taken:
            first, last = self._spans.popleft()
            spans.append((first - start, min(last, self._taken) - start))
            if last > self._taken:
                self._spans.appendleft((self._taken, last))
        return (
            FileEncoding(self._eight_bit, spans) if spans else FileEncoding(self._whole or "utf-8")
        )

    def chunks(self, is_start: bool = True) -> Iterator[Bytes]:
        """Yields valid UTF-8. If the file fails, all that was read comes first."""
        chunk = self._extended(b"", _HEAD)
        if is_start:
            self._settle(bytes(chunk[:_HEAD]))
        yield from self._converted(chunk) if self._whole else self._mended(chunk)
        if self._failure:
            raise self._failure

    def _next(self) -> Bytes:
        try:
            return b"" if self._failure else next(self._chunks, b"")
        except ReadError as error:
            self._failure = error
            return b""

    def _extended(self, chunk: Bytes, size: int) -> Bytes:
        parts, missing = [chunk] if chunk else [], size - len(chunk)
        while missing > 0 and (more := self._next()):
            parts.append(more)
            missing -= len(more)
        return parts[0] if len(parts) == 1 else b"".join(parts)

    def _settle(self, head: bytes) -> None:
        if not self._whole and not _PLAIN_HEAD.fullmatch(head):
            found = None if head.startswith(b"{\\rtf") else _detect(head, _UNICODE)
            if not found:
                raise self._failure or ReadError(self._name, "not-text")
            self._whole = found if found.startswith("utf-16") else None
        # With a byte order, the mark passes through, so that the file can be written back.
        if self._whole in ("utf-16", "utf-32"):
            is_big = head.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
            self._whole += "-be" if is_big else "-le"
        self._whole = self._whole and self._whole.removesuffix("-sig")

    def _stop_at(self, byte: int) -> None:
        self._failure = ReadError(self._name, "mixed-encodings", f"byte {byte}")

    def _converted(self, chunk: Bytes) -> Iterator[Bytes]:
        assert self._whole
        decoder, read = codecs.getincrementaldecoder(self._whole)("replace"), 0
        is_wide = self._whole.startswith(("utf-16", "utf-32"))
        while chunk:
            if is_wide and (narrow := _NARROW.search(chunk)):
                self._stop_at(read + narrow.start())
                chunk = chunk[: narrow.start()]
            text = decoder.decode(chunk)
            if is_wide and "\ufffe" in text:  # the mark of the other byte order
                text = text.partition("\ufffe")[0]
                self._stop_at(read + len(text.encode(self._whole, "replace")))
            yield text.encode(errors="replace")
            read, chunk = read + len(chunk), self._next()
        if not self._failure:
            yield decoder.decode(b"", True).encode()

    def _mended(self, chunk: Bytes) -> Iterator[Bytes]:
        read = 0
        while chunk:
            rest, runs = b"", non_ascii_runs(chunk)
            if 0 in runs:
                if wide := _WIDE.search(chunk := self._extended(chunk, len(chunk) + 20)):
                    self._stop_at(read + wide.start())
                    chunk = chunk[: wide.start()]
                runs = non_ascii_runs(chunk)
            if not (is_utf8 := _are_utf8(runs)):
                chunk, rest = self._whole_phrases(chunk)
            read += len(chunk)
            chunk = chunk if is_utf8 else self._recoded(chunk)
            self._given += len(chunk)
            yield chunk
            chunk = self._extended(rest, len(rest) + 1)

    def _whole_phrases(self, chunk: Bytes) -> tuple[bytes, bytes]:
        """Reads on far enough to judge, and sets aside a last phrase that may go on."""
        first = next(_foreign_phrases(chunk)).start()
        wanted = first + _SAMPLE
        text = bytes(self._extended(chunk, wanted))
        end = max(map(text.rfind, (b"\n", b"\r", b'"'))) + 1
        end = end if end > first else text.rfind(b" ") + 1
        if len(text) < wanted or end <= first:
            return text, b""
        return text[:end], text[end:]

    def _recoded(self, chunk: Bytes) -> bytes:
        text, done = bytearray(), 0
        for found in _foreign_phrases(chunk):
            if not self._eight_bit:
                start = max(0, found.start() - 40)
                self._eight_bit = _eight_bit_encoding(bytes(chunk[start : start + _SAMPLE // 2]))
            text += chunk[done : found.start()]
            start, done = self._given + len(text), found.end()
            text += found[0].decode(self._eight_bit, "replace").encode()
            self._spans.append((start, self._given + len(text)))
        return bytes(text + chunk[done:])


def is_plain_utf8(text: Bytes) -> bool:
    """Whether `text` is a whole file that a `Decoder` would leave as it is."""
    return bool(_PLAIN_HEAD.fullmatch(text, 0, _HEAD)) and 0 not in text and _is_utf8(text)


def decoded(
    data: bytes, name: str, encoding: str | None = None, declared: str | None = None
) -> tuple[str, str]:
    """Returns a whole file as text, with its encoding.

    What a page has `declared` counts unless its bytes are UTF-8, as after it is saved again.
    """
    if declared and not encoding and not _is_utf8(data) and 0 not in data[:_HEAD]:
        encoding = _declared_encoding(declared)
        encoding = None if (encoding or "").startswith("utf") else encoding  # not of these bytes
    decoder = Decoder(iter([data]), name, encoding)
    text = b"".join(decoder.chunks())
    stored = decoder.take(len(text))
    is_uniform = stored.spans is None or len(data) == len(text.decode())
    return text.decode(), stored.name if is_uniform else "utf-8"
