"""Whatever a frame holds, what comes out is a request or a refusal."""

import json
from typing import get_args

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from events.table import Command
from server.live.decoding import decode_request, id_in
from server.live.request_union import Request
from server.rules.refusal import Refusal
from tests.support.islet import islet
from tests.support.peer import new_id
from tests.support.server_process import HOST_KEY

seeded = settings(derandomize=True, deadline=None, database=None)

WORDS = ["pip", "ana", "bran", "gm", "spectator", "air", "2d6", "", "coin#1"]
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


def near(kind):
    """Mostly values of the right type, so that they get past the decoder and into the rules."""
    match kind:
        case msgspec.inspect.StructType():
            fields = {field.encode_name: near(field.type) for field in kind.fields}
            required = {field.encode_name for field in kind.fields if field.required}
            tag = {"type": st.just(kind.tag)} if kind.tag else {}
            return st.fixed_dictionaries(
                tag | {name: value for name, value in fields.items() if name in required},
                optional={name: value for name, value in fields.items() if name not in required},
            )
        case msgspec.inspect.UnionType():
            return st.one_of([near(each) for each in kind.types])
        case msgspec.inspect.VarTupleType():
            return st.lists(near(kind.item_type), max_size=3)
        case msgspec.inspect.LiteralType():
            return st.sampled_from(kind.values)
        case msgspec.inspect.StrType():
            return st.sampled_from(WORDS)
        case msgspec.inspect.IntType():
            return st.sampled_from([0, 1, 2, 3, 7, 9, 10, 10**9])
        case msgspec.inspect.BoolType():
            return st.booleans()
        case _:
            return anything


def nearly(union):
    return st.one_of([near(msgspec.inspect.type_info(each)) for each in get_args(union)])


@st.composite
def mangled_frames(draw):
    frame = json.dumps(draw(nearly(Request))).encode()
    cut = draw(st.integers(0, len(frame)))
    return frame[:cut] + draw(st.binary(max_size=3)) + frame[cut + draw(st.integers(0, 3)) :]


@settings(seeded, max_examples=300)
@given(st.binary(max_size=30) | mangled_frames() | anything.map(json.dumps).map(str.encode))
def test_any_bytes_are_a_request_or_a_refusal_that_can_be_sent(frame):
    try:
        outcome = decode_request(frame).id
    except Refusal as refusal:
        outcome = [id_in(frame), refusal.code, str(refusal), refusal.values]
    assert msgspec.json.encode(outcome)


def test_no_request_fails_the_server(embedded_server):
    def ask(request):
        socket.send(json.dumps(request | {"id": new_id()}))
        while "id" not in (reply := json.loads(socket.recv(60))):
            pass
        assert reply.get("code") != "server_error", embedded_server.output()[-3000:]
        return reply

    @settings(seeded, max_examples=400)
    @given(nearly(Request) | nearly(Command).map(lambda each: {"type": "command", "command": each}))
    def send_anything(request):
        ask(request | ({"key": HOST_KEY} if "key" in request else {}))

    url = f"ws://127.0.0.1:{embedded_server.port}/ws"
    with connect(url, proxy=None, max_size=None) as socket:
        created = ask({"type": "create", "key": HOST_KEY, "scenario": islet(coins=[{}])})
        ask({"type": "join", "table": created["table"], "token": created["tokens"]["gm"]})
        send_anything()
        assert ask({"type": "view"})["seq"] > 1
