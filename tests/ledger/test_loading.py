import pytest
from msgspec.structs import replace

from events.record import join_secrets
from events.table_commands import Chat
from server.ledger import loading
from server.store.opening import StoreSettings, open_store
from tests.ledger.test_dice import new_timeline, send
from tests.ledger.test_timeline import entries_of
from tests.store.logs import flow


@pytest.fixture
async def store(tmp_path):
    store = await open_store(StoreSettings(data=tmp_path))
    yield store
    await store.close()


@pytest.mark.parametrize("chats", [4, 5])
async def test_a_log_of_several_pages_is_read_to_its_end(store, monkeypatch, chats):
    monkeypatch.setattr(loading, "PAGE", 2)
    timeline = new_timeline()
    for number in range(chats):
        send(timeline, Chat("hi"), f"id-{number}")
    log = entries_of(timeline)
    await store.install("t", flow(log), b"")
    assert [entry async for entry in loading.entries_of(store, "t", after=1)] == log[1:]
    assert (await loading.load(store, "t")).now == timeline.now


async def test_a_table_without_the_secret_behind_its_dice_is_damaged(store):
    first = new_timeline().reading(1)
    kept = [body.encoded for body in first.secrets.values() if body.secret.audience != "server"]
    stripped = replace(first.stored, secrets=join_secrets(kept))
    await store.install("t", flow([stripped]), b"")
    with pytest.raises(loading.DamagedTable, match="secret behind its dice"):
        await loading.load(store, "t")
