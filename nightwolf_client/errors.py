"""Every error that Nightwolf raises, and what each refusal means to a player."""

REASONS = {
    # Moves
    "OutOfTurn": "That cannot be done in this phase.",
    "SeatIsDead": "The eliminated can neither move nor speak.",
    "TargetIsDead": "Choose a living player.",
    "WrongRole": "Only nightwolves hunt, and only the seeress scans.",
    "AlreadyMoved": "That move is made once a day, and yours is final.",
    "NotANominee": "Vote for a nominee, or abstain.",
    "SelfScan": "The seeress scans someone other than herself.",
    "StaleBallot": "A later ballot of yours already stands.",
    "BadSignature": "That was not signed with this seat's key.",
    "WrongGame": "That move was made for another game.",
    "WrongDay": "That move was made for another day.",
    "TooLate": "This phase is over.",
    "EarlyEndNotAllowed": "Phases run their full length in this game.",
    # Chat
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
    "NotSignedByWallet": "The sign-up was not signed by that wallet.",
    "NoAwardAddress": "Awards cannot go to the zero address.",
    "BadAddress": "That address is not 0x and 40 hexadecimal digits, or its checksum is wrong.",
    "NoProfile": "Sign up before you queue.",
    # The queue
    "AlreadyQueued": "This profile is already waiting for a table.",
    "TicketExpired": "Your ticket ran out before a game opened. Queue again.",
    "TicketSpent": "Your table broke up before it opened. Queue again.",
    "BadChatKey": "That chat key cannot receive messages.",
    "Absent": "Your client did not answer when its table was drawn. Queue again.",
    "DailyCapReached": "Today's Standard games have all been played. Come back tomorrow.",
    "WrongBlockHash": "The game was not dealt in time, and will not be played. Queue again.",
    "GameExists": "The game's number was already used, so it will not be played. Queue again.",
    "NoSuchSeat": "You have no seat in that game.",
    "BadRequest": "The server did not understand that request.",
}


class NightwolfError(Exception):
    """The base of all Nightwolf's errors. Its text is one line that is fit to show."""


class Refused(NightwolfError):
    """A contract, the server or the client turned a request down. Nothing was changed.

    `name` is the contract's own error name, where a contract has the rule.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        super().__init__(REASONS.get(name, f"Refused: {name}."))


class Unreachable(NightwolfError):
    """The server or the chain did not answer. A request may or may not have been carried out."""
