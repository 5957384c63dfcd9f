"""Why a case, a reply or a juror is refused."""

REASONS = {
    # Filing and replying
    "NotSettled": "A case can be filed once its game has been settled.",
    "WindowClosed": "The time for grievances about that game is over.",
    "GameWasVoid": "That game was void, so it has no awards to dispute.",
    "NotThePlayer": "Only a player of that game can bring a case about it.",
    "AlreadyFiled": "You have brought your one case about that game.",
    "WrongAccused": "Accuse at least one player of the game, and not yourself.",
    "AlreadyAccused": "Nobody is tried twice for one game, and another case has accused them.",
    "NoStatement": "Write a statement first.",
    "PleaTooLong": (
        "A statement and its exhibits take 12,000 bytes at most. Shorten it, or attach fewer."
    ),
    "NotAnExhibit": "Only a Longhouse message can be an exhibit. No other is signed.",
    "ForgedExhibit": "That message was not signed by its speaker in this game.",
    "NoRightOfReply": "Only the accused may reply, and each of them once.",
    "WrongVerdict": "That is not how the game was settled.",
    # The case
    "NoSuchCase": "No such case has been filed. Check the link.",
    "WrongCaseStage": "That cannot be done at this stage of the case.",
    "WrongPool": "Those are not the jurors that the case was filed before.",
    "NoLot": "A jury is drawn soon after the filing's block, while the chain still knows its hash.",
    "GameNotFinal": "A case closes once the time for grievances about its game is over.",
    "NotTheTreasury": "Only the Treasury can do that.",
    "NotTheCourt": "Only the Court can do that.",
    # Jurors
    "NotAJuror": "You are not on the jury of that case.",
    "NoSuchRelief": "Vote for relief of 0, 25, 50, 75 or 100 percent.",
    "WrongOpening": "That choice and salt do not open the ballot.",
    "TooManyBallots": "The server carries ten ballots for a juror in one case. Your last stands.",
    "AlreadyServing": "You already serve as a juror.",
    "TooSoonToServe": "You can serve again a day after you left the roll.",
    "NotServing": "You do not serve as a juror.",
    "NoStake": "You have no stake in the Court.",
    "StakeHeld": "A stake comes back a day after its juror resigns, once their cases have closed.",
}
