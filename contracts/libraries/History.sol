// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Announcements, Dawn, Purge, Roles} from "../interfaces/Types.sol";
import {NOBODY} from "./Seats.sol";

/// @notice The oracle's announcements as one running hash, which starts as the role commitment.
/// @dev The three kinds of link encode to different lengths, so none can pass for another.
library History {
    function withDeal(bytes32 history, bytes32 blockHash, Roles calldata masked) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, blockHash, masked));
    }

    function withPurge(bytes32 history, uint256 day, Purge calldata purge) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, day, purge));
    }

    function withDawn(bytes32 history, uint256 day, Dawn calldata dawn) internal pure returns (bytes32) {
        return keccak256(abi.encode(history, day, dawn));
    }

    /// @notice The hash that a game holds once it has heard these announcements.
    function hash(Announcements calldata told) internal pure returns (bytes32 history) {
        history = withDeal(told.commitment, told.blockHash, told.maskedRoles);
        for (uint256 i; i < told.purges.length; ++i) {
            if (told.purges[i].seat != NOBODY) history = withPurge(history, i + 1, told.purges[i]);
            if (i < told.dawns.length) history = withDawn(history, i + 1, told.dawns[i]);
        }
    }
}
