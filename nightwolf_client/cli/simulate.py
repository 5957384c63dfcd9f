"""`nightwolf simulate`."""

import click


@click.command()
def simulate() -> None:
    raise NotImplementedError
