"""A table that is played one call at a time."""

import weakref
from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from contextlib import AsyncExitStack
from dataclasses import fields
from pathlib import Path
from typing import Any, Self

from nightwolf_client.bots.bot import Bot
from nightwolf_client.bots.catalogue import BotLike, find_bot
from nightwolf_client.chain.structs import ONE_TOKEN, HouseRules, Phase
from nightwolf_client.console.accounts import ApeAccount, ApeWallet
from nightwolf_client.console.attached_game import AttachedGame
from nightwolf_client.console.backstage import Backstage
from nightwolf_client.console.game import Game, Guest
from nightwolf_client.console.hand import Hand
from nightwolf_client.console.naming import Who, find_seat
from nightwolf_client.console.picture import Text, picture, talk
from nightwolf_client.errors import NightwolfError
from nightwolf_client.house import deck_for
from nightwolf_client.processes import DATA_DIR
from nightwolf_client.server.signpost import LONGEST_SKIP
from nightwolf_client.tokens import Amount, to_wei
from nightwolf_client.view import PublicView, View

_RECENT = 10
_MOST_NEWS = 40
"""Messages in a picture of the table, and in that which a step gives."""


def start_table(
    *, stake: Amount | None = None, rules: HouseRules | None = None, debug: bool = False
) -> "Table":
    """A table on a throwaway chain, whose clock waits for you. Sages fill the empty seats.

    It is Standard, or Staked with a `stake` such as "2.5", or a Friendly with `house_rules(...)`.
    With `debug`, bots have no time limit, and may call `breakpoint()` or `input()`.
    """
    from nightwolf_client.console.own_game import OwnGame  # Only this needs the server's code.

    wei = _checked(stake, rules)
    return Table(lambda stack: OwnGame.start(stack, wei, rules), debug=debug)


def attach(
    url: str | None = None,
    *,
    data_dir: Path | str = DATA_DIR,
    stake: Amount | None = None,
    rules: HouseRules | None = None,
) -> "Table":
    """A new table on the `nightwolf play` that runs in `data_dir`, or at `url`.

    Its house bots fill the empty seats. Only a Friendly has room for several of yours.
    """
    wei, folder = _checked(stake, rules), Path(data_dir).expanduser()

    async def find(stack: AsyncExitStack) -> Game:
        game = AttachedGame(url, folder, stack, wei, rules)
        await game.check()
        return game

    return Table(find)


def _checked(stake: Amount | None, rules: HouseRules | None) -> int | None:
    if rules is not None:
        if not isinstance(rules, HouseRules):
            raise NightwolfError("Make a Friendly's rules like this: house_rules(seats=9).")
        if stake is not None:
            raise NightwolfError("A game has a stake or house rules, but not both.")
        deck_for(rules, rules.seats)
    if stake is not None and type(stake) not in (int, str):
        raise NightwolfError('Write the stake in quotes, like this: stake="2.5".')
    if stake is not None and to_wei(stake) < ONE_TOKEN:
        raise NightwolfError('A stake is a token or more. A number is wei: write stake="2".')
    return None if stake is None else to_wei(stake)


class Table:
    """Comes from `start_table` or `attach`. Seat the players, and then `step` or `play`.

    It shows what the first seat taken by hand may know, or with none, what a spectator may.
    """

    def __init__(
        self,
        open_game: Callable[[AsyncExitStack], Coroutine[Any, Any, Game]],
        *,
        debug: bool = False,
    ) -> None:
        self._backstage = backstage = Backstage()
        # It also runs when Python exits, or when nothing refers to the table any more.
        self._close = weakref.finalize(self, backstage.close)
        self._heard = 0
        try:
            self._game = self._backstage.run(open_game(backstage.stack))
        except BaseException:
            self.close()
            raise
        self._game.in_front = backstage.in_front if debug else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        if not self._backstage.is_open:
            return "This table is closed."
        if not self._game.is_dealt:
            return Text.of(self._waiting())
        return self._picture(self.view)

    def close(self) -> None:
        """Stops all that the table started."""
        self._close()

    # Before the deal

    def seat_bots(self, bot: BotLike, count: int = 1) -> None:
        """So many of a bot: a house bot's name, "FILE.py:Class", or a class."""
        kind = find_bot(bot)
        self._check_room(count)
        self._backstage.run(self._game.admit_bots(kind, count), whole=True)

    def take_seat(self, account: ApeAccount, name: str | None = None) -> Hand:
        """A seat that you play by hand. An account with no profile signs up, as `name`."""
        wallet = ApeWallet(account, self._backstage)
        if any(guest.player.wallet.address == wallet.address for guest in self._game.guests):
            raise NightwolfError("That account has a seat here already.")
        self._check_room(1)
        name = f"Ape {wallet.address[2:8]}" if name is None else str(name)
        return Hand(self, self._backstage.run(self._game.admit(wallet, name)))

    # Moving on

    def step(self) -> Text:
        """Deals, or closes this phase and opens the next. It gives the table, with the new talk."""
        if self._game.is_dealt and self._game.view.is_over:
            raise NightwolfError("The game is over. finalize() skips to its payout.")
        self._advance()
        return self._picture(self.view, min(self._unheard(), _MOST_NEWS))

    def listen(self) -> Text:
        """Lets the bots speak again in this phase, and gives the new talk."""
        seat = self._hand().seat
        self._backstage.run(self._game.listen(seat), whole=self._game.is_held)
        return Text.of(talk(seat.view, self._unheard())) or Text("Nobody speaks.")

    def play(self) -> Text:
        """Plays to the end. A seat taken by hand makes no further move."""
        while not (self._game.is_dealt and self._game.view.result):
            self._advance(to_end=True)
        return self._picture(self.view)

    def skip_time(self, seconds: int | None = None) -> Text:
        """Moves the chain's clock, for every game on it: by default, to the end of this phase."""
        game = self._dealt()
        game.check_clock()
        if seconds is not None and (type(seconds) is not int or not 0 <= seconds <= LONGEST_SKIP):
            raise NightwolfError(f"Skip a whole number of seconds, from 0 to {LONGEST_SKIP}.")
        skipping = game.run_out() if seconds is None else game.skip(seconds)
        self._backstage.run(skipping, whole=game.is_held)
        return self._picture(self.view)

    def finalize(self) -> Text:
        """Plays to the end, and skips the grievance window, so that the awards are paid."""
        self._game.check_clock()
        self.play()
        while self._game.view.phase is not Phase.FINALIZED:
            self._backstage.run(self._game.run_out())
        return self._picture(self.view)

    # Looking

    @property
    def url(self) -> str:
        """The server's, for `Player` or `nightwolf dashboard --server`."""
        return self._game.url

    @property
    def view(self) -> PublicView:
        """The `View` of the first seat taken by hand, or with none, a spectator's."""
        game = self._dealt()
        if self._hands:
            return self._hand().seat.view
        view = game.view
        public: dict[str, Any] = {f.name: getattr(view, f.name) for f in fields(PublicView)}
        if view.phase.is_night:
            public["ready"] = frozenset()
        return PublicView(**public)

    @property
    def bots(self) -> dict[int, type[Bot]]:
        """By seat, the bots that play from this console."""
        return dict(sorted((g.seat.view.seat, g.bot) for g in self._dealt().guests if g.bot))

    def view_of(self, who: Who | type[Bot]) -> View:
        """All that one of your bots knows, secrets included. A class means its first seat."""
        bots, names = self.bots, self._game.view.avatars
        if isinstance(who, type):
            seat = next((seat for seat, bot in bots.items() if bot is who), None)
        else:
            seat = find_seat(who, names)
        for guest in self._game.guests:
            if guest.seat.view.seat == seat:
                return guest.seat.view
        raise NightwolfError("You did not seat that player. `bots` lists those that you did.")

    def eyes(self, who: Who | type[Bot]) -> Text:
        """The table as one of your bots sees it, secrets included."""
        return self._picture(self.view_of(who))

    def talk(self, who: Who | type[Bot] | None = None) -> Text:
        """All that you have heard, or one of your bots."""
        view = self._hand().seat.view if who is None else self.view_of(who)
        return Text.of(talk(view, len(view.messages))) or Text("Nobody has spoken.")

    def _advance(self, *, to_end: bool = False) -> None:
        game = self._game
        if game.is_dealt:
            self._backstage.run(game.step(to_end=to_end), whole=game.is_held)
        else:
            self._backstage.run(game.deal())

    def _dealt(self) -> Game:
        if not self._game.is_dealt:
            raise NightwolfError("The roles are not dealt yet. The table's step() deals them.")
        return self._game

    def _check_room(self, count: int) -> None:
        game = self._game
        free = game.room - len(game.guests)
        if game.is_dealt:
            raise NightwolfError("The roles are dealt, so nobody can join. Start another table.")
        if type(count) is not int or count < 0:
            raise NightwolfError("Say how many with a whole number.")
        if count > free and game.room == 1:
            raise NightwolfError(
                "A queue draws its tables at random, so only one seat can be yours. "
                "For more, hold a Friendly: attach(rules=house_rules())."
            )
        if count > free:
            raise NightwolfError(f"Of this table's {game.room} seats, {free} are free.")

    @property
    def _hands(self) -> list[Guest]:
        return [guest for guest in self._game.guests if guest.bot is None]

    def _hand(self) -> Guest:
        self._dealt()
        if not self._hands:
            raise NightwolfError("A spectator hears no talk. Name one of your bots: talk(0).")
        return self._hands[0]

    def _unheard(self) -> int:
        """How many messages have come since this was last asked."""
        before, self._heard = self._heard, sum(len(h.seat.view.messages) for h in self._hands[:1])
        return self._heard - before

    def _picture(self, view: PublicView, messages: int = _RECENT) -> Text:
        lines = list(picture(view, self._backstage.run(self._game.now()), messages))
        if not (isinstance(view, View) or view.is_over):
            lines += ["", f"You are a spectator. eyes({min(self.bots)}) shows what that bot knows."]
        return Text.of(lines)

    def _waiting(self) -> Iterator[str]:
        seated = Counter(g.bot.__name__ if g.bot else "by hand" for g in self._game.guests)
        listed = ", ".join(f"{count} {name}" for name, count in seated.items())
        yield f"A table at {self.url}. Seated: {listed or 'nobody yet'}."
        yield "seat_bots(bot, count) and take_seat(account) add players, and step() deals."
