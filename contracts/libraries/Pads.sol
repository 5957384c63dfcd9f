// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Roles} from "../interfaces/Types.sol";
import {Seats} from "./Seats.sol";

/// @notice Tells each seat its secrets in public, under that seat's one-time pad.
/// @dev Bits 0 and 1 of a pad mask the role, and bit `1 + day` that night's answer. The bits are
/// used as they are, unhashed, so a player can show a pad that fits any story: none is a proof.
/// By E2 a Standard game has at most 33 nights, so its 256 bits cannot run out.
/// Masking twice unmasks.
library Pads {
    function maskRoles(bytes32[] memory pads, Roles memory roles) internal pure returns (Roles memory) {
        return Roles(roles.nightwolves ^ _bits(pads, 0), roles.seeresses ^ _bits(pads, 1));
    }

    function maskAnswers(bytes32[] memory pads, uint256 day, Seats answers) internal pure returns (Seats) {
        return answers ^ _bits(pads, 1 + day);
    }

    /// @dev The seats whose pad has this bit set. No branch, so that no cost depends on a pad.
    function _bits(bytes32[] memory pads, uint256 bit) private pure returns (Seats) {
        uint256 bits;
        for (uint256 seat; seat < pads.length; ++seat) {
            bits |= ((uint256(pads[seat]) >> bit) & 1) << seat;
        }
        return Seats.wrap(uint64(bits));
    }
}
