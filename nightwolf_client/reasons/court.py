"""Why a case, a reply or a juror is refused."""

REASONS: dict[str, str] = {}
