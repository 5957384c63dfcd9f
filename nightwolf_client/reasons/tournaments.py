"""Why a tournament or an entry is refused."""

REASONS: dict[str, str] = {}
