"""How a web server is asked, and what is made of its answers."""

import base64
import gzip
import io
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster

import oracle
import rokade
from helpers import CLUB, packed, zipped
from rokade.dataset.resume import digest
from web_site import WebSite

GAMES = CLUB.read_bytes()
TABLE = b"White,Black,moves\nA,B,1. e4 e5 1-0\nC,D,1. d4 d5 0-1\n"
NOON, LATER = "Mon, 01 Jan 2024 12:00:00 GMT", "Mon, 01 Jan 2024 12:01:00 GMT"


def whites(address, **options):
    return [game.tags["White"] for game in rokade.read(address, **options)]


def parquet():
    file = io.BytesIO()
    pq.write_table(pa.table({"White": ["A", "C"], "moves": ["e4", "d4"]}), file)
    return file.getvalue()


def archive(text):
    file = io.BytesIO()
    zipped({"a.pgn": text}, file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("script", "pauses"),
    [
        ([(503, {}), (502, {}), (500, {})], [1, 2, 4]),
        ([(0, {})], [1]),
        ([(429, {"Retry-After": 7}), (503, {"Retry-After": 90})], [7, 90]),
        ([(429, {})], [60]),
    ],
)
def test_a_pause_before_each_new_try(site, script, pauses):
    site.script = list(script)
    assert rokade.validate(site.put("a.pgn", GAMES)).valid == 4
    assert (site.pauses, site.most_open) == (pauses, 1)


def test_retry_after_as_a_date(site, monkeypatch):
    monkeypatch.setattr("urllib3.util.retry.time.time", lambda: 1704110400)  # noon
    site.script = [(503, {"Retry-After": LATER})]
    assert (rokade.validate(site.put("a.pgn", GAMES)).valid, site.pauses) == (4, [60])


@pytest.mark.parametrize(
    ("step", "tries", "said"),
    [
        ((404, {}), 1, "404: Not Found"),
        ((503, {}), 6, "503: Service Unavailable"),
        ((0, {}), 4, "closed connection"),
        ((302, {"Location": "a.pgn?token=hunter4"}), 11, "too many redirects"),
        ((302, {"Location": "file:///a.pgn"}), 1, "no web address"),
    ],
)
def test_giving_up_takes_one_line(site, step, tries, said, run):
    site.script = [step] * 20
    result = run("validate", site.address.replace("//", "//me:hunter2@") + "/a.pgn?key=hunter3")
    assert (result.exit_code, len(site.requests), "hunter" in result.output) == (2, tries, False)
    assert said in result.stderr.splitlines()[0]


def test_a_port_where_nobody_listens(site):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(
            rokade.ReadError, match=r"pgn: cannot-read \(.Errno \d+. Connection ref"
        ):
            rokade.validate(f"http://127.0.0.1:{unused.getsockname()[1]}/a.pgn?key=hunter3")
    assert site.pauses == [1, 2]


@pytest.mark.parametrize(
    ("headers", "validator"),
    [
        ({"ETag": '"a"'}, '"a"'),
        ({"ETag": None, "Last-Modified": NOON, "Date": LATER}, NOON),
        ({"ETag": 'W/"a"'}, None),
        ({"ETag": 'W/"a"', "Last-Modified": NOON, "Date": LATER}, None),
        ({"ETag": None, "Last-Modified": NOON, "Date": "Mon, 01 Jan 2024 12:00:01 GMT"}, None),
        ({"ETag": None, "Last-Modified": NOON}, None),
        ({"ETag": None, "Last-Modified": "yesterday", "Date": LATER}, None),
        ({"ETag": None}, None),
    ],
)
def test_only_a_strong_validator_joins_two_answers(site, headers, validator, run):
    site.gives_ranges, site.headers = True, headers
    assert whites(site.put("a.parquet", parquet())) == ["A", "C"]
    assert (len(site.requests) > 1) == bool(validator)
    site.requests, site.most_at_once = [], len(GAMES) - 100
    result = run("validate", site.put("a.pgn", GAMES))
    if validator:
        assert (result.exit_code, site.asked("If-Range"), site.pauses) == (
            0,
            [None, validator],
            [1],
        )
    else:
        assert (result.exit_code, len(site.requests)) == (2, 1)
        assert "broke off" in result.stderr


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ((200, {"ETag": '"b"'}), "has changed"),
        ((206, {"ETag": '"b"', "Content-Range": f"bytes 500-599/{len(GAMES)}"}), "has changed"),
        ((206, {"ETag": '"a"', "Content-Range": "bytes 500-599/600"}), "has changed"),
        ((206, {"ETag": '"a"', "Content-Range": f"bytes 0-99/{len(GAMES)}"}), "no ranges"),
        ((200, {"ETag": '"a"'}), "no ranges"),
    ],
)
def test_what_is_not_the_rest_is_refused(site, second, said):
    site.headers, site.most_at_once, site.script = {"ETag": '"a"'}, 500, [None, second]
    with pytest.raises(rokade.ReadError, match=said):
        rokade.validate(site.put("a.pgn", GAMES))


def test_a_file_that_grows_before_its_turn_is_not_cut_to_size(site):
    site.headers, site.script = {"ETag": None}, [(200, {"Content-Length": 500})]
    with pytest.raises(rokade.ReadError, match="has changed"):
        rokade.export([CLUB, site.put("a.pgn", GAMES)], "out/")


def test_a_count_of_rows_is_no_size(site):
    site.headers = {"Content-Range": "items 0-1/2"}
    assert whites(site.put("a.csv", TABLE)) == ["A", "C"]


def test_a_download_that_gets_no_further(site):
    site.gives_ranges, site.breaks = True, {"a.pgn": 500}
    with pytest.raises(rokade.ReadError, match="broke off"):
        rokade.validate(site.put("a.pgn", GAMES))
    assert site.pauses == [1, 2, 4]


@pytest.mark.parametrize("gives_ranges", [False, True])
@pytest.mark.parametrize(
    "command",
    ["validate", "merge -o a.pgn", "export -o out/ --resume", "export -o out/ --openings {0}"],
)
def test_one_request_at_a_time(site, command, gives_ranges, run):
    site.gives_ranges = gives_ranges
    openings = site.put("eco.pgn", b'[ECO "B00"]\n\n1. e4 *\n')
    files = {"a.pgn": GAMES, "b.zip": archive(GAMES), "c.parquet": parquet(), "d.csv": TABLE}
    inputs = [site.put(*file) for file in files.items()]
    assert run(*command.format(openings).split(), *inputs, "--jobs", "4").exit_code == 0
    assert site.most_open == 1


def test_one_request_at_a_time_on_dask(site, monkeypatch):
    monkeypatch.setattr("rokade.pipeline.cluster.RANGE_SIZE", 20_000)
    site.gives_ranges = True
    inputs = [site.put(f"{name}.pgn", oracle.collection(120).encode()) for name in "abc"]
    with LocalCluster(
        n_workers=2, host="127.0.0.1", dashboard_address=None, local_directory="."
    ) as cluster:
        summary = rokade.export(inputs, "out/", scheduler=cluster.scheduler_address)
    assert (summary.written, site.most_open) == (360, 1)


@pytest.mark.parametrize("gives_ranges", [False, True])
def test_readers_that_take_turns_or_run_at_once(site, gives_ranges, monkeypatch):
    monkeypatch.setattr("rokade.storage.web_requests._MOST_KEPT", 100_000)
    site.gives_ranges = gives_ranges
    names = [str(number) for number in range(300)]
    text = "".join(f'[White "{name}"]\n\n1. e4 {{{"a " * 5000}}} *\n\n' for name in names)
    address = site.put("a.pgn", text.encode())
    pairs = zip(*(rokade.read(address, jobs=1) for _ in "ab"), strict=True)
    assert [(a.tags["White"], b.tags["White"]) for a, b in pairs] == [(who, who) for who in names]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(whites, [address] * 3)) == [names] * 3
    assert (site.most_open, any(site.asked("Range"))) == (1, gives_ranges)


@pytest.mark.parametrize(
    ("given", "target", "disposition", "body"),
    [
        ("latest", "a.csv?key=1.pgn", None, TABLE),
        ("a.pgn", "a.csv.zst", None, packed(TABLE, "zst")),
        ("a.csv", "blobs/7f3a", None, TABLE),
        ("a.gz", "a%2Eparquet", None, parquet()),
        ("get.php", None, 'attachment; filename="a b.CSV.gz"', gzip.compress(TABLE)),
        ("get", "a.pgn", "attachment; filename=a.parquet", parquet()),
        ("get", None, "attachment; filename=a.txt; filename*=UTF-8''%C3%A9.csv", TABLE),
        ("a.csv", None, "inline; filename=export", TABLE),
    ],
    ids=range(8),
)
def test_the_server_names_the_file(site, given, target, disposition, body):
    site.headers = {"Content-Disposition": disposition}
    site.redirects = {given: target} if target else {}
    site.put((target or given).partition("?")[0], body)
    games = rokade.read(f"{site.address}/{given}")
    assert [(game.tags["White"], game.source) for game in games] == [
        (name, f"{site.address}/{given}") for name in "AC"
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.pgn", '[White "Šťastný"]\n\n1. e4 e5 *\n'),
        ("a.csv", "White,moves\nŠťastný,e4\n"),
        ("a.html", '<meta charset="koi8-r"><pre>[White "Šťastný"]\n\n1. e4 e5 *</pre>'),
    ],
)
def test_a_charset_gives_the_encoding(site, name, text):
    site.headers = {"Content-Type": 'text/plain; Charset="ISO-8859-2"'}
    assert whites(site.put(name, text.encode("iso8859-2"))) == ["Šťastný"]
    assert whites(site.put(name, text.encode("cp852")), encoding="cp852") == ["Šťastný"]


@pytest.mark.parametrize("charset", ["utf-8", "us-ascii", "iso-8859-1", "binary", "hex", "idna"])
def test_a_charset_that_would_lose_letters(site, charset):
    site.headers = {"Content-Type": f"text/plain; charset={charset}"}
    text = '[White "Zoë d’Hondt"]\n\n1. e4 *\n'
    assert whites(site.put("a.pgn", text.encode("cp1252"))) == ["Zoë d’Hondt"]


@pytest.mark.parametrize("name", ["a.pgn", "a.html"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf8_stays_that_whatever_the_server_says(site, name, encoding):
    site.headers = {"Content-Type": "text/plain; charset=iso-8859-1"}
    assert whites(site.put(name, '[White "Zoë"]\n\n1. e4 *\n'.encode(encoding))) == ["Zoë"]


@pytest.mark.parametrize("charset", ["shift_jis", "utf-16-le"])
def test_a_charset_with_several_bytes_for_a_letter(site, charset):
    site.headers = {"Content-Type": f"text/plain; charset={charset}"}
    assert whites(site.put("a.pgn", '[White "羽生"]\n\n1. e4 *\n'.encode(charset))) == ["羽生"]


def test_a_charset_is_not_that_of_what_is_packed(site):
    text = '[White "Zoë"]\n\n1. e4 *\n'.encode()
    site.headers = {"Content-Type": "application/octet-stream; charset=iso-8859-1"}
    assert whites([site.put("a.zip", archive(text)), site.put("a.gz", gzip.compress(text))]) == [
        "Zoë",
        "Zoë",
    ]


def basic(secret):
    return f"Basic {base64.b64encode(secret.encode()).decode()}"


def test_credentials_stay_with_their_host(site):
    with WebSite() as other:
        site.redirects = {"a": "b", "b": other.put("c.pgn", GAMES)}
        assert rokade.validate(site.address.replace("//", "//zoë:a%40b@") + "/a").valid == 4
    assert site.asked("Authorization") == [basic("zoë:a@b")] * 2
    assert other.asked("Authorization") == [None]


def test_each_host_has_its_own_way_past_the_proxy(site, monkeypatch):
    with WebSite() as proxy, WebSite() as behind:
        monkeypatch.setenv("http_proxy", f"me:a%40b@127.0.0.1:{proxy.server_port}")
        monkeypatch.setenv("no_proxy", f"127.0.0.1:{site.server_port}")
        proxy.redirects = {"a": site.put("a.pgn", GAMES)}
        assert rokade.validate(f"{behind.address}/a").valid == 4
    assert (proxy.asked("Proxy-Authorization"), behind.requests) == ([basic("me:a@b")], [])
    assert site.asked("Proxy-Authorization") == [None]


@pytest.mark.parametrize(
    "headers", [{"ETag": 'W/"a"', "Last-Modified": NOON}, {"ETag": None, "Last-Modified": NOON}]
)
def test_a_resume_record_knows_an_address_as_it_was_given(site, headers):
    site.headers, site.redirects = headers, {"latest": site.put("a.pgn", GAMES)}
    inputs = [f"{site.address}/{name}" for name in ("latest", "a.pgn")]
    rokade.export(inputs, "out/")
    known = digest([[url, len(GAMES), headers["ETag"] or NOON] for url in inputs])
    assert len(list(Path("out").glob(f"_resume-v3-{known}-*"))) == 1
