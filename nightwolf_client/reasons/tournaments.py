"""Why a tournament, an entry or a seat in a round is refused."""

REASONS = {
    # Creating
    "BadTournamentName": (
        "A tournament needs a name, of at most 120 plain letters. Accented ones count double."
    ),
    "FeeTooSmall": "An entry fee is at least one token.",
    "BadRounds": "A tournament has 1 to 9 qualifying rounds.",
    "BadStart": "The start must be ahead, and within 90 days.",
    "BadPause": "The pause between rounds is from nothing to a week.",
    "FeesBeyondBond": (
        "The oracle's bond cannot answer for so much in fees now, so the rounds could not open. "
        "It takes a smaller fee, or fewer entrants."
    ),
    # Entering
    "NoSuchTournament": "No tournament has that number.",
    "WrongTournamentStage": "That tournament has begun, so nobody can enter it or leave it.",
    "TournamentCancelled": "That tournament was cancelled. Every fee goes back to its wallet.",
    "AlreadyEntered": "You have already entered that tournament.",
    "TournamentFull": "That tournament is full.",
    "NotAnEntrant": "You are not an entrant of that tournament.",
    "NotTheOrganiser": "Only the tournament's organiser can do that.",
    "BadEntrants": "A tournament has at most 169 entrants.",
    # Turning up
    "RoundBegun": "That round has begun without you. You keep your points for the next.",
    "RoundSkipped": "Fewer than seven turned up, so that round was skipped.",
    "NotAFinalist": "The final's seats went to entrants ahead of you, on points or by lot.",
    "NoMoreRounds": "That tournament has no round left to turn up for.",
    "TurnedUpElsewhere": "This profile has turned up again from somewhere else, and waits there.",
    # The oracle's steps
    "NotTheGame": "Only the game contract can do that.",
    "RoundNotDue": "That round is not due, or has been called.",
    "WrongTurnout": "A round seats entrants alone, and the final 7 to 13 of them.",
    "UnevenTable": "A round's tables open in order, and are as even as can be.",
    "PlayedTwice": "An entrant has one seat in each round.",
}
