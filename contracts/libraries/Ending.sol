// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Outcome} from "../interfaces/Types.sol";
import {Seats} from "./Seats.sol";

/// @notice When a game is over, and what it pays.
library Ending {
    /// @dev This many turns in a row without an elimination make a game void (E2).
    uint256 internal constant QUIET_TURNS = 6;
    uint256 internal constant POT = 13 ether;
    uint256 internal constant DEVELOPERS_PART = POT / 8;

    /// @notice Who has won, if anyone has (E1).
    function outcome(Seats living, Seats nightwolves) internal pure returns (Outcome) {
        (Seats pack, Seats innocents) = (living & nightwolves, living - nightwolves);
        if (pack.isEmpty()) return Outcome.Innocents;
        if (innocents.isEmpty()) return Outcome.Nightwolves;
        return pack.count() == 1 && innocents.count() == 1 ? Outcome.Truce : Outcome.Undecided;
    }

    /// @notice Each winner's share, in seat order. Leftover wei go to the lowest seats (E3).
    function shares(uint256 winners) internal pure returns (uint256[] memory amounts) {
        uint256 award = POT - DEVELOPERS_PART;
        amounts = new uint256[](winners);
        for (uint256 i; i < winners; ++i) {
            amounts[i] = award / winners + (i < award % winners ? 1 : 0);
        }
    }
}
