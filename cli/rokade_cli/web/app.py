"""The routes. Each request brings the whole draft, so nothing is kept between two."""

import io
import mimetypes
from collections.abc import Collection
from typing import Any

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import RequestEntityTooLarge

from rokade.api import LANGUAGES, Messages, ReadError
from rokade.game.document import Replacement
from rokade_cli.web import guards
from rokade_cli.web.drafts import Draft, open_drafts
from rokade_cli.web.guards import RefusalError
from rokade_cli.web.offers import offers_for
from rokade_cli.web.readings import ReadGame, board_svg, read_draft, view_of

_CORRECTABLE = ("White", "Black", "Event", "Date", "Result")


class _Upload(io.BytesIO):
    """The name only says which format it is."""

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(data)
        self.name = name


def _text(value: object) -> str:
    """A browser's string may hold half a character."""
    if not isinstance(value, str):
        raise ValueError("expected a text")
    return value.encode(errors="replace").decode()


def _checked(draft: Draft) -> Draft:
    if len(draft.text.encode()) > guards.MAX_TEXT:
        raise RefusalError(413, "size", f"{guards.MAX_TEXT >> 10} KiB")
    return draft


def _draft(sent: Any) -> Draft:
    """With what the request asks to change in it."""
    text, emphasis, corrections = sent["draft"]
    size = len(_text(text).encode())
    draft = _checked(
        Draft(
            _text(text),
            sorted(
                ((min(size, abs(int(place))), [*map(_text, labels)]) for place, labels in emphasis),
                key=lambda run: run[0],
            ),
            [
                (int(place), {name: _text(tags[name]) for name in _CORRECTABLE if name in tags})
                for place, tags in corrections
            ],
        )
    )
    if len(sent.get("changes", ())) > 200:
        raise ValueError("too many changes")
    draft = draft.changed(
        Replacement(int(start), int(end), _text(new)) for start, end, new in sent.get("changes", ())
    )
    if "typed" in sent:
        draft = draft.retyped(_checked(Draft(_text(sent["typed"]))).text)
    if "pasted" in sent:
        start, end, other = sent["pasted"]
        draft = draft.pasted(int(start), int(end), _draft({"draft": other}))
    return _checked(draft)


def _refusal(status: int, cause: str, detail: str = "") -> tuple[Response, int]:
    return jsonify(cause=cause, detail=detail), status


def create_app(names: Collection[str] = (), is_loopback: bool = True) -> Flask:
    """`names` are those that it may be called by, besides localhost."""
    # Python would ask the registry of Windows, where another program may have put text/plain.
    for suffix, kind in (
        (".js", "text/javascript"),
        (".css", "text/css"),
        (".svg", "image/svg+xml"),
        (".html", "text/html"),
    ):
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = guards.MAX_UPLOAD
    app.before_request(lambda: guards.check_caller([name.lower() for name in names], is_loopback))
    app.after_request(guards.with_headers)
    workload = guards.Workload()

    def messages() -> str:
        return Messages(request.args.get("messages", "en")).code

    def read() -> tuple[Draft, list[ReadGame]]:
        draft = _draft(request.get_json())
        with workload.taking_on(len(draft.text)):
            try:
                return draft, read_draft(draft, messages(), guards.MAX_GAMES)
            except OverflowError:
                raise RefusalError(413, "tooMany", guards.MAX_GAMES) from None

    @app.get("/")
    def index() -> Response:
        return app.send_static_file("index.html")

    @app.get("/languages")
    def languages() -> Response:
        say = Messages(messages())
        return jsonify([(code, say.language(language)) for code, language in LANGUAGES.items()])

    @app.get("/board.svg")
    def board() -> Response:
        faults, last = (
            [square % 64 for square in request.args.getlist(name, int)]
            for name in ("fault", "last")
        )
        svg = board_svg(request.args["fen"], faults, last, "flipped" in request.args)
        return Response(svg, mimetype="image/svg+xml", headers={"Cache-Control": "max-age=3600"})

    @app.post("/open")
    def open_file() -> Response:
        file = _Upload(request.get_data(), request.args["name"])
        # A small archive may hold a large document.
        is_text = file.name.lower().endswith((".txt", ".pgn", ".md", ".html", ".htm"))
        is_word = file.name.lower().endswith(".docx")
        with workload.taking_on(len(file.getvalue()) if is_text or is_word else guards.MAX_UPLOAD):
            return jsonify(open_drafts([file], guards.MAX_TEXT))

    @app.post("/read")
    def reading() -> Response:
        draft, games = read()
        return jsonify(draft=draft, **view_of(draft, games, messages()))

    @app.post("/offers/<int:index>")
    def offers(index: int) -> Response:
        draft, games = read()
        start, end = games[index].span
        if end - start > guards.MAX_SEARCHED_GAME:
            raise RefusalError(413, "search", f"{guards.MAX_SEARCHED_GAME >> 10} KiB")
        with workload.taking_on(4 * (end - start)):
            return jsonify(
                [offer._asdict() for offer in offers_for(draft, games[index], messages())]
            )

    @app.post("/pgn")
    def pgn() -> Response:
        games, index = read()[1], request.args.get("game", type=int)
        chosen = games if index is None else [games[index]]
        return jsonify("".join(one.game.pgn(request.args.get("to", "en")) for one in chosen))

    @app.errorhandler(RefusalError)
    def refused(error: RefusalError) -> tuple[Response, int]:
        return _refusal(error.status, error.cause, error.detail)

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: Exception) -> tuple[Response, int]:
        return _refusal(413, "size", f"{guards.MAX_UPLOAD >> 20} MiB")

    @app.errorhandler(ReadError)
    def unreadable(error: ReadError) -> tuple[Response, int]:
        if error.cause == "document-size":
            return _refusal(413, "size", error.detail)
        detail = f" ({error.detail})" if error.detail else ""
        return _refusal(422, "file", f"{error.source}: {Messages(messages())(error.cause)}{detail}")

    for malformed in (ValueError, TypeError, LookupError, OverflowError):
        app.register_error_handler(malformed, lambda error: _refusal(400, "request", str(error)))
    return app
