import gzip
import io
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest

import rokade
from rokade_cli.web import app as app_module
from rokade_cli.web.app import create_app

ITALIAN = "1.e4 e5 2.Pf3 Pc6 3.Lc4 Lc5"


def post(client, path, text, **more):
    return client.post(path, json={"draft": [text, [], []], **more})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8064", "Origin": "http://127.0.0.1:8064"}, 200),
        ({"Host": "[::1]:8064"}, 200),
        ({"Host": "localhost:8064", "Origin": "https://club.example"}, 200),
        ({"Host": "club.example"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "192.0.2.1"}, 403),
        ({"Host": "localhost:8064", "Origin": "http://localhost:9"}, 403),
        ({"Host": "localhost", "Origin": "null"}, 403),
    ],
)
def test_who_is_answered(client, headers, status):
    response = client.post("/read", json={"draft": ["", [], []]}, headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_name_is_no_path(client, tmp_path):
    (tmp_path / "own.pgn").write_text("1. d4 *")
    for name in (str(tmp_path / "own.pgn"), f"file://{tmp_path}/own.pgn", str(tmp_path), "-"):
        assert (
            client.post("/open", query_string={"name": name}, data=b"1. e4 *").json[0] == "1. e4 *"
        )


@pytest.mark.parametrize(
    ("name", "data", "games"),
    [
        ("a.txt", "Zoë – René\r\n\r\n1.e4 e5\r\n".encode("utf-16"), 1),
        ("a.txt", "Zoë – René\r\n\r\n1.e4 e5\r\n".encode("cp1252"), 1),
        ("a.pgn.gz", gzip.compress('[White "Zoë"]\n\n1. e4 *'.encode()), 1),
        ("a.csv", "white;moves\nZoë;e4 e5\nb;d4\n".encode(), 2),
    ],
    ids=["utf-16", "cp1252", "gzip", "csv"],
)
def test_formats(client, name, data, games):
    draft = client.post(f"/open?name={name}", data=data).json
    found = client.post("/read", json={"draft": draft}).json["games"]
    assert (len(found), found[0]["tags"]["White"]) == (games, "Zoë")


def test_limits(client):
    assert post(client, "/read", "x" * 300_000).json == {"cause": "size", "detail": "256 KiB"}
    assert client.post("/open?name=a.pgn", data=bytes(5 << 20)).json["detail"] == "4 MiB"
    bomb = gzip.compress(b"1. e4 *\n\n" * 5_000_000, 1)
    assert client.post("/open?name=a.pgn.gz", data=bomb).json["cause"] == "size"
    assert post(client, "/offers/0", "1. e5 {" + "lang " * 9000 + "} *").json["cause"] == "search"
    assert client.post("/open?name=a.docx", data=b"no").json["cause"] == "file"


@pytest.mark.parametrize(
    "sent",
    [[], {"draft": 3}, {"draft": [1, [], []]}, {"draft": ["é", [], []], "changes": [[1, 9, ""]]}],
)
def test_malformed_requests(client, sent):
    assert client.post("/read", json=sent).status_code == 400


def test_large_texts_leave_room_for_small_ones(monkeypatch):
    app, arrived, done, read = create_app(), Barrier(3), Event(), app_module.read_draft

    def slow(draft, *more):
        if len(draft.text) > 100:
            arrived.wait(30)
            done.wait(30)
        return read(draft, *more)

    monkeypatch.setattr(app_module, "read_draft", slow)
    large = "1. e4 {" + "lang " * 9000 + "} *"
    with ThreadPoolExecutor(2) as pool:
        running = [pool.submit(post, app.test_client(), "/read", large) for _ in range(2)]
        arrived.wait(30)
        statuses = [post(app.test_client(), "/read", text).status_code for text in (large, "1. e4")]
        done.set()
    assert statuses + [one.result().status_code for one in running] == [503, 200, 200, 200]


def test_the_pieces_are_the_text(client):
    text = f"😀 Zoë – René\n\n{ITALIAN} Of 3...Pf6 4.d3. 4.Pd5 Pf6 5.Q@ 1-0"
    assert "".join(piece["text"] for piece in post(client, "/read", text).json["pieces"]) == text


def test_the_user_picks_the_reading(client):
    text = f"Speler A – Speler B\n\n1.d4 d5 2.c4 e6 3.Pc3 Pf6 1-0\n\nSpeler C – Speler D\n\n{ITALIAN} Wat nu. 4.c3 Pf6 Dat is zo. 4.d3 d6 Dat is zo."
    offers = post(client, "/offers/1", text).json
    lines = set()
    for offer in offers:
        assert (
            post(client, "/read", text, changes=offer["changes"]).json["games"][1]["needsAttention"]
            is False
        )
        lines.add(
            tuple(
                rokade.parse(post(client, "/pgn?game=1", text, changes=offer["changes"]).json).san[
                    6:
                ]
            )
        )
    assert lines == {("c3", "Nf6"), ("d3", "d6")}


def test_a_correction_stays_with_its_game(client):
    text = "1. e4 e5 1-0\n\n1. f3 e5 2. g4 Dh4 0-1"
    anchor = post(client, "/read", text).json["games"][1]["anchor"]
    sent = {
        "draft": [text, [], [[anchor, {"White": "Zoë", "Result": "1-0"}]]],
        "typed": f"1. c4 *\n\n{text}",
    }
    games = list(rokade.read(io.StringIO(client.post("/pgn", json=sent).json)))
    assert [game.tags["White"] for game in games] == ["?", "?", "Zoë"]
    faults = client.post("/read", json=sent).json["games"][2]["faults"]
    assert "result-contradicts-board" in [fault["code"] for fault in faults]


def test_a_port_in_use(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "--port" in result.stderr


def test_a_missing_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "waitress", None)
    result = run("serve")
    assert (result.exit_code, result.stderr) == (
        2,
        "error: the page needs the extra web: pip install 'rokade[web]'\n",
    )
