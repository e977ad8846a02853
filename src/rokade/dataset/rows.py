"""Shows each game, or each ply, to the fillers of a table's columns."""

import cython
import pyarrow as pa
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, Count, Flag, Object, Size, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.dataset import columns
from cython.cimports.rokade.dataset.row import Filler, Measure, Remarks, RemarksPtr, Row, RowPtr
from cython.cimports.rokade.dataset.rows import Output, OutputPtr, Stretch
from cython.cimports.rokade.dataset.stretches import STRETCH, Store
from cython.cimports.rokade.engine import endings, material, position as positions
from cython.cimports.rokade.engine.endings import History
from cython.cimports.rokade.engine.move_bits import MoveBits
from cython.cimports.rokade.game import move_times
from cython.cimports.rokade.game.headers import start as starts
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    games,
    records as game_records,
)
from cython.cimports.rokade.game.model.games import Verdict
from cython.cimports.rokade.game.model.outcomes import Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag
from cython.cimports.rokade.game.model.tokens import Place

from rokade.dataset.layout import Layout
from rokade.dataset.move_columns import MOVE_COLUMNS
from rokade.dataset.schema import Table
from rokade.dataset.tag_columns import POSITION_TAGS
from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.game.model.batch import Batch
from rokade.pgn.writer import writer_with


@cython.final
@cython.cclass
class Rows:
    """For one thread."""

    outputs: OutputPtr
    count: Count
    row: Row
    stretch: Stretch
    has_plies: Flag
    has_positions: Flag
    needs_stats: Flag
    needs_times: Flag
    first_ply: Count
    last_ply: Count
    stats: Buffer
    remarks: Buffer
    history: History
    schema: Object
    types: Object
    sources: Object

    def __init__(self, table: Table, layout: Layout) -> None:
        self.outputs = cast(OutputPtr, calloc(len(table.columns), sizeof(Output)))
        if self.outputs == NULL:
            raise MemoryError
        self.schema, self.sources = table.batch_schema, {}
        self.types = self.schema.types
        self.has_plies, self.has_positions = table.name == "moves", table.has_positions
        self.needs_times = table.needs("times")
        self.needs_stats = table.needs("stats") or self.needs_times
        self.row.with_pgn = layout.with_pgn and "pgn" in table.column_names
        self.row.flips, self.first_ply, self.last_ply = (
            layout.flips,
            layout.first_ply,
            layout.last_ply,
        )
        for spec, field in zip(table.columns, self.schema, strict=True):
            output: OutputPtr = self.outputs + self.count
            self.count += 1
            columns.prepare_column(address(output.column), field.type)
            output.fill = cast(Filler, cast(cython.size_t, spec.filler))
            output.measure = cast(Measure, cast(cython.size_t, spec.filler))
            output.store = cast(Store, cast(cython.size_t, spec.store))
            output.argument = spec.argument
            output.is_per_ply = spec in (*MOVE_COLUMNS, POSITION_TAGS)

    def __dealloc__(self) -> None:
        index: Count
        for index in range(self.count):
            columns.release_column(address(self.outputs[index].column))
        free(self.outputs)
        buffer.release(address(self.stats))
        buffer.release(address(self.remarks))
        buffer.release(address(self.history.visits))

    def __len__(self) -> int:
        return int(self.outputs[0].column.length)

    def add(self, batch: Batch, diagnostics: list[PlacedDiagnostic], first: Count = 0) -> None:
        """The wanted games from index `first` on."""
        records: RecordsPtr = batches.records_in(batch)
        source: bytes = batch.block.source.encode()
        self.row.records, self.row.source = records, Span(source, len(source))
        self.row.source_key = self.sources.setdefault(source, len(self.sources))
        remarks: RemarksPtr = cast(
            RemarksPtr,
            buffer.reserve(address(self.remarks), (len(batch) + 1) * sizeof(Remarks)),
        )
        texts = gather_remarks(remarks, batch, diagnostics, self.row.with_pgn)
        index: Count
        with cython.nogil:
            for index in range(first, game_records.game_count(records)):
                self.row.record = game_records.record_at(records, index)
                self.row.game, self.row.remarks = records.first_game + index, remarks + index
                if self.row.record.verdict == Verdict.WANTED:
                    self.add_game()
        texts.clear()

    @cython.cfunc
    @cython.nogil
    def add_game(self) -> Void:
        row: RowPtr = address(self.row)
        if self.needs_stats:
            row.stats = move_times.read_stats(row.records, row.record, address(self.stats))
        if self.needs_times:
            move_times.add_move_times(row.records, row.record, row.stats)
        rows: Size = self.add_plies() if self.has_plies else 1
        index: Count
        for index in range(self.count if rows else 0):
            output: OutputPtr = self.outputs + index
            if not output.is_per_ply:
                row.argument = output.argument
                output.fill(address(output.column), row)
            if not output.is_per_ply and rows > 1:
                columns.repeat_last(address(output.column), rows - 1)

    @cython.cfunc
    @cython.nogil
    def add_plies(self) -> Size:
        """Plays the main line once more."""
        row: RowPtr = address(self.row)
        if self.has_positions and not row.record.outcome.plies:
            return self.add_position()
        if row.record.outcome.plies < self.first_ply:
            return 0
        row.after = self.stretch.positions
        starts.set_up(row.after, row.records, row.record)
        endings.begin_history(address(self.history), row.after)
        row.cursor, row.ply = cursors.main_line(row.records, row.record), 0
        row.balance = material.material_balance(row.after)
        count: Count = 0
        while row.ply < self.last_ply and cursors.next_move(address(row.cursor)):
            row.ply += 1
            row.move, row.before, row.after = row.cursor.token.move, row.after, row.after + 1
            row.after[0] = row.before[0]
            positions.play(row.after, row.move)
            row.repetitions = endings.remember(address(self.history), row.after)
            if row.after.variant:
                row.balance = material.material_balance(row.after)
            else:
                row.balance += material.points_won(row.move) * (1 - 2 * row.before.turn)
            self.stretch.rows[count] = row[0]
            count += row.ply >= self.first_ply
            if row.after == self.stretch.positions + STRETCH:
                self.add_stretch(count)
                self.stretch.positions[0] = row.after[0]
                row.after, count = self.stretch.positions, 0
        self.add_stretch(count)
        return row.ply - self.first_ply + 1

    @cython.cfunc
    @cython.nogil
    def add_position(self) -> Size:
        row: RowPtr = address(self.row)
        if not (row.record.outcome.has_position and games.has_tag(row.record, KnownTag.FEN)):
            return 0
        row.before = row.after = address(row.record.outcome.position)
        row.move = MoveBits.NULL_MOVE
        self.stretch.rows[0] = row[0]
        self.add_stretch(1)
        return 1

    @cython.cfunc
    @cython.nogil
    def add_stretch(self, count: Count) -> Void:
        values = declare(Count[STRETCH])
        rows: RowPtr = self.stretch.rows
        index: Count
        ply: Count
        for index in range(self.count):
            output: OutputPtr = self.outputs + index
            if output.store:
                for ply in range(count):
                    values[ply] = output.measure(rows + ply, output.argument)
                output.store(address(output.column), values, count)
            elif output.is_per_ply:
                for ply in range(count):
                    output.fill(address(output.column), rows + ply)

    def take(self) -> Object:
        """The rows so far, as a record batch."""
        self.sources.clear()
        arrays = [
            columns.take_array(address(self.outputs[cast(Count, index)].column), type)
            for index, type in enumerate(self.types)
        ]
        return pa.RecordBatch.from_arrays(arrays, schema=self.schema)


@cython.cfunc
def gather_remarks(
    remarks: RemarksPtr, batch: Object, diagnostics: Object, with_pgn: Flag
) -> Object:
    """Returns the texts that they point into."""
    records: RecordsPtr = batches.records_in(batch)
    block = batch.block
    is_transcoded: Flag = block.encoding.name != "utf-8"
    has_rows: Flag = block.rows is not None
    offset: int64_t = block.offset
    place: Place = 0
    index: Count
    for index in range(game_records.game_count(records)):
        start: Place = game_records.record_at(records, index).start
        offset += (
            block.encoding.size_of(block.text, place, start) if is_transcoded else start - place
        )
        place = start
        remarks[index] = Remarks(-1 if has_rows else offset, "", "", 0, "")
    texts = []
    for _, game, diagnostic, _ in reversed(diagnostics):
        if diagnostic.severity == "error":
            code: bytes = diagnostic.code.encode()
            message: bytes = diagnostic.message.replace("\0", " ").encode()
            texts += [code, message]
            index = game - records.first_game
            remarks[index] = Remarks(remarks[index].offset, code, message, diagnostic.ply or 0, "")
    for index in batch.out_of_order():
        if with_pgn or game_records.record_at(records, index).outcome.validity != Validity.VALID:
            pgn: bytes = writer_with().write(batch, index).rstrip()
            texts.append(pgn)
            remarks[index].pgn = pgn
    return texts
