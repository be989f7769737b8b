import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tenplus.web.addresses import is_ours
from tenplus.web.live import NO_SEAT


def live(server, seated, token, name="127.0.0.1", **more):
    """The connection is to the test's server, whatever name it gives."""
    return connect(
        f"ws://{name}:{server.port}/t/{seated.id}/live",
        sock=socket.create_connection(("127.0.0.1", server.port)),
        additional_headers={"cookie": f"tenplus-seat-{seated.id}={token}"},
        **more,
    )


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("other.test", 403),
        ("localhost.other.test", 403),
        ("other.test@localhost", 403),
        ("localhost:x", 403),
        ("localhost/x", 403),
        ("192.0.2.1", 403),
    ],
)
def test_the_host_header_must_name_this_computer(api_server, host, status):
    assert api_server.send(api_server.host, "/games", headers={"host": host}).status_code == status


def test_on_a_network_addresses_count_too_but_no_other_names():
    assert [is_ours(host, lan=True) for host in ("192.0.2.1", "localhost", "other.test")] == [True, True, False]


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null"])
def test_another_site_can_neither_act_nor_listen(api_server, seated, origin):
    body = {"command": {"do": "pause"}}
    reply = api_server.send(seated.pat, f"{seated.path}/commands", body, headers={"origin": origin})
    assert (reply.status_code, reply.json()["message"]) == (403, "That request came from another site.")
    assert not api_server.call(seated.pat, seated.path, headers={"origin": api_server.url})["paused"]
    with pytest.raises(InvalidStatus, match="403"):
        live(api_server, seated, seated.pat, origin=origin)


def test_a_socket_by_another_name_is_refused(api_server, seated):
    with pytest.raises(InvalidStatus, match="403"):
        live(api_server, seated, seated.pat, "other.test", origin=f"http://other.test:{api_server.port}")


def test_the_api_takes_no_cookie(api_server, seated):
    reply = api_server.client.get(f"/api{seated.path}", headers={"cookie": f"tenplus-seat-{seated.id}={seated.pat}"})
    assert reply.status_code == 401
    assert reply.headers["cache-control"] == "no-store"


def test_a_socket_is_told_what_its_seat_may_see_until_the_seat_is_revoked(api_server, seated):
    with live(api_server, seated, seated.pat, origin=api_server.url) as screen:
        screen.send("{}")
        assert "Imani Okoro" in screen.recv(20)
        seated.do(seated.gm, "add-sheet", kind="enemy", name="Xyzzy", values={"hidden": True})
        root = seated.do(seated.gm, "say", text="Quiet here").json()["root"]
        update = screen.recv(20)
        assert "Xyzzy" not in update
        assert "Quiet here" in json.loads(update)["regions"]["log"]["html"][f"card-{root}"]
        seated.do(seated.gm, "revoke", seat=api_server.call(seated.pat, seated.path)["me"]["id"])
        with pytest.raises(ConnectionClosed) as closed:
            screen.recv(20)
    assert closed.value.rcvd.code == NO_SEAT


def test_a_page_that_reads_nothing_is_not_queued_for_and_then_catches_up(api_server, seated):
    with live(api_server, seated, seated.pat, max_queue=1, max_size=None) as screen:
        screen.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        screen.send("{}")
        screen.recv(20)
        # Far more than the system's buffers hold.
        for count in range(150):
            seated.do(seated.pat, "set-seat", notes=f"Note {count}. {'<' * 19_000}")
        messages = 1
        while "Note 149." not in screen.recv(20):
            messages += 1
    assert messages < 120


def test_a_socket_without_a_seat_is_told_nothing(api_server, seated):
    with live(api_server, seated, seated.invite) as screen, pytest.raises(ConnectionClosed) as closed:
        screen.recv(20)
    assert closed.value.rcvd.code == NO_SEAT
