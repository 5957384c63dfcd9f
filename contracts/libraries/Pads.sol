// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Roles} from "../interfaces/Types.sol";
import {Seats} from "./Seats.sol";

/// @notice Tells each seat its secrets in public, under that seat's one-time pad.
/// @dev A pad is two words. Bits 0 to 2 mask the role, bit 3 the faction after re-entry, and bit
/// `3 + day` that night's answer. The bits are used as they are, unhashed, so a player can show a pad
/// that fits any story: none is a proof. By E2 and R1 a game of 64 has at most 378 nights, so the bits
/// cannot run out. Masking twice unmasks.
library Pads {
    uint256 private constant FACTION_BIT = 3;

    function maskRoles(bytes32[] memory pads, Roles memory roles) internal pure returns (Roles memory) {
        return
            Roles(roles.nightwolves ^ _bits(pads, 0), roles.seeresses ^ _bits(pads, 1), roles.doctors ^ _bits(pads, 2));
    }

    function maskFactions(bytes32[] memory pads, Seats nightwolves) internal pure returns (Seats) {
        return nightwolves ^ _bits(pads, FACTION_BIT);
    }

    function maskAnswers(bytes32[] memory pads, uint256 day, Seats answers) internal pure returns (Seats) {
        return answers ^ _bits(pads, FACTION_BIT + day);
    }

    /// @dev The seats whose pad has this bit set. No branch, so that no cost depends on a pad.
    function _bits(bytes32[] memory pads, uint256 bit) private pure returns (Seats) {
        (uint256 bits, uint256 shift, uint256 words) = (0, bit % 256, pads.length);
        unchecked {
            for (uint256 word = bit / 256; word < words; word += 2) {
                uint256 pad;
                // `pads[word]`, which the loop keeps in bounds. Checking that again is 1% of a settlement's gas.
                // slither-disable-start assembly
                // solhint-disable-next-line no-inline-assembly
                assembly ("memory-safe") {
                    pad := mload(add(pads, shl(5, add(word, 1))))
                }
                // slither-disable-end assembly
                bits |= ((pad >> shift) & 1) << (word >> 1);
            }
        }
        return Seats.wrap(uint64(bits));
    }
}
