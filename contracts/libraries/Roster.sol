// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice A table's seat keys: their addresses end to end, in seat order.
/// @dev Most transactions carry the roster, and packed it is cheaper to send and to hash.
library Roster {
    uint256 private constant ADDRESS_BYTES = 20;

    function size(bytes calldata roster) internal pure returns (uint256) {
        return roster.length / ADDRESS_BYTES;
    }

    function keyOf(bytes calldata roster, uint256 seat) internal pure returns (address) {
        // A number so large that this wraps is in no set of seats, so nothing signed for it counts.
        unchecked {
            return address(bytes20(roster[seat * ADDRESS_BYTES:]));
        }
    }
}
