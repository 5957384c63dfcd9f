// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IErrors} from "../interfaces/IErrors.sol";
import {Kind, Phase, Position, Roles, Standing} from "../interfaces/Types.sol";
import {NOBODY, Seats, SeatSets} from "./Seats.sol";

/// @notice Who may do what, when, and to whom. Each check reverts with the reason.
/// @dev `moved` is the set of seats that have already made this kind of move today.
library Moves {
    /// @notice All the checks below, for any move. `target` is `NOBODY` in a move that names no player.
    function check(Position calldata position, Kind kind, uint256 seat, uint256 target) internal pure {
        Standing calldata standing = position.standing;
        checkTurn(kind, position.phase, position.day);
        if (kind == Kind.Reenter || kind == Kind.Decline) {
            Seats fallen = position.phase <= Phase.Dusk ? standing.fellByDay | standing.fellByNight : standing.fellByDay;
            require(position.reentry && (fallen - standing.returned).has(seat), IErrors.NoWayBack(seat)); // R1
            require(!position.moved.has(seat), IErrors.AlreadyMoved(seat));
            return;
        }
        checkMover(standing.living, position.moved, seat);
        require(hasRole(standing.roles, kind, seat), IErrors.WrongRole(seat, kind));
        checkTarget(standing.living, kind, seat, target);
        if (kind == Kind.Vote && target != NOBODY) {
            require(position.nominees.has(target), IErrors.NotANominee(target)); // P3
        }
    }

    /// @notice For each of so many `seats`, the targets that `check` would take in a move that names a player.
    function choices(Position calldata position, Kind kind, uint256 seats)
        internal
        pure
        returns (Seats[] memory legal)
    {
        legal = new Seats[](seats);
        if (!_inTurn(kind, position.phase, position.day)) return legal;
        (Seats living, Roles memory roles) = (position.standing.living, position.standing.roles);
        (Seats movers, Seats targets) =
            (living - position.moved, kind == Kind.Vote ? living & position.nominees : living);
        for (uint256 seat; seat < seats; ++seat) {
            if (!movers.has(seat) || !hasRole(roles, kind, seat)) continue;
            legal[seat] = kind == Kind.Scan ? targets - SeatSets.only(seat) : targets;
        }
    }

    function checkTurn(Kind kind, Phase phase, uint256 day) internal pure {
        require(_inTurn(kind, phase, day), IErrors.OutOfTurn(kind, phase, day));
    }

    function checkMover(Seats living, Seats moved, uint256 seat) internal pure {
        require(living.has(seat), IErrors.SeatIsDead(seat));
        require(!moved.has(seat), IErrors.AlreadyMoved(seat));
    }

    function checkTarget(Seats living, Kind kind, uint256 seat, uint256 target) internal pure {
        bool mustName = kind == Kind.Nominate || kind == Kind.Scan || kind == Kind.Protect;
        require(living.has(target) || (target == NOBODY && !mustName), IErrors.TargetIsDead(target));
        require(kind != Kind.Scan || target != seat, IErrors.SelfScan(seat)); // N3
    }

    /// @notice Whether the seat's role gives such a move any effect (N1, N3, V3).
    function hasRole(Roles memory roles, Kind kind, uint256 seat) internal pure returns (bool) {
        if (kind == Kind.Hunt) return roles.nightwolves.has(seat);
        if (kind == Kind.Scan) return roles.seeresses.has(seat);
        return kind != Kind.Protect || roles.doctors.has(seat);
    }

    function _inTurn(Kind kind, Phase phase, uint256 day) private pure returns (bool) {
        if (phase < Phase.Discussion || phase > Phase.Hunt) return false;
        if (kind == Kind.Nominate) return phase == Phase.Discussion && day > 1; // T1
        if (kind == Kind.Vote) return phase == Phase.Vote;
        if (kind == Kind.Hunt) return phase == Phase.Hunt;
        if (kind == Kind.Scan || kind == Kind.Feint) return phase > Phase.Dusk;
        if (kind == Kind.Protect) return phase <= Phase.Dusk;
        if (kind == Kind.Ready) return phase != Phase.Reveal;
        return kind == Kind.Reenter || kind == Kind.Decline;
    }
}
