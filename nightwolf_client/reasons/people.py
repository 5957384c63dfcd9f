"""Why a page of the Althing is refused."""

REASONS: dict[str, str] = {}
