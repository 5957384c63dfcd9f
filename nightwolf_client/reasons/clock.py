"""Why the local chain's clock is not moved."""

REASONS = {
    "NotTheOperator": "Only whoever runs `nightwolf play` can skip its time. Give its data_dir.",
    "SkipTooLong": "Skip 30 days at most.",
    "SkipWouldSpoil": (
        "Another game is running on this chain, and so long a skip could void it. Let it end first."
    ),
}
