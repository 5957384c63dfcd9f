// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

// As much of the Ethereum Attestation Service as `Identity` uses. The tests run it against the real contracts.

/// @dev A time of zero means never.
struct Attestation {
    bytes32 uid;
    bytes32 schema;
    uint64 time;
    uint64 expirationTime;
    uint64 revocationTime;
    bytes32 refUID;
    address recipient;
    address attester;
    bool revocable;
    bytes data;
}

struct SchemaRecord {
    bytes32 uid;
    address resolver;
    bool revocable;
    string schema;
}

interface ISchemaRegistry {
    function register(string calldata schema, address resolver, bool revocable) external returns (bytes32 uid);

    function getSchema(bytes32 uid) external view returns (SchemaRecord memory);
}

interface IEAS {
    function getSchemaRegistry() external view returns (ISchemaRegistry);

    function getAttestation(bytes32 uid) external view returns (Attestation memory);
}
