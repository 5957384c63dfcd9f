// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Attestation} from "./IEAS.sol";

/// @notice Ties each person to one profile, on the word of trusted issuers in the Ethereum Attestation Service.
/// @dev An attestation's recipient is the wallet, and the first word of its data stands for the person. A
/// wallet has one attestation at a time. It counts from when it is presented until it expires, is revoked
/// or is replaced, and nothing done later changes whether it counted at an earlier time.
/// With no issuers, a deployment asks for no identity.
interface IIdentity {
    event Presented(address indexed wallet, bytes32 attestation, bytes32 person);

    error NotTheService(address caller);
    /// @notice The service has no such schema.
    error UnknownSchema(bytes32 schema);
    error WrongSchema(bytes32 schema);
    error UntrustedIssuer(address issuer);
    /// @notice The attestation's data does not begin with a word that stands for a person.
    error NoPerson();
    error AttestationLapsed();
    /// @notice This attestation has been presented before, or the wallet has had a later one.
    error AttestationOutdated();
    /// @notice The person is attested for this other wallet. Revoke that first.
    error PersonHasProfile(address wallet);
    error NotAttested(address wallet);

    /// @notice Anyone: makes an attestation count for its recipient, who must have a profile.
    /// @dev Under the deployment's own schema, the service does this as it attests.
    function present(bytes32 uid) external;

    /// @notice The service, if this contract is the schema's resolver: presents a new attestation, or refuses it.
    function attest(Attestation calldata attestation) external returns (bool);

    /// @notice The service, if this contract is the schema's resolver: notes a revocation.
    function revoke(Attestation calldata attestation) external returns (bool);

    function multiAttest(Attestation[] calldata attestations, uint256[] calldata) external returns (bool);

    function multiRevoke(Attestation[] calldata attestations, uint256[] calldata) external returns (bool);

    /// @notice No. The service asks this before each batch.
    function isPayable() external pure returns (bool);

    /// @notice Whether all these wallets met the deployment's demand at `time`. Reverts if one has no profile.
    function vet(address[] calldata wallets, uint256 time) external view returns (bool);

    /// @notice Reverts unless the wallet has a profile, and meets the deployment's demand now.
    function check(address wallet) external view;

    /// @notice The wallet's latest attestation, good or not. Zero if it has had none.
    function attestationOf(address wallet) external view returns (bytes32 uid);
}
