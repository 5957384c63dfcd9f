"""Why a page of the Althing is refused."""

REASONS = {
    "NoSuchPlayer": "No profile has that name or address.",
    "PageNotInList": "That list has no such page.",
}
