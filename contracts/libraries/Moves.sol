// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {
    AlreadyMoved,
    NotANominee,
    OutOfTurn,
    SeatIsDead,
    SelfScan,
    TargetIsDead,
    WrongRole
} from "../interfaces/Errors.sol";
import {Kind, Phase, Position} from "../interfaces/Types.sol";
import {NO_SEATS, NOBODY, Seats, SeatSets} from "./Seats.sol";

/// @notice Who may do what, when, and to whom.
library Moves {
    /// @notice Reverts, with the reason, unless `seat` may make this move against `target`.
    /// @dev `target` is `NOBODY` for an abstention, a ballot still sealed, or readiness.
    function check(Position memory position, Kind kind, uint8 seat, uint8 target) internal pure {
        require(_inTurn(position, kind), OutOfTurn(kind, position.phase, position.day));
        require(position.living.has(seat), SeatIsDead(seat));
        require(_hasRole(position, kind, seat), WrongRole(seat, kind));
        require(!position.moved.has(seat), AlreadyMoved(seat, kind));
        if (target == NOBODY && kind != Kind.Nominate && kind != Kind.Scan) return;
        require(position.living.has(target), TargetIsDead(target));
        if (_targets(position, kind, seat).has(target)) return;
        if (kind == Kind.Scan) revert SelfScan(seat);
        revert NotANominee(target);
    }

    /// @notice The targets that `check` would accept.
    function choices(Position memory position, Kind kind, uint8 seat) internal pure returns (Seats) {
        bool mayMove =
            _inTurn(position, kind) && (position.living - position.moved).has(seat) && _hasRole(position, kind, seat);
        return mayMove ? _targets(position, kind, seat) : NO_SEATS;
    }

    function _inTurn(Position memory position, Kind kind) private pure returns (bool) {
        Phase phase = position.phase;
        if (kind == Kind.Vote) return phase == Phase.Vote;
        if (kind == Kind.Nominate) return phase == Phase.Discussion && position.day > 1; // T1
        if (kind == Kind.Hunt) return phase == Phase.Hunt;
        if (kind == Kind.Scan) return phase == Phase.Council || phase == Phase.Hunt;
        return kind == Kind.Ready && phase >= Phase.Discussion && phase <= Phase.Hunt && phase != Phase.Reveal;
    }

    function _hasRole(Position memory position, Kind kind, uint8 seat) private pure returns (bool) {
        if (kind == Kind.Hunt) return position.roles.nightwolves.has(seat); // N1
        if (kind == Kind.Scan) return position.roles.seeresses.has(seat); // N3
        return true;
    }

    function _targets(Position memory position, Kind kind, uint8 seat) private pure returns (Seats) {
        if (kind == Kind.Vote) return position.nominees; // P3
        if (kind == Kind.Scan) return position.living - SeatSets.only(seat); // N3
        return kind == Kind.Ready ? NO_SEATS : position.living; // P1, N1
    }
}
