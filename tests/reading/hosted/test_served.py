import json

from websockets.sync.client import connect

from handrail.desk.stores import load_store
from support.server import PATIENCE, LiveServer


def test_a_reader_prepared_at_start_up_answers_from_the_loop_that_serves(
    shop, far_end, hosted, tmp_path
):
    far_end.picks = ["track"]
    store = load_store(shop.choose(hosted), tmp_path)
    store.prepare_reader()
    with LiveServer(tmp_path, [store]) as server:
        for token in "ab":
            with connect(server.socket_url("/chat/outdoor/socket"), origin=server.url) as socket:
                socket.send(json.dumps({"kind": "hello", "token": token * 32, "seen": 0}))
                message = {"kind": "message", "text": "any news", "client_id": "1", "seen": 0}
                socket.send(json.dumps(message))
                while "order number" not in socket.recv(PATIENCE):
                    pass
            server.restart()
    assert len(far_end.requests) >= 2
