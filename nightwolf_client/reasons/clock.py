"""Why the local chain's clock is not moved."""

REASONS = {
    "NotTheOperator": "Only whoever runs `nightwolf play` can skip its time. Give its data_dir.",
    "SkipTooLong": "Skip 30 days at most.",
    "SkipWouldSpoil": (
        "Another game is running on this chain, and the skip would end its phase before its "
        "players had moved. Let that game end first."
    ),
    "SkipPastPhase": (
        "Nobody could move in the phases that would pass. Skip no further than this one's end, "
        "or use step() or play()."
    ),
}
