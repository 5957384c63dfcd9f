// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Outcome} from "../interfaces/AuditTypes.sol";
import {Mode, ONE_TOKEN, Standing} from "../interfaces/Types.sol";
import {NO_SEATS, Seats} from "./Seats.sol";

/// @notice When a game is over, and what it pays.
library Ending {
    /// @dev This many turns in a row without an elimination make a game void (E2).
    uint256 internal constant QUIET_TURNS = 6;
    /// @dev No true game is longer: 64 players have 126 eliminations in them, each in a sixth turn at the latest.
    uint256 internal constant LAST_DAY = 378;

    /// @notice Who has won, if anyone has (E1).
    function outcome(Seats living, Seats nightwolves) internal pure returns (Outcome) {
        (Seats pack, Seats innocents) = (living & nightwolves, living - nightwolves);
        if (pack.isEmpty()) return Outcome.Innocents;
        if (innocents.isEmpty()) return Outcome.Nightwolves;
        return (pack.rest() | innocents.rest()).isEmpty() ? Outcome.Truce : Outcome.Undecided;
    }

    /// @notice How a game that has ended came out, and who shares its award.
    /// @dev One that ended undecided ran out of turns (E2); one with no eligible survivor is void too (E4).
    function result(Standing memory standing, Seats eligible) internal pure returns (Outcome, Seats) {
        (Outcome decided, Seats winners) =
            (outcome(standing.living, standing.roles.nightwolves), standing.living & eligible);
        return decided == Outcome.Undecided || winners.isEmpty() ? (Outcome.Void, NO_SEATS) : (decided, winners);
    }

    /// @notice What each seat plays for.
    function potPerSeat(Mode mode, uint256 stake) internal pure returns (uint256) {
        return mode == Mode.Staked || mode == Mode.Tournament ? stake : ONE_TOKEN;
    }

    /// @notice How a pot is divided. Re-entry bonds go to the survivors, whole (R2). A tournament's table
    /// has no pot of its own.
    function divide(Mode mode, uint256 stake, uint256 seats, uint256 bonds)
        internal
        pure
        returns (uint256 award, uint256 developersPart)
    {
        if (mode == Mode.Tournament) return (0, 0);
        uint256 pot = seats * potPerSeat(mode, stake);
        developersPart = mode == Mode.Staked ? 0 : pot / 8;
        award = pot - developersPart + bonds * ONE_TOKEN;
    }

    /// @notice Each winner's share, in seat order. Leftover wei go to the lowest seats (E3).
    function shares(uint256 award, uint256 winners) internal pure returns (uint256[] memory amounts) {
        amounts = new uint256[](winners);
        for (uint256 i; i < winners; ++i) {
            amounts[i] = award / winners + (i < award % winners ? 1 : 0);
        }
    }
}
