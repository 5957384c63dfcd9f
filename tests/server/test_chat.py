"""The two channels (T3)."""

import pytest

from nightwolf_client import Channel, Message, Phase
from nightwolf_client.chain.structs import NOBODY
from nightwolf_client.protocol import Say
from tests.playing import number, refused

pytestmark = [pytest.mark.anyio, pytest.mark.rule("T3")]


def texts(seat):
    return [message.text for message in seat.view.messages]


def tamper(monkeypatch, seat, change):
    """Makes `seat` a modified client, which changes its messages after sealing them."""
    request = seat._connection.request

    async def changed(action):
        await request(change(action) if isinstance(action, Say) else action)

    monkeypatch.setattr(seat._connection, "request", changed)


async def test_everyone_living_hears_the_longhouse_and_the_server_cannot(cast, server):
    await cast.i1.say("Gunnar's boots were wet")
    await cast.heard()
    message = Message(Channel.LONGHOUSE, 1, number(cast.i1), "Gunnar's boots were wet")
    assert {seat.view.messages for seat in cast.seats.values()} == {(message,)}
    [stored] = server.host._store.messages(1)
    assert b"boots" not in stored.letter.ciphertext


async def test_only_living_nightwolves_hear_the_pack(cast):
    await cast.take(cast.w3)
    await cast.advance(2, Phase.COUNCIL)
    await cast.w1.say("Tonight, Aud", channel=Channel.NIGHTWOLF)
    await cast.heard()
    assert [label for label, seat in cast.seats.items() if texts(seat)] == ["w1", "w2", "w4"]
    with refused("NotInChannel"):
        await cast.s1.say("Let me in", channel=Channel.NIGHTWOLF)
    with refused("SeatIsDead"):
        await cast.w3.say("Avenge me", channel=Channel.NIGHTWOLF)


async def test_each_channel_is_open_in_its_own_phase_alone(cast):
    await cast.advance(2, Phase.DISCUSSION)
    await cast.i1.nominate(0)
    opened = []
    while cast.view.day == 2:
        for channel in (Channel.LONGHOUSE, Channel.NIGHTWOLF):
            if channel is cast.w1.view.channel:
                await cast.w1.say("Hail", channel=channel)
                opened.append((cast.view.phase, channel))
            else:
                with refused("ChannelClosed"):
                    await cast.w1.say("Hail", channel=channel)
        await cast.skip_phase()
    assert opened == [(Phase.DISCUSSION, Channel.LONGHOUSE), (Phase.COUNCIL, Channel.NIGHTWOLF)]


async def test_the_eliminated_keep_what_they_heard_and_hear_no_more(cast):
    await cast.i1.say("before")
    await cast.take(cast.i2)
    await cast.i1.say("after")
    with refused("SeatIsDead"):
        await cast.i2.say("from the grave")
    returned = await cast.player_of[cast.i2].rejoin(1)
    assert texts(cast.i2) == texts(returned) == ["before"]


async def test_a_sender_cannot_leave_a_listener_out(cast, monkeypatch):
    tamper(monkeypatch, cast.i1, lambda say: say.model_copy(update={"keys": {0: say.keys[0]}}))
    with refused("WrongRecipients"):
        await cast.i1.say("A word in private")


@pytest.mark.rule("E4")
@pytest.mark.parametrize("marker", [None, b"\1" * 64])
async def test_a_marker_that_would_fail_the_audit_is_refused(cast, monkeypatch, marker):
    tamper(monkeypatch, cast.i1, lambda say: say.model_copy(update={"marker": marker}))
    with refused("BadSignature"):
        await cast.i1.say("Pay me")


async def test_a_sender_cannot_speak_as_another(cast, monkeypatch):
    def as_wolf(say):
        return say.model_copy(
            update={"letter": say.letter.model_copy(update={"sender": number(cast.w1)})}
        )

    tamper(monkeypatch, cast.i1, as_wolf)
    with refused("BadSignature"):
        await cast.i1.say("I am a nightwolf")


async def test_a_listener_given_another_key_sees_that_the_message_cannot_be_opened(
    cast, monkeypatch
):
    memory, victim = cast.i1._memory, number(cast.i2)
    _, other = memory.cipher.seal(
        "Other words", Channel.LONGHOUSE, 1, NOBODY, [victim], memory.record.roster
    )
    tamper(monkeypatch, cast.i1, lambda say: say.model_copy(update={"keys": say.keys | other}))
    await cast.i1.say("True words")
    await cast.heard()
    assert (texts(cast.i2), texts(cast.i3)) == ([None], ["True words"])


async def test_a_message_cannot_be_unsaid_by_sending_it_again(cast, server):
    await cast.i1.say("I am the seeress")
    [said] = server.host._store.messages(1)
    await cast.i1._connection.request(
        said.model_copy(update={"keys": dict.fromkeys(said.keys, b"")})
    )
    await cast.heard()
    assert texts(cast.i2) == ["I am the seeress"]


async def test_a_longhouse_message_must_be_signed_and_a_pack_message_is_not(
    cast, server, monkeypatch
):
    await cast.w1.say("word")
    monkeypatch.setattr(cast.i1._memory.cipher, "_keys", cast.i2._keys)
    await cast.i1.say("signed by another")
    await cast.advance(1, Phase.COUNCIL)
    await cast.w1.say("word", channel=Channel.NIGHTWOLF)
    assert texts(cast.w1) == ["word", None, "word"]
    by_day, _, by_night = (len(say.letter.ciphertext) for say in server.host._store.messages(1))
    assert by_day - by_night == 64
    assert server.host._store.messages(1)[-1].marker is None


async def test_text_as_people_type_it_arrives_tidy_and_within_limits(cast):
    await cast.i1.say("  Þo\u0301rdi\u0301s,\r\n\tspeak! \ud83d")
    await cast.i1.say("🐺" * 500)
    for name, text in [("MessageTooLong", "a" * 501), ("EmptyMessage", " \n")]:
        with refused(name):
            await cast.i1.say(text)
    assert texts(cast.i1) == ["Þórdís, speak! ?", "🐺" * 500]


async def test_a_seat_sends_ten_messages_in_ten_seconds(cast, server):
    for _ in range(10):
        await cast.i1.say("Hear me")
    with refused("TooFast"):
        await cast.i1.say("Hear me")
    await cast.i2.say("Others still speak")
    await server.skip_to(server.host.games.now + 10)
    await server.host.games.sync()
    await cast.i1.say("Hear me")
    assert len(texts(cast.i1)) == 12
