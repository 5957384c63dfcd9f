// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {NO_SEATS, NOBODY, Seats, SeatSets} from "./Seats.sol";

/// @notice A count of ballots.
/// @param votes A byte for each seat, in two words, because an array of 64 costs more to clear than to use.
/// @param leaders The candidates with the most votes.
/// @param named The candidates with at least one.
struct Tally {
    uint256[2] votes;
    uint256 most;
    Seats leaders;
    Seats named;
}

using Tallies for Tally global;

library Tallies {
    function add(Tally memory tally, uint256 candidate) internal pure {
        uint256 total;
        unchecked {
            uint256 shift = 8 * (candidate % 32);
            total = uint8((tally.votes[candidate / 32] += 1 << shift) >> shift);
        }
        Seats seat = SeatSets.only(candidate);
        tally.named = tally.named | seat;
        if (total > tally.most) (tally.most, tally.leaders) = (total, seat);
        else if (total == tally.most) tally.leaders = tally.leaders | seat;
    }

    /// @notice Whom a day's ballots purge, or `NOBODY` (P5, P6).
    function purged(Tally memory tally, Seats nominees) internal pure returns (uint256) {
        uint256 leading = tally.leaders.count();
        if (leading == 1) return tally.leaders.lowest();
        if (leading == 2 && nominees.count() == 3) return (tally.named - tally.leaders).lowest();
        return NOBODY;
    }

    /// @notice The middle one of so many `ballots`, or the lower of two, where candidates are under 32 (G2).
    function lowerMedian(Tally memory tally, uint256 ballots) internal pure returns (uint256 candidate) {
        for (uint256 seen = uint8(tally.votes[0]); 2 * seen < ballots;) {
            seen += uint8(tally.votes[0] >> 8 * ++candidate);
        }
    }

    /// @notice Whom a night's ballots take: one seat or none (N2).
    function prey(Tally memory tally) internal pure returns (Seats) {
        return tally.leaders.count() == 1 ? tally.leaders : NO_SEATS;
    }
}
