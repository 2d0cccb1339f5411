"""Following a campaign: events' ids, going on from one, and the manual's way of applying them."""

import json
import re
import socket
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from serving import Table, client, ok
from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, RejectData, Request, TextMessage

from sawbones.web.feed import BACKLOG

MANUAL = (Path(__file__).parents[2] / "docs/http.md").read_text("utf-8")


@contextmanager
def stream(server, table, key, last=""):
    def events(lines):
        for line in lines:
            if line.startswith("id: "):
                yield line.removeprefix("id: "), json.loads(next(lines).removeprefix("data: "))

    url, headers = f"{table.path}/events", {"Last-Event-ID": last}
    with client(server.url, key) as caller, caller.stream("GET", url, headers=headers) as response:
        yield events(response.iter_lines())


@contextmanager
def web_socket(server, table, key, last=""):
    def arrivals():
        while data := line.recv(2**16):
            protocol.receive_data(data)
            yield from protocol.events()

    def events(parts):
        text = ""
        for part in (each for each in parts if isinstance(each, TextMessage)):
            text += part.data
            if part.message_finished:
                view, text = json.loads(text), ""
                yield from [(view.pop("event"), view)] if view else ()

    address, protocol = urlsplit(server.url), WSConnection(ConnectionType.CLIENT)
    target = f"{quote(table.path)}/live?last-event-id={last}"
    with socket.create_connection((address.hostname, address.port), timeout=60) as line:
        line.sendall(protocol.send(Request(address.netloc, target, subprotocols=["sawbones", key])))
        parts = arrivals()
        if isinstance(first := next(parts), AcceptConnection):
            yield events(parts)
        else:
            body = next(each.data for each in parts if isinstance(each, RejectData))
            yield first.status_code, json.loads(body)


@pytest.fixture(params=[stream, web_socket])
def follow(request, server, table):
    return lambda last="", key=server.key: request.param(server, table, key, last)


@pytest.fixture
def table(server):
    table = Table(server, "ladder")
    table.do("add", name="Ana")
    return table


def test_the_gm_goes_on_from_an_event_with_only_what_was_missed(table, follow):
    with follow() as events:
        first, view = next(events)
    assert view["whole"]
    table.do("add", name="Bo")
    with follow(first) as events:
        second, view = next(events)
    assert (view["whole"], [each["name"] for each in view["characters"]]) == (False, ["Bo"])
    with follow(second) as events:
        table.do("injure", who="Ana", severity="light")
        third, view = next(events)
    assert [entry["number"] for entry in view["entries"]] == [3]
    assert len({first, second, third}) == 3


def test_an_id_that_is_unknown_or_too_old_brings_the_whole_view(server, table, follow):
    with follow() as events:
        old, _ = next(events)
    for number in range(BACKLOG + 1):
        ok(server.gm.put(f"{table.path}/settings", json={"show-party": number % 2 == 0}))
        table.get()
    for last in (old, "0" * 8 + old[8:], old + "9" * 30, "nonsense"):
        with follow(last) as events:
            assert next(events)[1]["whole"]


def test_a_players_ids_tell_nothing_of_what_they_were_not_shown(server, table, follow):
    key = ok(server.gm.put(f"{table.path}/characters/1/key"))["key"]
    with follow(key=key) as events:
        before, _ = next(events)
    table.do("add", name="Lurker", hidden=True)
    with follow(key=key) as events:
        assert next(events)[0] == before
    with follow(before, key) as events:
        table.do("injure", who="Ana", severity="light")
        after, view = next(events)
    assert after != before
    assert len(view["character"]["status"]["injuries"]) == 1


def test_a_socket_is_refused_with_a_code(server, table):
    with web_socket(server, table, "wrong") as (status, body):
        assert (status, body["code"]) == (403, "forbidden")


@pytest.mark.parametrize(
    ("game", "harm"), [("casus-mus", "hit {} 4"), ("5e", "hit {} 6"), ("ladder", "injure {} light")]
)
def test_the_manuals_way_of_applying_updates_keeps_the_whole_view(server, game, harm):
    manual = {}
    exec(re.search(r"```python\n(def apply.*?)```", MANUAL, re.DOTALL)[1], manual)
    lines = ["add Ana", "add Bo", "add Cy", harm.format("Ana,Bo"), "note Bo cursed --for 2h"]
    lines += ["wait 1h --yes", "undo", "redo", "rename Bo Di", "remove Ana", "undo 2", "redo"]
    lines += ["hide Cy", "add Rat --count 12", harm.format("all"), "strike 4 --yes", "undo"]
    lines += [harm.format("Cy"), "wait 3d --yes"]
    table, view, partial = Table(server, game), None, 0
    with stream(server, table, server.key) as events:
        for line in lines:
            ok(server.gm.post(f"{table.path}/line", json={"line": line}))
            whole = table.get()
            while not view or view["revision"] < whole["revision"]:
                _, update = next(events)
                view, partial = manual["apply"](view, update), partial + (not update["whole"])
            assert view == whole, line
    assert partial > len(lines) / 2
