// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Charter, Comeback, Dawn, Poll, Purge, Roles} from "../interfaces/Types.sol";

/// @notice A game's public record as one running hash. The game adds each link as it happens, and
/// the audit adds them again from the saga.
/// @dev Each kind of link encodes to a different length, so none can pass for another.
library History {
    function begin(Charter memory charter) internal pure returns (bytes32) {
        return keccak256(abi.encode(charter));
    }

    function withDeal(bytes32 history, bytes32 blockHash, Roles calldata masked) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, keccak256(abi.encode(blockHash, masked))));
    }

    function withDusk(bytes32 history, uint256 day, Comeback calldata comeback) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, day, comeback));
    }

    function withPoll(bytes32 history, uint256 day, Poll memory poll) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, day, poll));
    }

    function withPurge(bytes32 history, uint256 day, Purge calldata purge) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, day, purge));
    }

    function withDawn(bytes32 history, uint256 day, Dawn calldata dawn) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, day, dawn));
    }

    /// @notice Holds the relayed ballots until the reveal takes them off again, which saves them a slot.
    function withBallots(bytes32 history, uint256 day, bytes32 relayed) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, day, relayed));
    }
}
