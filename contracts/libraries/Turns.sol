// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Dawn, Kind, NightMove, Outcome, Purge, Roles} from "../interfaces/Types.sol";
import {Ending} from "./Ending.sol";
import {Moves} from "./Moves.sol";
import {Pads} from "./Pads.sol";
import {NOBODY, Seats, SeatSets} from "./Seats.sol";
import {Tally} from "./Tally.sol";

/// @notice What an honest oracle announces as a turn ends. The oracle runs this code to learn
/// what to say, and the audit runs it again to check what was said.
library Turns {
    /// @param living The living before the purge.
    function purge(Seats living, Seats nightwolves, uint256 seat) internal pure returns (Purge memory told) {
        told.seat = seat;
        if (seat == NOBODY) return told; // A count now would give away the faction of the last prey.
        living = living - SeatSets.only(seat);
        told.wasNightwolf = nightwolves.has(seat);
        told.nightwolves = (living & nightwolves).count();
        told.innocents = (living - nightwolves).count();
        told.gameOver = Ending.outcome(living, nightwolves) != Outcome.Undecided;
    }

    /// @dev A feint flips a seat's public bit and does nothing else. Without it only the seeress could
    /// choose her bit, by scanning someone she knows, and so prove her role on demand.
    /// @param moves For each seat, at most one legal hunt or scan, and one feint.
    function dawn(
        bytes32 secret,
        bytes32[] memory pads,
        Roles memory roles,
        uint256 day,
        Seats living,
        NightMove[] calldata moves
    ) internal pure returns (Dawn memory told) {
        Tally memory tally;
        Seats moved;
        Seats answers;
        Seats feints;
        for (uint256 i; i < moves.length; ++i) {
            NightMove calldata move = moves[i];
            (Kind kind, uint256 seat, uint256 target) = (move.kind, move.seat, move.target);
            if (kind == Kind.Feint) {
                Moves.checkMover(living, feints, seat);
                feints = feints | SeatSets.only(seat);
                continue;
            }
            Moves.checkMover(living, moved, seat);
            Moves.checkNightMove(living, roles, kind, seat, target);
            moved = moved | SeatSets.only(seat);
            if (kind == Kind.Hunt && target != NOBODY) tally.add(target);
            if (kind == Kind.Scan && scan(roles, target)) answers = answers | SeatSets.only(seat);
        }
        told.taken = tally.prey();
        told.answers = Pads.maskAnswers(pads, day, answers ^ feints) & living;
        told.movesHash = keccak256(abi.encode(secret, day, moves));
        told.gameOver = Ending.outcome(living - told.taken, roles.nightwolves) != Outcome.Undecided;
    }

    /// @notice Whether a scan of `target` shows a nightwolf (N3).
    function scan(Roles memory roles, uint256 target) internal pure returns (bool) {
        return roles.nightwolves.has(target);
    }
}
