"""What house bots make of what people type."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nightwolf_client import avatars
from nightwolf_client.bots import names
from nightwolf_client.bots.talk.hearing import hear
from nightwolf_client.bots.talk.remarks import Act
from nightwolf_client.bots.talk.words import SENSES

LABELS = {Act.SAW_NIGHTWOLF: "wolf", Act.SAW_INNOCENT: "clean"}
BOTS = tuple(f"{name} the bot" for name in names.NAMES)
FRIENDLY = (
    *("Geri the bot", "Geri II the bot", "Freki the bot", "Glad the bot", "Aud the Wise"),
    *("Aud the Red", "Wolf", "Seer", "Not", "me", "Mary Jane", "dave99", "xX_Slayer_Xx"),
    *("Thor", "Þor", "Ярослав", "王伟", "Not Thor", "(a+)+$", "Grani the bot", "Yrsa"),
)


def labels(text, table=avatars.NAMES):
    return {
        LABELS.get(remark.act, remark.act.name.lower())
        + ("" if remark.subject is None else ":!"[remark.is_flat] + table[remark.subject])
        for remark in hear(text, len(table) - 1, table)
    }


def labelled(file):
    lines = Path(__file__).with_name(file).read_text("utf-8").splitlines()
    return [line.split(" ::") for line in lines if line and not line.startswith("#")]


@pytest.mark.parametrize(("text", "meaning"), labelled("typed.txt"))
def test_a_line_is_understood_in_any_case(text, meaning):
    for typed in (text, text.lower(), text.upper(), f"\ufeff  {text.replace(' ', '  ')}\r\n"):
        assert labels(typed) == set(meaning.split()), typed


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Geri is a wolf", {"accuse!Geri the bot"}),
        ("geri ii is a wolf", {"accuse!Geri II the bot"}),
        ("vote Geri II the bot", {"accuse:Geri II the bot"}),
        ("vote frekki", {"accuse:Freki the bot"}),
        ("vote the bot", set()),
        ("Aud is a wolf", set()),
        ("Freki is quiet. Aud is loud and she is a wolf", {"name:Freki the bot"}),
        ("aud the wise is a wolf", {"accuse!Aud the Wise"}),
        ("glad to be here, grand fire", set()),
        ("glad is a wolf", {"accuse!Glad the bot"}),
        ("vote glad", {"accuse:Glad the bot"}),
        ("I am the Seer, Freki is a Wolf", {"claim", "wolf:Freki the bot"}),
        ("Seer here", {"claim"}),
        ("Wolf is not a wolf", {"trust!Wolf"}),
        ("I trust Seer", {"trust:Seer"}),
        ("Not me", {"deny"}),
        ("vote @not, spare @me", {"accuse:Not", "trust:me"}),
        ("mary is sus, jane too", {"accuse:Mary Jane"}),
        ("vote maryjane", {"accuse:Mary Jane"}),
        ("vote dave", {"accuse:dave99"}),
        ("slayer is lying", {"accuse:xX_Slayer_Xx"}),
        ("vote Þor, spare Thor", {"accuse:Þor", "trust:Thor"}),
        ("vote thor", set()),
        ("Not Thor", {"trust:Thor"}),
        ("vote @Not Thor", {"accuse:Not Thor"}),
        ("ярослав is a wolf", {"accuse!Ярослав"}),
        ("vote yaroslav", {"accuse:Ярослав"}),
        ("vote 王伟", {"accuse:王伟"}),
        ("vote (a+)+$", {"accuse:(a+)+$"}),
    ],
)
def test_profile_names_are_told_from_words_and_from_each_other(text, meaning):
    assert labels(text, FRIENDLY) == meaning


@pytest.mark.parametrize("table", [avatars.NAMES, BOTS])
def test_every_house_name_is_known_at_a_full_table(table):
    for name in table:
        short = name.removesuffix(" the bot")
        for typed in (name, short.lower(), short.upper(), f"@{short}"):
            assert labels(f"I am the seer, {typed} is a wolf", (*table, "Speaker")) == {
                *("claim", f"wolf:{name}")
            }


def test_a_claim_comes_first_and_a_mere_mention_last():
    heard = hear("Aud, Bjorn is a wolf. I am the seeress", 0, avatars.NAMES)
    assert [remark.act for remark in heard] == [Act.CLAIM, Act.SAW_NIGHTWOLF, Act.NAME]


PIECES = st.sampled_from(sorted(map(" ".join, SENSES))) | st.sampled_from([*FRIENDLY, *",.:?"])


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(
    st.text(max_size=500) | st.lists(PIECES, max_size=80).map(" ".join),
    st.just(FRIENDLY) | st.lists(st.text(max_size=24), min_size=1, max_size=64).map(tuple),
)
def test_anything_can_be_heard(text, table):
    heard = hear(text, 0, table)
    assert all(remark.subject in (None, *range(1, len(table))) for remark in heard)
    if any(remark.act in LABELS for remark in heard):
        assert heard[0].act is Act.CLAIM
