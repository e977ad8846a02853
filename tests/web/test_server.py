import gzip
import io
import random
import re
import socket
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import docx
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import rokade
from rokade_cli.web import app as app_module
from rokade_cli.web.app import create_app

ITALIAN = "1.e4 e5 2.Pf3 Pc6 3.Lc4 Lc5"


def post(client, path, text):
    return client.post(path, data=text)


def opened(client, name, data):
    return client.post("/open", query_string={"name": name}, data=data).json


def changed(text, offer):
    for start, end, new in sorted(offer["changes"], key=lambda change: change[0])[::-1]:
        text = text[:start] + new + text[end:]
    return text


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
        assert opened(client, name, b"1. e4 *")[0]["text"] == "1. e4 *\n"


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
    found = post(client, "/read", opened(client, name, data)[0]["text"]).json
    assert (len(found), found[0]["tags"]["White"]) == (games, "Zoë")


def test_what_a_page_says_around_its_game_goes_into_the_text(client):
    page = f'<meta name="date" content="2021-02-03"><p>Zo.<p><b>{ITALIAN}</b><footer>1999</footer>'
    assert opened(client, "a.html", page)[0]["text"] == f"Zo.\n\nDate: 2021\n\n**{ITALIAN}**"


def test_a_photo_does_not_count(client):
    report, file = docx.Document(), io.BytesIO()
    report.add_paragraph(ITALIAN)
    report.save(file)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("word/media/photo.jpeg", random.Random(1).randbytes(9 << 20))
    assert opened(client, "a.docx", file.getvalue())[0]["text"] == ITALIAN


def test_limits(client):
    assert post(client, "/read", "x" * 300_000).json == {"cause": "size", "detail": "256 KiB"}
    assert opened(client, "a.pgn", bytes(33 << 20))["detail"] == "32 MiB"
    assert (
        opened(client, "a.pgn.gz", gzip.compress(b"1. e4 *\n\n" * 5_000_000, 1))["cause"] == "size"
    )
    assert post(client, "/offers/0", "1. e5 {" + "lang " * 9000 + "} *").json["cause"] == "search"
    assert opened(client, "a.docx", b"no")["cause"] == "file"


@pytest.mark.parametrize("is_listed", [False, True])
def test_parquet_is_refused_before_it_unpacks(client, is_listed):
    moves, file = pa.DictionaryArray.from_arrays([0] * 2000, ["e4 " * 200_000]), io.BytesIO()
    column = pa.ListArray.from_arrays([0, 2000], moves) if is_listed else moves
    pq.write_table(pa.table({"moves": column}), file, compression="zstd", store_schema=False)
    assert opened(client, "a.parquet", file.getvalue()) == {"cause": "size", "detail": "4 MiB"}


def test_a_compressed_archive_does_not_fill_the_disk(client):
    data = gzip.compress(bytes(1 << 20), 9) * 3000
    assert opened(client, "a.zip.gz", data)["cause"] == "size"


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_nested_json_is_no_crash(client, name):
    for depth in (400, 900, 50_000):
        data = '{"moves": "e4", "a": ' + '{"a": ' * depth + "1" + "}" * (depth + 1)
        assert client.post(f"/open?name={name}", data=data).status_code < 500


def test_a_request_that_is_no_text(client):
    assert post(client, "/read", b"\xff").status_code == 400


def test_large_texts_leave_room_for_small_ones(monkeypatch):
    app, arrived, done, read = create_app(), Barrier(3), Event(), app_module.read_text

    def slow(text, *more):
        if len(text) > 100:
            arrived.wait(30)
            done.wait(30)
        return read(text, *more)

    monkeypatch.setattr(app_module, "read_text", slow)
    large = "1. e4 {" + "lang " * 9000 + "} *"
    with ThreadPoolExecutor(2) as pool:
        running = [pool.submit(post, app.test_client(), "/read", large) for _ in range(2)]
        arrived.wait(30)
        statuses = [post(app.test_client(), "/read", text).status_code for text in (large, "1. e4")]
        done.set()
    assert statuses + [one.result().status_code for one in running] == [503, 200, 200, 200]


def test_places_are_those_of_a_browser(client):
    text = f"😀 Zoë – René\n\n{ITALIAN}"
    start, end = post(client, "/read", text).json[0]["steps"][3]["span"]
    assert text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le") == "Pf3"


def test_the_user_picks_the_reading_and_a_sentence_goes_with_its_line(client):
    text = f"Speler C – Speler D\n\n{ITALIAN} Wat nu. 4.c3 Pf6 Dat is rustig. 4.d3 d6 Dat is taai."
    lines = {}
    for offer in post(client, "/offers/0", text).json:
        assert not post(client, "/read", changed(text, offer)).json[0]["faults"]
        pgn = post(client, "/pgn?game=0", changed(text, offer)).json
        lines[tuple(rokade.parse(pgn).san[6:])] = re.sub(r"(?s)\(.*?\)", "", pgn)
    assert set(lines) == {("c3", "Nf6"), ("d3", "d6")}
    assert "taai" not in lines["c3", "Nf6"] and "rustig" not in lines["d3", "d6"]


def test_a_promotion_is_offered_a_queen_first(client):
    offers = post(client, "/offers/0", "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8").json
    assert offers[0]["label"].endswith("bxa8=Q")


def test_a_mend_is_offered_once(client):
    text = "1.d4 d5 2.c4 e5 3.dxe5 d4 4.e3 Lb4+ 5.Ld2 dxe3 6.Lxb5 exf2+ 7.Ke2"
    labels = [offer["label"] for offer in post(client, "/offers/0?messages=nl", text).json]
    assert sum("Lxb4" in label for label in labels) == 1


DASHED = (
    "1. e4 - e5 2. Pf3 - Pc6 3. Lb5 - a6 4. La4 - Pf6 5. d3 - d6 6. c3 - g6 7. h3 - h6 8. Le3 - Lg7"
)


@pytest.mark.parametrize("line_end", [" ", "\n"])
@pytest.mark.parametrize(
    ("right", "wrong"),
    [("Pf3", "Pf4"), ("Pc6", "Pc5"), ("La4", "La3"), ("d3", "d5"), ("d6", "d4"), ("e5", "e3")],
)
def test_a_mend_leaves_the_right_moves_of_a_score_with_dashes(client, right, wrong, line_end):
    text = re.sub(r" (?=\d\.)", line_end, DASHED.replace(right, wrong))
    offers = post(client, "/offers/0", text).json
    mended = [[text[start:end] for start, end, _ in offer["changes"]] for offer in offers]
    assert mended[0] == [wrong] and {*map(len, mended)} == {1}


def test_a_slip_in_a_score_that_could_be_long_notation(client):
    text = "1. Nf3-f5 2. b3-h5 3. c3-c5 4. a4-e5 5. a8-b6 6. g3-e4 7. a6-f4"
    [(start, end, new)] = post(client, "/offers/0", text).json[0]["changes"]
    assert (text[start:end], new[:2]) == ("a8", "a5")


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
