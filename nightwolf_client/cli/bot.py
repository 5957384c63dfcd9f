"""`nightwolf bot`."""

import click


@click.command()
def bot() -> None:
    raise NotImplementedError
