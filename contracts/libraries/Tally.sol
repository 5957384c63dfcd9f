// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {NO_SEATS, NOBODY, Seats, SeatSets} from "./Seats.sol";

/// @notice Counts ballots. `choices` holds a byte for each: the seat it names, or `NOBODY`.
library Tally {
    /// @notice Whom a day's ballots purge, or `NOBODY` (P5, P6).
    function purged(Seats nominees, bytes memory choices) internal pure returns (uint8) {
        (Seats leaders, Seats named) = _count(nominees, choices);
        uint256 leading = leaders.count();
        if (leading == 1) return leaders.lowest();
        if (leading == 2 && nominees.count() == 3) return (named - leaders).lowest();
        return NOBODY;
    }

    /// @notice Whom a night's ballots take: one seat or none (N2).
    function prey(Seats living, bytes memory choices) internal pure returns (Seats) {
        (Seats leaders,) = _count(living, choices);
        return leaders.count() == 1 ? leaders : NO_SEATS;
    }

    /// @return leaders The candidates with the most votes.
    /// @return named The candidates with at least one.
    function _count(Seats candidates, bytes memory choices) private pure returns (Seats leaders, Seats named) {
        uint256[64] memory votes;
        uint256 most;
        for (uint256 i; i < choices.length; ++i) {
            uint8 choice = uint8(choices[i]);
            if (!candidates.has(choice)) continue;
            named = named | SeatSets.only(choice);
            uint256 total = ++votes[choice];
            if (total > most) (most, leaders) = (total, NO_SEATS);
            if (total == most) leaders = leaders | SeatSets.only(choice);
        }
    }
}
