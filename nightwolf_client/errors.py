"""Every error that Nightwolf raises, and what each refusal means to a player."""

from typing import Any

REASONS = {
    # Moves
    "OutOfTurn": "That cannot be done in this phase.",
    "SeatIsDead": "The eliminated can neither move nor speak.",
    "TargetIsDead": "Choose a living player.",
    "WrongRole": "Only nightwolves hunt, only a seeress scans, and only a doctor protects.",
    "AlreadyMoved": "That move is made once a day, and yours is final.",
    "NotANominee": "Vote for a nominee, or abstain.",
    "SelfScan": "The seeress scans someone other than herself.",
    "StaleBallot": "A later ballot of yours already stands.",
    "BadSignature": "That was not signed with this seat's key.",
    "WrongGame": "That move was made for another game.",
    "WrongDay": "That move was made for another day.",
    "TooLate": "This phase is over.",
    "EarlyEndNotAllowed": "Phases run their full length in this game.",
    "NoWayBack": "Re-entry is once a game, within a turn, if your ticket and the rules allow it.",
    "NoBond": "Post the one-token bond first.",
    "NotADayMove": "Only a nomination or a day ballot can go straight to the contract.",
    "NothingToPretend": "Only a hunt, scan or protection that your role lacks can be pretended.",
    "MoveWouldHint": "Paying a move's gas hints at who is behind the seat. Accept that to go on.",
    "NoSkipping": "The eliminated may skip to the end once only house bots are left to play.",
    # Chat
    "NoWhispers": "This game has no whispers.",
    "WhisperToNobody": "Whisper to another living player.",
    "ChannelClosed": "The Longhouse is open in discussion only, and the pack's channel in council.",
    "NotInChannel": "Only nightwolves speak in the pack's channel.",
    "WrongRecipients": "A message goes to every living member of its channel.",
    "EmptyMessage": "Write something first.",
    "MessageTooLong": "A message has at most 500 characters. Shorten it, or send it in parts.",
    "TooFast": "Too much at once. Wait a few seconds.",
    # Profiles
    "NameTaken": "That name is taken. Choose another.",
    "BadNameLength": "A name has 2 to 24 characters, with at least one letter.",
    "BadNameCharacter": (
        "A name may have Latin letters, with or without accents, digits, spaces and - _ ' ."
    ),
    "AlreadySignedUp": "This wallet already has a profile.",
    "NotSignedByWallet": "That was not signed by that wallet.",
    "NoAwardAddress": "Awards cannot go to the zero address.",
    "BadAddress": "That address is not 0x and 40 hexadecimal digits, or its checksum is wrong.",
    "NoProfile": "Sign up first.",
    # Tokens
    "BadAmount": "Write the amount as a number of tokens, such as 2.5.",
    "AmbiguousAmount": (
        "That amount is ambiguous: its comma could group thousands or mark decimals. "
        "Write it without one, as in 1000 or 1.0."
    ),
    "AmountTooFine": "An amount has 18 decimals at most.",
    "AmountTooLarge": "An amount is a trillion tokens at most.",
    "NoAmount": "The amount must be more than nothing.",
    "ERC20InsufficientBalance": "Your wallet does not hold that many tokens.",
    "DepositTooSmall": "Your deposit does not cover that, less your notice and your other games.",
    "DepositWouldHint": "A deposit now hints that you are in a running game. Accept that to go on.",
    "MoreThanDeposit": "That is more than your deposit.",
    "NothingToWithdraw": "Give notice first. The withdrawal can be made 24 hours later.",
    "NoticeNotDue": "The 24 hours of notice have not run out.",
    "NothingToRefund": "You have no tokens there.",
    "SignatureExpired": "That signature ran out. Try again.",
    "NoFaucet": "Only the local chain has a faucet.",
    "NoGas": "The account that pays has too little ETH for the gas.",
    "NotRelayed": "The server does not send that call. Send it with your own gas.",
    # A Friendly's rules
    "WrongTableSize": "A Friendly has 7 to 64 players.",
    "NoNightwolves": "A game needs at least one nightwolf.",
    "TooManyNightwolves": "The nightwolves must be fewer than half the players.",
    "TooFewInnocents": "There are more seeresses and doctors than innocents to be them.",
    "BadLength": "Each phase lasts from 10 seconds to 24 hours.",
    "NegativeRule": "No count or length can be negative.",
    "WrongRuleType": "Counts and lengths are whole numbers, and each switch is True or False.",
    # Lobbies
    "BadInvitation": "That is not a whole invitation. Paste the link, or its 32 last characters.",
    "NoSuchLobby": "No lobby has that invitation.",
    "WrongStage": "That lobby has started, been cancelled or expired.",
    "NotTheHost": "Only the lobby's host can do that.",
    "NotAMember": "You have not joined that lobby, or have left it.",
    "AlreadyJoined": "This profile already has a place in that lobby.",
    "LobbyFull": "That lobby is full.",
    "Removed": "The host has removed you from that lobby.",
    "LobbyChanged": "Someone has just joined or left. Look again, and then start.",
    "NotStarted": "That Friendly has not started yet.",
    "NoRematchYet": "A rematch follows a game that has started.",
    "WrongTerms": "That ticket is for another game.",
    "Overfunded": "A lobby takes one token for each seat, and that is more than it still needs.",
    "Underfunded": "A token must be posted for each player before the start.",
    "NoBots": "This server has no bots.",
    # The queue
    "AlreadyQueued": "This profile is already waiting for a table.",
    "TicketExpired": "Your ticket ran out before a game opened. Queue again.",
    "TicketTooLong": "A ticket for the queue lasts three hours at most.",
    "StakeTooSmall": "A stake is at least one token.",
    "BondTooSmall": "The oracle's bond cannot answer for such a pot now. Try less, or later.",
    "Voided": "The game was voided before its deal. `nightwolf recover` collects your share.",
    "TicketSpent": "Your table broke up before it opened. Queue again.",
    "BadChatKey": "That chat key cannot receive messages.",
    "Absent": "Your client did not answer when its table was drawn. Queue again.",
    "DailyCapReached": "Today's Standard games have all been played. Come back tomorrow.",
    "WrongBlockHash": "The game was not dealt in time, and will not be played. Queue again.",
    "GameExists": "The game's number was already used, so it will not be played. Queue again.",
    "NotTheOracle": "This server's key is no longer the oracle, so it opens no more games.",
    "NoSuchSeat": "You have no seat in that game.",
    # Spectators
    "NoSuchGame": "No game has opened with that number. Check the link, or wait for its start.",
    "TooManyWatchers": "There is no room for another spectator. Try again in a while.",
    "BadRequest": "The server did not understand that request.",
}


class NightwolfError(Exception):
    """The base of all Nightwolf's errors. Its text is one line that is fit to show."""


class Refused(NightwolfError):
    """A contract, the server or the client turned a request down. Nothing was changed.

    `name` is the contract's own error name, where a contract has the rule. `values` are that
    error's arguments, if it came straight from the contract.
    """

    def __init__(self, name: str, values: tuple[Any, ...] = ()) -> None:
        self.name, self.values = name, values
        super().__init__(REASONS.get(name, f"Refused: {name}."))


class Unreachable(NightwolfError):
    """The server or the chain did not answer. A request may or may not have been carried out."""
