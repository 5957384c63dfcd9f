"""The Old Norse names that players wear for one game (S2)."""

from eth_utils.crypto import keccak

NAMES = (
    *("Asdis", "Astrid", "Aud", "Bergthora", "Bjorn", "Bolli", "Dagny", "Egil", "Einar", "Eydis"),
    *("Flosi", "Freydis", "Geirmund", "Gisli", "Grettir", "Gudrun", "Gunnar", "Hallgerd", "Helga"),
    *("Hoskuld", "Hrafn", "Ingolf", "Jorunn", "Kari", "Ketil", "Kjartan", "Leif", "Melkorka"),
    *("Njal", "Oddny", "Olaf", "Ragna", "Runolf", "Signy", "Sigrid", "Snorri", "Solveig", "Svala"),
    *("Thordis", "Thorkel", "Thyra", "Unn", "Valgerd", "Vigdis", "Yngvar", "Yrsa"),
)


def draw_avatars(block_hash: bytes, seats: int) -> tuple[str, ...]:
    """A name for each seat. They follow from the deal's block hash alone, so nobody chooses one."""
    return tuple(sorted(NAMES, key=lambda name: keccak(block_hash + name.encode()))[:seats])
