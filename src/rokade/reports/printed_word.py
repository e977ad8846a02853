"""Games as a Word file, for an editor. Its styles can be changed to suit a magazine."""

import io
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from rokade.engine.snapshot import Snapshot
from rokade.game.document import DECOR_STYLE
from rokade.reports.printed import Paragraph, Part, Run

_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")
_SQUARE = Pt(22)


class _Writer:
    def __init__(self) -> None:
        self.document: Any = docx.Document()
        self.document.core_properties.author = self.document.core_properties.comments = ""
        self._style_id = cache(self._new_style)
        # python-docx would search the body for its end at every paragraph.
        self._end = self.document.add_paragraph()

    def _new_style(self, name: str) -> str:
        if name == "title":
            return str(self.document.styles["Heading 2"].style_id)
        is_paragraph = name.islower()
        kind = WD_STYLE_TYPE.PARAGRAPH if is_paragraph else WD_STYLE_TYPE.CHARACTER
        style = self.document.styles.add_style(f"Chess {name}" if is_paragraph else name, kind)
        if is_paragraph:
            style.font.bold, style.font.italic = name == "moves", name == "subtitle"
            style.paragraph_format.space_after = Pt(3)
        return str(style.style_id)

    def _add_run(self, paragraph: Any, run: Run) -> Any:
        added = paragraph.add_run(_NOT_IN_XML.sub(" ", run.text))
        if run.style:
            added._r.style = self._style_id(run.style)
        if run.is_hidden:
            added._r.style = self._style_id(run.style or "PgnText")
            added.font.hidden = True
        return added

    def _add_diagram(self, position: Snapshot) -> None:
        table = self.document.add_table(8, 8)
        self._end._p.addprevious(table._tbl)
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        for column in table.columns:
            column.width = _SQUARE
        for rank, row in zip(range(7, -1, -1), table.rows, strict=True):
            row.height = _SQUARE
            for file, cell in enumerate(row.cells):
                cell.width, paragraph = _SQUARE, cell.paragraphs[0]
                paragraph.alignment, paragraph.paragraph_format.keep_with_next = (
                    WD_ALIGN_PARAGRAPH.CENTER,
                    rank > 0,
                )
                paragraph.paragraph_format.space_after = 0
                shade = "EFDFC0" if (rank + file) % 2 else "C9AA82"
                cell._tc.get_or_add_tcPr().append(
                    parse_xml(f'<w:shd {nsdecls("w")} w:val="clear" w:fill="{shade}"/>')
                )
                if placed := position.piece_at(8 * rank + file):
                    figurine = (" ♙♘♗♖♕♔", " ♟♞♝♜♛♚")[placed.color][placed.piece]
                    self._add_run(paragraph, Run(figurine, DECOR_STYLE)).font.size = Pt(14)

    def add(self, part: Part) -> None:
        if not isinstance(part, Paragraph):
            self._add_diagram(part)
            return
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = self._style_id(part.kind)
        for run in part.runs:
            self._add_run(paragraph, run)


def write_games(games: Iterable[list[Part]], write: Callable[[bytes], None]) -> None:
    writer, file = _Writer(), io.BytesIO()
    for parts in games:
        for part in parts:
            writer.add(part)
    writer.document.save(file)
    write(file.getvalue())
