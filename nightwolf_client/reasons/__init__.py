"""What each refusal means to a player, by its name."""

from nightwolf_client.reasons import boards, clock, court, game, people, profiles, tournaments

REASONS = {
    name: reason
    for part in (game, profiles, people, boards, court, tournaments, clock)
    for name, reason in part.REASONS.items()
}
