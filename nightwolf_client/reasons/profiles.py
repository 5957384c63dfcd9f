"""Why a name, an address or an attestation is refused."""

REASONS = {
    "NameTaken": (
        "That name is taken. Case, accents, spaces and look-alike letters make no difference."
    ),
    "BadNameLength": "A name has 2 to 24 characters, with at least one letter.",
    "BadNameCharacter": (
        "A name may have Latin letters, with or without accents, digits, spaces and - _ ' ."
    ),
    "AlreadySignedUp": "This wallet already has a profile.",
    "NotSignedByWallet": "That was not signed by that wallet.",
    "NoAwardAddress": "Awards cannot go to the zero address.",
    "AwardAddressIsOurs": "That is one of Nightwolf's contracts, where awards would be lost.",
    "BadAddress": "That address is not 0x and 40 hexadecimal digits.",
    "BadChecksum": (
        "That address's checksum is wrong: its capitals do not match, so it may have a typo. "
        "Copy it again."
    ),
    "NoProfile": "Sign up first.",
    # Identity
    "NotAttested": (
        "This needs a valid identity attestation. Ask one of this deployment's issuers for one."
    ),
    "AttestationEnding": "Your identity attestation expires within the hour. Have it renewed.",
    "NothingAttested": "That wallet has no attestation.",
    "WalletHasNoProfile": "That wallet has no profile. Its owner must sign up first.",
    "NoIdentity": "This deployment asks for no identity.",
    "UntrustedIssuer": "That key is not one of this deployment's issuers.",
    "NotTheIssuer": "Only the issuer of an attestation can revoke it, if it is revocable.",
    "WrongSchema": "That attestation does not exist, or is under another schema.",
    "NoPerson": "Say which person the wallet belongs to.",
    "AttestationLapsed": "That attestation has expired or been revoked.",
    "AttestationOutdated": "The wallet has had that attestation already, or a later one.",
    "PersonHasProfile": "That person is attested for another profile. Revoke that one first.",
}
