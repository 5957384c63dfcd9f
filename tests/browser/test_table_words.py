"""What the table works out from a view, with no page."""

import pytest

from nightwolf_client import Day, Mode, Phase, PublicView, Purge, Role, house_rules
from nightwolf_client.chain.structs import Comeback, Dawn, to_bits
from nightwolf_dashboard.table.knowledge import living_nightwolves
from nightwolf_dashboard.table.mentions import mentioned
from nightwolf_dashboard.table.reentry import Shortfall, offer_buttons
from nightwolf_dashboard.table.reveal import verdict

NAMES = ("Ann", "Ann Marie", "Þórdís", "Yılmaz", "İpek", "O'Neil", "Jo.", "Strauß", "Kim")


def view_of(*days):
    """Of nine seats, three are nightwolves."""
    living, returned = frozenset(range(9)), frozenset()
    for day in days:
        living = (living - day.purged | day.back_at_dusk) - day.taken - day.caught
        returned |= day.back_at_dusk
    return PublicView(
        game=1,
        mode=Mode.FRIENDLY,
        stake=0,
        rules=house_rules(seats=9, nightwolves=3),
        avatars=NAMES,
        phase=Phase.DUSK,
        deadline=0,
        clock_offset=0,
        living=living,
        returned=returned,
        days=days,
        early_end=False,
        ready=frozenset(),
        result=None,
    )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("@ann, and ANN's friend", ["Ann"]),
        ("Ann Marie did it", ["Ann Marie"]),
        ("Anna and Joan are planning", []),
        ("thordis? ÞORDIS!", ["Þórdís"]),
        ("YILMAZ ve ipek", ["Yılmaz", "İpek"]),
        ("o’neil, jo. and strauss", ["O'Neil", "Jo.", "Strauß"]),
    ],
)
def test_a_name_is_found_whole_in_any_case_or_accents(text, named):
    assert mentioned(NAMES, text) == set(map(NAMES.index, named))


@pytest.mark.rule("P5", "P6")
@pytest.mark.parametrize(
    ("counts", "purged", "reason"),
    [
        ([1], 0, "Ann had the most votes (as the only nominee)."),
        ([3, 1, 2], 0, "Ann had the most votes (3 to 2)."),
        ([0, 0], None, "Nobody voted."),
        ([2, 2], None, "Ann and Ann Marie had 2 votes each, and a tie purges nobody."),
        ([2, 2, 1], 2, "2 votes each. Of three nominees the top two tied, so the third falls."),
        ([2, 2, 0], None, "The third nominee would fall, had anyone voted for them."),
        ([1, 1, 1], None, "had 1 vote each, and a tie purges nobody."),
        ([2, 2, 1, 1], None, "had 2 votes each, and a tie purges nobody."),
    ],
)
def test_each_result_of_a_vote_has_its_reason(counts, purged, reason):
    cast = [nominee for nominee, count in enumerate(counts) for _ in range(count)]
    day = Day(
        2,
        nominations={seat: seat for seat in range(len(counts))},
        ballots=dict.fromkeys(range(9)) | dict(enumerate(cast)),
        purge=None if purged is None else Purge(purged, False, 3, 5),
    )
    assert reason in verdict(view_of(Day(1), day), day)[1]


def night(number, *, taken=(), caught=(), **day):
    return Day(number, dawn=Dawn(to_bits(taken), to_bits(caught)), **day)


@pytest.mark.rule("P7", "R4")
@pytest.mark.parametrize(
    ("days", "known", "nightwolves"),
    [
        ([Day(1)], {}, (3, 3)),
        ([night(1, taken=[0]), night(2, taken=[1])], {}, (1, 3)),
        ([night(1, taken=[0])], {0: Role.SEERESS}, (3, 3)),
        ([night(1, taken=[0])], {0: Role.NIGHTWOLF}, (2, 2)),
        ([night(1, caught=[0])], {}, (2, 2)),
        ([night(1, taken=[0]), Day(2, purge=Purge(1, True, 2, 5))], {}, (2, 2)),
        ([night(1, taken=[0]), night(2, purge=Purge(1, True, 1, 6), taken=[2])], {}, (1, 1)),
        ([night(1, caught=[0]), Day(2, dusk=Comeback(1))], {}, (2, 3)),
        ([night(1, caught=[0]), night(2, dusk=Comeback(1), caught=[0])], {}, (2, 2)),
    ],
)
def test_the_count_is_a_range_only_where_it_is_unknown(days, known, nightwolves):
    assert living_nightwolves(view_of(*days), known) == nightwolves


@pytest.mark.parametrize(("has_faucet", "step"), [(True, "faucet"), (False, "recount")])
def test_only_a_chain_with_a_faucet_offers_it(has_faucet, step):
    first, _ = offer_buttons(Shortfall(deposit=1, wallet=1, has_faucet=has_faucet))
    assert first["command"] == {"do": step}
