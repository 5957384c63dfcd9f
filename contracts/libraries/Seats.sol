// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice A set of seats at one table: bit `n` stands for seat `n`.
type Seats is uint64;

using {_union as |, _intersection as &, _without as -, _toggled as ^, _same as ==} for Seats global;
using SeatSets for Seats global;

/// @dev Stands where a seat is expected and there is none: an abstention, or a day with no purge.
uint256 constant NOBODY = 255;
Seats constant NO_SEATS = Seats.wrap(0);

function _union(Seats a, Seats b) pure returns (Seats) {
    return Seats.wrap(Seats.unwrap(a) | Seats.unwrap(b));
}

function _intersection(Seats a, Seats b) pure returns (Seats) {
    return Seats.wrap(Seats.unwrap(a) & Seats.unwrap(b));
}

function _without(Seats a, Seats b) pure returns (Seats) {
    return Seats.wrap(Seats.unwrap(a) & ~Seats.unwrap(b));
}

function _toggled(Seats a, Seats b) pure returns (Seats) {
    return Seats.wrap(Seats.unwrap(a) ^ Seats.unwrap(b));
}

function _same(Seats a, Seats b) pure returns (bool) {
    return Seats.unwrap(a) == Seats.unwrap(b);
}

library SeatSets {
    /// @notice The set of one seat. It is empty for `NOBODY`.
    function only(uint256 seat) internal pure returns (Seats) {
        return Seats.wrap(uint64(1 << seat));
    }

    /// @notice Every seat at a table of `size`.
    function table(uint256 size) internal pure returns (Seats) {
        return Seats.wrap(uint64(~(type(uint256).max << size)));
    }

    function with(Seats seats, uint256 seat) internal pure returns (Seats) {
        return seats | only(seat);
    }

    /// @notice The set without its lowest seat.
    function rest(Seats seats) internal pure returns (Seats) {
        unchecked {
            return seats & Seats.wrap(Seats.unwrap(seats) - 1);
        }
    }

    function has(Seats seats, uint256 seat) internal pure returns (bool) {
        return (Seats.unwrap(seats) >> seat) & 1 == 1;
    }

    function isEmpty(Seats seats) internal pure returns (bool) {
        return seats == NO_SEATS;
    }

    function count(Seats seats) internal pure returns (uint256 total) {
        unchecked {
            for (; !seats.isEmpty(); seats = seats.rest()) {
                ++total;
            }
        }
    }

    /// @notice The lowest seat in the set, or `NOBODY` if it is empty.
    function lowest(Seats seats) internal pure returns (uint256 seat) {
        if (seats.isEmpty()) return NOBODY;
        unchecked {
            while (!seats.has(seat)) ++seat;
        }
    }
}
