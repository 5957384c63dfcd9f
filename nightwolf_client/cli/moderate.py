"""`nightwolf moderate`."""

from pathlib import Path

import click

from nightwolf_client import KeyWallet, NightwolfError, Player
from nightwolf_client.althing.post_reports import Report
from nightwolf_client.althing.posts import Post

_GLIMPSE = 200


async def run_moderate(server: str, key: Path, order: str, subject: str | None) -> None:
    """`subject` is a post's number, or for an appointment a wallet's address."""
    async with Player(server, _wallet_at(key)) as player:
        boards = player.boards
        match order, subject:
            case "reports", None:
                await _list_reports(player)
            case "moderators", None:
                known = await boards.moderators()
                for wallet in (*known.officers, *known.appointed):
                    click.echo(
                        f"{wallet}  {'officer' if wallet in known.officers else 'appointed'}"
                    )
            case "hide", str():
                await boards.hide(post := await _post(player, subject))
                click.echo(f"Post {post.id} is hidden.")
            case "unhide", str():
                await boards.unhide(post := await _post(player, subject))
                click.echo(f"Post {post.id} is shown.")
            case "keep", str():
                await boards.keep(post := await _post(player, subject))
                click.echo(f"The reports of post {post.id} are closed.")
            case "appoint", str():
                await boards.appoint(subject)
                click.echo("That wallet now moderates, here and in the dashboard.")
            case "dismiss", str():
                await boards.dismiss(subject)
                click.echo("That wallet no longer moderates.")
            case _, None:
                raise NightwolfError(f"Say which post or wallet to {order}.")
            case _:
                raise NightwolfError(f"Nothing may follow “{order}”.")


def _wallet_at(key: Path) -> KeyWallet:
    if not key.is_file():  # It would be made, and be no moderator's.
        raise NightwolfError(f"There is no key at {key}. Give --key or --data-dir.")
    return KeyWallet.from_file(key)


async def _post(player: Player, typed: str) -> Post:
    digits = typed.strip().removeprefix("#")
    if not digits.isdecimal() or len(digits) > 18:
        raise NightwolfError("Give the post's number, as the page shows it.")
    return (await player.boards.post(int(digits))).post


async def _list_reports(player: Player) -> None:
    warrant, before = await player.boards.warrant(), None
    while True:
        page = await player.boards.reports(warrant, before=before)
        for report in page.reports:
            click.echo(_describe(report))
        if not (before := page.older):
            break
    if not page.reports:
        click.echo("No reports are open.")


def _describe(report: Report) -> str:
    """Players' words are quoted with `repr`, so that they cannot pass for lines of ours."""
    post, writing = report.post, report.post.writing
    since = ", edited since" if writing and writing.revision > report.revision else ""
    said = f"{writing.title} {writing.text}".strip() if writing else ""
    return (
        f"Post {post.id} by {post.name}, on {report.thread.board}{since}\n"
        f"  {said[:_GLIMPSE]!r}{'...' * (len(said) > _GLIMPSE)}\n"
        f"  {report.name} says: {report.reason!r}"
    )
