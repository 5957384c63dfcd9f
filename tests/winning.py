"""The shortest way to a decided game."""

from nightwolf_client import Phase


async def innocents_win(cast, phase=Phase.FINALIZED):
    """The seeress and `i1` speak, and live."""
    await cast.s1.say("Hail")
    await cast.i1.say("Hail")
    wolves = [seat for label, seat in cast.seats.items() if label[0] == "w"]
    while wolves:
        if cast.view.day > 1:
            await cast.purge(wolves.pop())
        if wolves:
            await cast.take(wolves.pop())
    return await cast.finish(phase)
