"""Why a post, a report or a search is refused."""

REASONS = {
    "NoSuchBoard": "The boards are Resources, Strategy, Tournaments and Grievances.",
    "NoSuchPost": "There is no such post.",
    "NoSuchPage": "There is no such page.",
    # Writing
    "EmptyTitle": "Give the thread a title.",
    "EmptyPost": "Write something first.",
    "TitleTooLong": "That title is too long.",
    "PostTooLong": "That post is too long.",
    "ControlCharacter": "That text holds a control character.",
    "TitledReply": "A reply has no title.",
    "PostMoved": "A post stays on the board, and in the thread, that it was written for.",
    "NotYourPost": "Only its author can edit a post.",
    "PostChanged": "That post has been edited in the meantime. Read it again first.",
    "PostHidden": "A moderator has hidden that post.",
    "ThreadHidden": "A moderator has hidden that thread, so it takes no replies.",
    "EnoughForAMinute": "You have reached the limit for one minute. Wait a little, and try again.",
    "EnoughForADay": "You have reached the limit for 24 hours. Try again later.",
    # Searching
    "EmptySearch": "Search for at least one word or number.",
    "SearchTooLong": "That search is too long.",
    # Moderating
    "EmptyReason": "Say what is wrong with the post.",
    "ReasonTooLong": "That reason is too long.",
    "AlreadyReported": "You have already reported that post.",
    "NotAModerator": "Only a moderator can do that.",
    "NotAnOfficer": "Only the oracle and the developers appoint and dismiss moderators.",
    "NotAppointed": "That wallet is not an appointed moderator.",
}
