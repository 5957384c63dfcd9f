"""Where a run's scenarios are saved."""

from pathlib import Path

from nightwolf_client.errors import NightwolfError

MAX_SAVED = 10_000


class Shelf:
    """A folder that gets a `SEED.json` for each game, or one game's own `.json` file."""

    def __init__(self, path: Path, games: int) -> None:
        self._path, self._is_file = path, path.suffix.lower() == ".json"
        if self._is_file and games > 1:
            raise NightwolfError(f"A file holds one game. To save {games:,}, name a folder.")
        if games > MAX_SAVED:
            raise NightwolfError(f"A run can save {MAX_SAVED:,} games at most.")

    def put(self, seed: int, scenario: str) -> None:
        file = self._path if self._is_file else self._path / f"{seed}.json"
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(scenario)
        except OSError as error:
            raise NightwolfError(
                f"{error.filename or file} cannot be written: {error.strerror}."
            ) from None
