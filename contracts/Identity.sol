// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Checkpoints} from "@openzeppelin/contracts/utils/structs/Checkpoints.sol";

import {Attestation, IEAS, ISchemaRegistry, SchemaRecord} from "./interfaces/IEAS.sol";
import {IIdentity} from "./interfaces/IIdentity.sol";
import {IProfiles} from "./interfaces/IProfiles.sol";

/// @notice See `IIdentity`.
contract Identity is IIdentity {
    using Checkpoints for Checkpoints.Trace256;

    /// @dev When an attestation counts: from `since`, and before `until`.
    struct Span {
        uint64 since;
        uint64 until;
    }

    string private constant OWN_SCHEMA = "bytes32 person";

    IProfiles public immutable PROFILES;
    IEAS public immutable EAS;
    bytes32 public immutable SCHEMA;
    bool public immutable IS_REQUIRED;
    /// @dev A resolver is told of each revocation, and so can answer from one slot. To ask the service costs ten.
    bool private immutable IS_RESOLVER;

    mapping(address issuer => bool) public isIssuer;
    mapping(bytes32 person => address) public walletOf;
    mapping(address wallet => Checkpoints.Trace256) private _attestations;
    mapping(bytes32 uid => bool) private _wasPresented;
    mapping(address wallet => Span) private _latest;

    modifier onlyService() {
        require(msg.sender == address(EAS), NotTheService(msg.sender));
        _;
    }

    /// @param schema Zero for a new one, with this contract as its resolver.
    constructor(IProfiles profiles, IEAS eas, bytes32 schema, address[] memory issuers) {
        (PROFILES, EAS, IS_REQUIRED) = (profiles, eas, issuers.length > 0);
        for (uint256 i; i < issuers.length; ++i) {
            isIssuer[issuers[i]] = true;
        }
        if (IS_REQUIRED) {
            SchemaRecord memory record = _find(eas.getSchemaRegistry(), schema);
            (SCHEMA, IS_RESOLVER) = (record.uid, record.resolver == address(this));
        }
    }

    function present(bytes32 uid) external {
        _present(EAS.getAttestation(uid));
    }

    // For the service

    function attest(Attestation calldata attestation) public onlyService returns (bool) {
        _present(attestation);
        return true;
    }

    function revoke(Attestation calldata attestation) public onlyService returns (bool) {
        address wallet = attestation.recipient;
        if (attestation.uid == attestationOf(wallet)) _latest[wallet].until = _until(attestation);
        return true;
    }

    function multiAttest(Attestation[] calldata attestations, uint256[] calldata) external returns (bool) {
        for (uint256 i; i < attestations.length; ++i) {
            attest(attestations[i]);
        }
        return true;
    }

    function multiRevoke(Attestation[] calldata attestations, uint256[] calldata) external returns (bool) {
        for (uint256 i; i < attestations.length; ++i) {
            revoke(attestations[i]);
        }
        return true;
    }

    function isPayable() external pure returns (bool) {
        return false;
    }

    // For anyone

    function vet(address[] calldata wallets, uint256 time) external view returns (bool) {
        // An attested wallet has a profile, so the profiles need be read only if one is not.
        for (uint256 i; i < wallets.length; ++i) {
            if (IS_REQUIRED && _wasAttested(wallets[i], time)) continue;
            // The loop ends here.
            // slither-disable-next-line calls-loop
            PROFILES.checkAll(wallets);
            return !IS_REQUIRED;
        }
        return true;
    }

    function check(address wallet) external view {
        _checkProfile(wallet);
        require(!IS_REQUIRED || _wasAttested(wallet, block.timestamp), NotAttested(wallet));
    }

    function attestationOf(address wallet) public view returns (bytes32) {
        return bytes32(_attestations[wallet].latest());
    }

    // Steps

    /// @dev Anyone can foresee our own schema's id, and register it first.
    function _find(ISchemaRegistry registry, bytes32 schema) private returns (SchemaRecord memory record) {
        if (schema == 0) {
            schema = keccak256(abi.encodePacked(OWN_SCHEMA, address(this), true));
            if (registry.getSchema(schema).uid == 0) schema = registry.register(OWN_SCHEMA, address(this), true);
        }
        record = registry.getSchema(schema);
        require(record.uid == schema, UnknownSchema(schema));
    }

    function _present(Attestation memory attestation) private {
        (address wallet, bytes32 person) = (attestation.recipient, bytes32(attestation.data));
        require(attestation.schema == SCHEMA, WrongSchema(attestation.schema));
        require(isIssuer[attestation.attester], UntrustedIssuer(attestation.attester));
        require(attestation.data.length >= 32 && person != 0, NoPerson());
        require(block.timestamp < _until(attestation), AttestationLapsed());
        _checkProfile(wallet);

        // Or an attestation that was replaced could undo the revocation of its successor.
        // slither-disable-next-line calls-loop
        bool isLatest = attestation.time >= EAS.getAttestation(attestationOf(wallet)).time;
        require(isLatest && !_wasPresented[attestation.uid], AttestationOutdated());
        address holder = walletOf[person];
        require(holder == wallet || bytes32(_inForce(holder).data) != person, PersonHasProfile(holder));

        (walletOf[person], _wasPresented[attestation.uid]) = (wallet, true);
        // It gives the value before and the value after.
        // slither-disable-next-line unused-return
        _attestations[wallet].push(block.timestamp, uint256(attestation.uid));
        _latest[wallet] = Span(uint64(block.timestamp), _until(attestation));
        emit Presented(wallet, attestation.uid, person);
    }

    function _wasAttested(address wallet, uint256 time) private view returns (bool) {
        Span storage latest = _latest[wallet];
        (uint256 since, uint256 until) = (latest.since, latest.until);
        if (IS_RESOLVER && time >= since) return time < until;
        bytes32 uid = bytes32(_attestations[wallet].upperLookupRecent(time));
        // The service is fixed, and this call cannot revert.
        // slither-disable-next-line calls-loop
        return uid != 0 && time < _until(EAS.getAttestation(uid));
    }

    /// @dev The attestation that counts for a wallet now, or an empty one.
    function _inForce(address wallet) private view returns (Attestation memory attestation) {
        // slither-disable-next-line calls-loop
        if (_wasAttested(wallet, block.timestamp)) attestation = EAS.getAttestation(attestationOf(wallet));
    }

    function _checkProfile(address wallet) private view {
        // slither-disable-next-line calls-loop
        require(PROFILES.awardAddressOf(wallet) != address(0), IProfiles.NoProfile(wallet));
    }

    function _until(Attestation memory attestation) private pure returns (uint64 until) {
        until = attestation.expirationTime != 0 ? attestation.expirationTime : type(uint64).max;
        if (attestation.revocationTime != 0 && attestation.revocationTime < until) until = attestation.revocationTime;
    }
}
