"""Whether coming back is worth a token (R1 to R3), by a rough model of the rest of the game."""

from functools import cache

from nightwolf_client import ONE_TOKEN
from nightwolf_client.bots.sage.outlook import Outlook


def is_worth_returning(outlook: Outlook) -> bool:
    view = outlook.view
    chances = sorted((outlook.chances[seat] for seat in view.living), reverse=True)
    pack = min(max(round(sum(chances)), 1), len(chances) - 1)
    innocents, odds = len(chances) - pack, pack / len(chances)
    insight = round(max(0, sum(chances[:pack]) / pack - odds) / (1 - odds), 1)
    _, as_nightwolf = _shares(innocents, pack + 1, insight)
    as_innocent, _ = _shares(innocents + 1, pack, insight)
    share = odds * as_nightwolf + (1 - odds) * as_innocent
    return share * (view.award + ONE_TOKEN) > ONE_TOKEN


@cache
def _shares(innocents: int, pack: int, insight: float) -> tuple[float, float]:
    """The part of the award that one innocent, and one nightwolf, can expect as a day begins.

    `insight` is how much better than chance the table picks a nightwolf, from 0 to 1.
    """
    if innocents == pack == 1:
        return 0.5, 0.5
    if not pack:
        return 1 / innocents, 0
    if innocents <= pack:
        return 0, 1 / pack
    hit = insight + (1 - insight) * pack / (pack + innocents)
    expected = [0.0, 0.0]
    for chance, left, pack_left in (hit, innocents, pack - 1), (1 - hit, innocents - 1, pack):
        left -= bool(pack_left) and not left == pack_left == 1  # The night.
        of_innocent, of_nightwolf = _shares(left, pack_left, insight)
        expected[0] += chance * of_innocent * left / innocents
        expected[1] += chance * of_nightwolf * pack_left / pack
    return expected[0], expected[1]
