"""What house bots say, and that they hear it as it was meant."""

import re
from itertools import product
from random import Random
from string import ascii_letters, digits
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightwolf_client import Channel, Message, avatars
from nightwolf_client.bots import names
from nightwolf_client.bots.talk.hearing import hear
from nightwolf_client.bots.talk.remarks import Act, Ground, Remark
from nightwolf_client.bots.talk.voice import BOOKS, Voice
from nightwolf_client.bots.talk.words import COMMON, folded
from nightwolf_client.chat import MAX_MESSAGE_LENGTH

ME, SUBJECT, OTHER, LISTENER = range(4)
JUDGING = {Act.CLAIM, Act.SAW_NIGHTWOLF, Act.SAW_INNOCENT, Act.ACCUSE, Act.TRUST, Act.DENY}
CLAIM, DENY = Remark(Act.CLAIM), Remark(Act.DENY)
TRUSTING = (
    *(Ground.HUNCH, Ground.NAMED_BY_SEERESS, Ground.LONE_CLAIM),
    *(Ground.PURGED_NIGHTWOLF, Ground.OTHERS_CLEARED, Ground.RIVAL_CLAIM),
)
ACCUSING = tuple(ground for ground in Ground if ground is not Ground.PURGED_NIGHTWOLF)
HUNTING = (Ground.HUNCH, Ground.LONE_CLAIM, Ground.PURGED_NIGHTWOLF, Ground.OTHERS_CLEARED)
ALONE = {
    *(Ground.HUNCH, Ground.LONE_CLAIM, Ground.STRAYED, Ground.RETURNED),
    *(Ground.OTHERS_CLEARED, Ground.SETTLED, Ground.REMEMBERED),
}
POOLS = {
    "avatars": avatars.NAMES,
    "bots": tuple(f"{name} the bot" for name in names.NAMES),
    "awkward": (
        *("Wolf", "Seer", "Not", "me", "You", "I am the seer", "is a wolf", "Vote", "Innocent"),
        *("Geri the bot", "Geri II the bot", "Geri the Wise", "Aud", "Aud the Wise", "Not Aud"),
        *("Aud is", "Thor", "Þor", "Mr. X", "J.R.R.", "O'Neil", "Bob's", "-_x_-", "xX_n00b_Xx"),
        *("Hunch", "Ale", "The Pack", "Will", "Big Bad Wolf", "A1", "Player 1", "Player 12"),
        *("{name}", "%s{0}", "(a+)+$", "Ярослав", "王伟", "محمد", "अर्जुन", "Æsa Łódź", "🐺🐺"),
    ),
}
LINES = {
    " ".join(line.pieces[::2])
    for book in BOOKS.values()
    for lines in book.values()
    for line in lines
}


def view_of(table, channel=Channel.LONGHOUSE, messages=()):
    """All that a voice may know. To read a role, a pack or a scan of it would raise."""
    return SimpleNamespace(avatars=tuple(table), seat=ME, channel=channel, messages=messages)


def voice_of(temperament, lot):
    voice = Voice(lot)
    voice.temperament = temperament
    return voice


def reasoned(act, grounds):
    for ground in grounds:
        for other in [None] if ground in ALONE else [OTHER, ME]:
            yield Remark(act, SUBJECT, ground, other)


def scans(nightwolves, innocents):
    seen = [Act.SAW_NIGHTWOLF] * nightwolves + [Act.SAW_INNOCENT] * innocents
    return [CLAIM, *(Remark(act, seat) for seat, act in enumerate(seen, LISTENER + 1))]


def meanings():
    """Each with its channel."""
    accusations = list(reasoned(Act.ACCUSE, ACCUSING))
    by_day = [
        *([Remark(act)] for act in (Act.GREET, Act.ADVISE, Act.ASK, Act.DENY)),
        [Remark(Act.NAME, SUBJECT)],
        *(scans(*counts) for counts in product(range(3), range(4))),
        *([accusation] for accusation in accusations),
        *([DENY, accusation] for accusation in accusations),
        *([*scans(1, 1), accusation] for accusation in accusations),
        *([accusation, Remark(Act.ACCUSE, SUBJECT, Ground.SETTLED)] for accusation in accusations),
        *([trust] for trust in reasoned(Act.TRUST, TRUSTING)),
        *(
            [trust, Remark(Act.ACCUSE, 4, Ground.STRAYED)]
            for trust in reasoned(Act.TRUST, TRUSTING)
        ),
        *([*scans(0, 1), trust] for trust in reasoned(Act.TRUST, TRUSTING)),
    ]
    by_night = [
        *([prey] for prey in reasoned(Act.ACCUSE, HUNTING)),
        *([Remark(Act.AGREE)], [Remark(Act.TRUST, SUBJECT)]),
    ]
    return [*product(by_day, [Channel.LONGHOUSE]), *product(by_night, [Channel.NIGHTWOLF])]


MEANINGS = meanings()


def check_round_trip(voice, remarks, view, to):
    text = voice.say(remarks, view, to=to)
    heard = hear(text, ME, view.avatars)
    assert {r[:2] for r in heard if r.act in JUDGING} == {
        r[:2] for r in remarks if r.act in JUDGING
    }, (text, view.avatars)
    if view.channel is Channel.LONGHOUSE:
        calls = [
            {r.subject for r in each if r.ground is Ground.SETTLED} for each in (heard, remarks)
        ]
        assert calls[0] == calls[1], text
    remembered = {r.subject for r in remarks if r.ground is Ground.REMEMBERED}
    assert {r.subject for r in heard if r.is_flat} == (set() if CLAIM in remarks else remembered), (
        text
    )
    named = {r.subject for r in heard} - {None}
    meant = {to, *(r.subject for r in remarks)} - {None}
    assert meant <= named <= meant | {r.other for r in remarks}, (text, view.avatars)
    if remarks == [Remark(Act.ASK)] and to is None:
        assert heard == (Remark(Act.ASK),), text
    return text


@pytest.mark.parametrize("temperament", BOOKS)
@pytest.mark.parametrize("pool", POOLS)
def test_every_line_is_heard_as_it_was_meant(temperament, pool, monkeypatch):
    lot, used = Random(0), set()
    draw = lot.choice
    voice = voice_of(temperament, lot)
    monkeypatch.setattr(lot, "choice", lambda lines: used.add(id(line := draw(lines))) or line)
    claimed = (Message(Channel.LONGHOUSE, 2, ME, "I am the seeress."),)
    unused = lambda: {  # noqa: E731
        key for key, lines in BOOKS[temperament].items() if any(id(x) not in used for x in lines)
    }
    for turn in range(150):
        table = lot.sample(POOLS[pool], 13)
        for (remarks, channel), to in product(MEANINGS, [None, LISTENER, SUBJECT]):
            if turn < 8 or len(remarks) == 1 or remarks[-1].act.name.startswith("SAW"):
                check_round_trip(voice, remarks, view_of(table, channel, claimed[: turn % 2]), to)
        if turn >= 8 and not unused():
            break
    assert not unused()


PROFILE_NAMES = st.one_of(
    st.from_regex(rf"[{ascii_letters}{digits}ÁðÞøß_.'-]{{2,8}}( [a-z.'-]{{1,6}})?", fullmatch=True),
    st.lists(st.sampled_from(sorted(COMMON)), min_size=1, max_size=2).map(" ".join).map(str.title),
).filter(lambda name: len(name) > 1 and re.search("[a-zA-Z]", name))


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.lists(
        PROFILE_NAMES, min_size=9, max_size=9, unique_by=lambda n: re.sub(r"[\W_]", "", n.lower())
    )
)
def test_any_profile_names_survive_the_round_trip(table):
    lot = Random(str(table))
    for remarks, channel in MEANINGS:
        to = lot.choice([None, LISTENER, SUBJECT])
        check_round_trip(Voice(lot), remarks, view_of(table, channel), to)


def test_no_word_of_a_line_could_pass_for_a_name():
    assert {word for line in LINES for word in folded(line) if word.isalpha()} <= COMMON


def test_a_player_named_after_a_word_is_not_named_by_the_lines_that_hold_it():
    lot, table, contexts = Random(0), avatars.NAMES[:13], {}
    for (remarks, channel), _ in product(MEANINGS, range(60)):
        text = Voice(lot).say(remarks, view_of(table, channel), to=lot.choice([None, LISTENER]))
        words = (".", *folded(text))
        contexts |= dict.fromkeys(zip(words, words[1:], words[2:], strict=False), text)
    misheard = {
        (word, text)
        for (_, word, _), text in contexts.items()
        if word in COMMON and hear(text, ME, (*table, word.title())) != hear(text, ME, table)
    }
    assert len(contexts) > 1_000
    assert misheard == set()


def test_no_line_knows_anyones_gender():
    gendered = {"he", "she", "him", "her", "his", "hers", "man", "woman"}
    assert [line for line in LINES if gendered.intersection(folded(line))] == []


@pytest.mark.parametrize(
    ("act", "grounds", "channel"),
    [
        (Act.ACCUSE, ACCUSING, Channel.LONGHOUSE),
        (Act.TRUST, TRUSTING, Channel.LONGHOUSE),
        (Act.ACCUSE, HUNTING, Channel.NIGHTWOLF),
    ],
)
def test_each_reason_has_several_wordings_of_its_own(act, grounds, channel):
    voice, view = Voice(Random(0)), view_of(avatars.NAMES, channel)
    hunches = {voice.say([Remark(act, SUBJECT)], view) for _ in range(1_000)}
    for remark in reasoned(act, grounds[1:]):
        said = {voice.say([remark], view) for _ in range(60)}
        assert len(said - hunches) >= 3, remark


def test_what_was_said_in_council_changes_no_word_by_day():
    table, lot = avatars.NAMES, Random(0)
    speak = lambda channel: Message(  # noqa: E731
        channel, 2, ME, Voice(lot).say(lot.choice(MEANINGS)[0], view_of(table))
    )
    public = [speak(Channel.LONGHOUSE) for _ in range(30)]
    council = [speak(Channel.NIGHTWOLF) for _ in range(100)]
    for seed, (remarks, _) in enumerate(MEANINGS):
        innocent = Voice(Random(seed)).say(remarks, view_of(table, messages=public))
        assert (
            Voice(Random(seed)).say(remarks, view_of(table, messages=public + council)) == innocent
        )


def test_a_table_of_thirteen_seldom_repeats_a_greeting():
    repeats = 0
    for game in range(50):
        lot, messages = Random(game), []
        for seat in range(13):
            text = Voice(lot).say([Remark(Act.GREET)], view_of(avatars.NAMES, messages=messages))
            messages.append(Message(Channel.LONGHOUSE, 1, seat, text))
        repeats += 13 - len({message.text for message in messages})
    assert repeats < 25


def test_a_later_scan_is_told_as_news():
    table, voice = avatars.NAMES, Voice(Random(0))
    first = Message(Channel.LONGHOUSE, 2, ME, voice.say(scans(0, 1), view_of(table)))
    openings = tuple(line.pieces[0] for line in BOOKS[voice.temperament]["claim"])
    assert first.text.startswith(openings)
    assert not voice.say(scans(1, 0), view_of(table, messages=[first])).startswith(openings)


def test_too_many_scans_lose_cleared_names_and_no_nightwolf():
    table = tuple(f"{name} the bot".ljust(24, "x") for name in names.NAMES)
    text = Voice(Random(0)).say(remarks := scans(5, 40), view_of(table))
    assert 400 < len(text) <= MAX_MESSAGE_LENGTH
    assert set(remarks[:6]) < set(hear(text, ME, table)) < set(remarks)


@pytest.mark.parametrize(
    ("table", "called"),
    [
        (("Kari", "Geri the bot"), "Geri"),
        (("Geri", "Geri the bot"), "Geri the bot"),
        (("Kari", "Glad the bot"), "Glad the bot"),
        (("Kari", "Wolf"), "@Wolf"),
        (("Kari", "{other} %s"), "{other} %s"),
    ],
)
def test_a_seat_is_called_by_the_shortest_name_that_is_clear(table, called):
    voice = Voice(Random(0))
    said = {voice.say([Remark(Act.NAME, SUBJECT)], view_of(table)) for _ in range(100)}
    assert f"What say you, {called}?" in said
