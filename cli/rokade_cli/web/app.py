"""The routes. Each request brings the whole text, so nothing is kept between two."""

import io
import mimetypes
from collections.abc import Collection

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import RequestEntityTooLarge

from rokade.api import CATALOGUES, LANGUAGES, Messages, ReadError
from rokade_cli.web import guards
from rokade_cli.web.guards import RefusalError
from rokade_cli.web.offers import offers_for
from rokade_cli.web.readings import ReadGame, read_text
from rokade_cli.web.uploads import documents_in
from rokade_cli.web.views import Places, game_view, legal_moves


class _Upload(io.BytesIO):
    """The name only says which format it is."""

    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(data)
        self.name = name


def _sent_text() -> str:
    if (request.content_length or 0) > guards.MAX_TEXT:
        raise guards.too_much_text()
    return request.get_data().decode()


def _words(say: Messages) -> dict[str, object]:
    letters = {code: say.language(language) for code, language in LANGUAGES.items()}
    return {"words": say.starting_with("page-"), "letters": letters}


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

    def messages() -> Messages:
        return Messages(request.args.get("messages", "en"))

    def read() -> tuple[str, list[ReadGame]]:
        text = _sent_text()
        with workload.taking_on(len(text)):
            return text, read_text(text, messages().code)

    @app.get("/")
    def index() -> Response:
        return app.send_static_file("index.html")

    @app.get("/words")
    def words() -> Response:
        return jsonify({code: _words(Messages(code)) for code in CATALOGUES})

    @app.get("/moves")
    def moves() -> Response:
        return jsonify(
            legal_moves(request.args["fen"], request.args["variant"], request.args["to"])
        )

    @app.post("/open")
    def open_file() -> Response:
        with workload.taking_on(guards.MAX_UPLOAD):  # a small file may unpack to much
            return jsonify(documents_in(_Upload(request.get_data(), request.args["name"])))

    @app.post("/read")
    def reading() -> Response:
        text, games = read()
        say, places = messages(), Places(text)
        return jsonify([game_view(game, say, places) for game in games])

    @app.post("/offers/<int:index>")
    def offers(index: int) -> Response:
        text, games = read()
        (start, end), places = games[index].span, Places(text)
        if end - start > guards.MAX_SEARCHED_GAME:
            raise RefusalError(413, "search", f"{guards.MAX_SEARCHED_GAME >> 10} KiB")
        with workload.taking_on(4 * (end - start)):
            found = list(offers_for(text, games[index], messages()))
        return jsonify(
            [
                {
                    "fault": places([fault])[0],
                    "label": label,
                    "changes": [[*places(change[:2]), change.text] for change in changes],
                }
                for fault, label, changes in found
            ]
        )

    @app.post("/pgn")
    def pgn() -> Response:
        games, to = read()[1], request.args.get("to", "en")
        index = request.args.get("game", type=int)
        return jsonify(
            "".join(entry.game.pgn(to) for entry in (games if index is None else [games[index]]))
        )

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
        return _refusal(422, "file", f"{error.source}: {messages()(error.cause)}{detail}")

    for malformed in (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        app.register_error_handler(malformed, lambda error: _refusal(400, "request", str(error)))
    return app
