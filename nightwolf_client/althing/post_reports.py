"""Players' reports of posts, and moderators' orders."""

from enum import StrEnum

from nightwolf_client.althing.posts import Excerpt, Limit
from nightwolf_client.chain import messages
from nightwolf_client.chain.deployment import Deployment
from nightwolf_client.chain.fields import Address, Bytes32, CompactSignature, Model, Uint63
from nightwolf_client.chain.structs import ZERO

REASON = Limit("Reason", 300)
REPORTING_RATES = {60: 5, 86_400: 30}
"""Seconds, and how many posts a profile may report in them."""
NOBODY = f"0x{0:040}"


class Complaint(Model):
    post: Bytes32
    revision: Uint63
    reason: str

    def message(self, on: Deployment) -> messages.TypedData:
        signature = "ReportPost(string reason,bytes32 post,uint256 revision)"
        return messages.typed(on, "profiles", signature, self.reason, self.post, self.revision)


class SignedComplaint(Model):
    reporter: Address
    complaint: Complaint
    signature: CompactSignature


class Report(Excerpt):
    id: int
    reporter: Address
    name: str
    reason: str
    revision: int
    """The one that was reported. The post may have been edited since."""
    reported_at: int


class Reports(Model):
    reports: list[Report]
    older: int | None = None


class Act(StrEnum):
    HIDE = "Hide this post"
    UNHIDE = "Show this post again"
    KEEP = "Keep this post, and close its reports"
    READ = "Read the reports"
    APPOINT = "Appoint this wallet as a moderator"
    DISMISS = "Dismiss this wallet as a moderator"


class Ruling(Model):
    act: Act
    post: Bytes32 = ZERO
    wallet: Address = NOBODY
    nonce: Bytes32
    expiry: Uint63

    def message(self, on: Deployment) -> messages.TypedData:
        signature = "Moderate(string act,bytes32 post,address wallet,bytes32 nonce,uint256 expiry)"
        fields = self.act.value, self.post, self.wallet, self.nonce, self.expiry
        return messages.typed(on, "profiles", signature, *fields)


class SignedRuling(Model):
    moderator: Address
    ruling: Ruling
    signature: CompactSignature


class Moderators(Model):
    officers: list[Address]
    """The holders of the oracle's and the developers' offices."""
    appointed: list[Address]

    def __contains__(self, wallet: str) -> bool:
        return wallet in self.officers or wallet in self.appointed
