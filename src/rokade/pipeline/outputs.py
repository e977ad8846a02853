"""What all commands do alike when they write games or reports."""

from collections.abc import Callable, Sequence

from rokade.formats.registry import suffix_in
from rokade.formats.served import name_beforehand
from rokade.reports.terminal import printable_lines
from rokade.storage.compression import COMPRESSORS
from rokade.storage.output_files import Output, is_folder, is_path, output_name, suffix_of
from rokade.storage.sources import Source

# The names that promise a format. Any other name, such as .txt or .out, may hold any text.
_PROMISES = {
    "PGN": ".pgn",
    "JSON Lines": ".jsonl .ndjson",
    "HTML": ".html .htm .xhtml",
    "Parquet": ".parquet .pq",
    "Markdown": ".md .markdown",
    "Word": ".docx",
    "CSV": ".csv",
    "EPD": ".epd .fen",
    "other": ".tsv .json .xml .xls .xlsx .ods .odt .doc .rtf .pdf .epub .mht .mhtml .zip .7z .tar "
    ".feather .arrow .db .sqlite .duckdb .cbh .cbv .si4 .png .svg",
}
_PROMISED = {suffix: name for name, suffixes in _PROMISES.items() for suffix in suffixes.split()}


def promised_format(output: Output | None) -> str | None:
    """Returns the format that the name of `output` makes a reader expect."""
    if not is_path(output) or is_folder(output):
        return None
    return _PROMISED.get(suffix_in(output_name(output)))


def refuse_other_name(output: Output | None, format: str) -> None:
    """No format is written under the name of another."""
    if not output or not is_path(output) or is_folder(output):
        return
    is_text_name = suffix_of(output) in (".txt", *COMPRESSORS)
    if promised_format(output) not in (None, format) or (
        is_text_name and format in ("Parquet", "Word")
    ):
        advice = _PROMISES.get(format, ".txt").split()[0]
        raise ValueError(f"{output_name(output)} would hold {format}; name the output {advice}")


def _form_of(source: Source) -> str | None:
    name = name_beforehand(source)
    if source.download:  # its turn may be hours away
        source.download.hang_up()
    return _PROMISED.get(suffix_in(name))


def own_format(sources: Sequence[Source], output: Output | None) -> str:
    """Documents that keep their form in `output` are in that format. All else is written as PGN."""
    promised = promised_format(output)
    is_document = promised in ("HTML", "Markdown", "Word") and {*map(_form_of, sources)} == {
        promised
    }
    # Two Word files cannot be joined.
    return (
        promised
        if promised and is_document and (promised != "Word" or len(sources) == 1)
        else "PGN"
    )


def layout_format(sources: Sequence[Source], output: Output | None) -> str:
    """With its layout kept, a web page or Markdown stays what it is."""
    forms = map(_form_of, sources if promised_format(output) else ())
    markup = next((form for form in forms if form in ("HTML", "Markdown")), None)
    return markup or own_format(sources, output)


class Joiner:
    """Copies the text of one file after another's, on a line of its own."""

    def __init__(self, write: Callable[[bytes], None], to_terminal: bool) -> None:
        self._write = write
        self._to_terminal = to_terminal
        self._is_in_line = False

    def __call__(self, text: bytes, begins_file: bool) -> None:
        if text:
            text = b"\n\n" + text if begins_file and self._is_in_line else text
            self._write(printable_lines(text) if self._to_terminal else text)
            self._is_in_line = not text.endswith((b"\n", b"\r", b"\0"))
