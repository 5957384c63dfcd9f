// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IErrors} from "../interfaces/IErrors.sol";
import {Kind, Phase, Position, Roles} from "../interfaces/Types.sol";
import {NOBODY, Seats} from "./Seats.sol";

/// @notice Who may do what, when, and to whom. Each check reverts with the reason.
/// @dev `moved` is the set of seats that have already made this kind of move today.
library Moves {
    /// @notice All the checks below, for any move. `target` is `NOBODY` to abstain or to be ready.
    function check(Position calldata position, Kind kind, uint256 seat, uint256 target) internal pure {
        checkTurn(kind, position.phase, position.day);
        checkMover(position.living, position.moved, seat);
        if (kind == Kind.Nominate) {
            checkTarget(position.living, target);
        } else if (kind == Kind.Hunt || kind == Kind.Scan) {
            checkNightMove(position.living, position.roles, kind, seat, target);
        } else if (target != NOBODY) {
            checkTarget(position.living, target);
            require(kind == Kind.Vote && position.nominees.has(target), IErrors.NotANominee(target)); // P3
        }
    }

    function checkTurn(Kind kind, Phase phase, uint256 day) internal pure {
        require(_inTurn(kind, phase, day), IErrors.OutOfTurn(kind, phase, day));
    }

    function checkMover(Seats living, Seats moved, uint256 seat) internal pure {
        require(living.has(seat), IErrors.SeatIsDead(seat));
        require(!moved.has(seat), IErrors.AlreadyMoved(seat));
    }

    function checkTarget(Seats living, uint256 target) internal pure {
        require(living.has(target), IErrors.TargetIsDead(target));
    }

    function checkNightMove(Seats living, Roles memory roles, Kind kind, uint256 seat, uint256 target) internal pure {
        if (kind == Kind.Hunt) {
            require(roles.nightwolves.has(seat), IErrors.WrongRole(seat, kind)); // N1
            if (target == NOBODY) return;
        } else {
            require(kind == Kind.Scan && roles.seeresses.has(seat), IErrors.WrongRole(seat, kind)); // N3
            require(target != seat, IErrors.SelfScan(seat));
        }
        checkTarget(living, target);
    }

    function _inTurn(Kind kind, Phase phase, uint256 day) private pure returns (bool) {
        if (kind == Kind.Nominate) return phase == Phase.Discussion && day > 1; // T1
        if (kind == Kind.Vote) return phase == Phase.Vote;
        if (kind == Kind.Hunt) return phase == Phase.Hunt;
        if (kind == Kind.Scan || kind == Kind.Feint) return phase == Phase.Council || phase == Phase.Hunt;
        return kind == Kind.Ready && phase >= Phase.Discussion && phase <= Phase.Hunt && phase != Phase.Reveal;
    }
}
