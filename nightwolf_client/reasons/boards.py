"""Why a post, a report or a search is refused."""

REASONS: dict[str, str] = {}
