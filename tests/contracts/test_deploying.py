"""`ape run deploy`: no public deployment goes without identity by accident."""

import click
import pytest
from ape.utils import ZERO_ADDRESS

from nightwolf_client.chain.deployment import NO_IDENTITY, Attesting
from nightwolf_client.chain.structs import ZERO
from scripts.deploy import choose_attesting, deploy, deploy_service
from tests.contracts.sending import read

pytestmark = pytest.mark.rule("S3")

EAS, ISSUER, SCHEMA = "0x" + "11" * 20, "0x" + "22" * 20, b"\3" * 32


def choose(eas=None, issuers=(), schema=ZERO, *, no_identity=False, chain_id=1):
    return choose_attesting(chain_id, eas, issuers, schema, no_identity=no_identity)


def test_a_public_deployment_names_its_issuers_or_opts_out():
    assert choose(EAS, (ISSUER,), SCHEMA) == Attesting(EAS, (ISSUER,), SCHEMA)
    assert choose(no_identity=True) == NO_IDENTITY
    for said in [{}, {"eas": EAS}, {"issuers": (ISSUER,)}, {"schema": SCHEMA}]:
        with pytest.raises(click.UsageError, match="--no-identity"):
            choose(**said)
    with pytest.raises(click.UsageError, match="goes with none"):
        choose(EAS, (ISSUER,), no_identity=True)


def test_the_local_chain_gets_a_service_of_its_own(project, oracle):
    assert choose(chain_id=31_337) is None
    attesting = Attesting(deploy_service(oracle), [oracle.address])
    game = deploy(oracle, oracle.address, oracle.address, attesting)
    identity = project.Identity.at(game.IDENTITY())
    assert read(identity, "EAS") == attesting.service != ZERO_ADDRESS
    assert (read(identity, "IS_REQUIRED"), read(identity, "isIssuer", oracle)) == (True, True)
