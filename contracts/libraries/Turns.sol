// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Outcome} from "../interfaces/AuditTypes.sol";
import {IErrors} from "../interfaces/IErrors.sol";
import {Comeback, Dawn, Hidden, Kind, Purge, Roles, SecretMove, Standing} from "../interfaces/Types.sol";
import {Deal} from "./Deal.sol";
import {Ending} from "./Ending.sol";
import {Moves} from "./Moves.sol";
import {Pads} from "./Pads.sol";
import {NO_SEATS, NOBODY, Seats, SeatSets} from "./Seats.sol";
import {Tally} from "./Tally.sol";

/// @notice What an honest oracle announces as a turn ends. The oracle runs this code to learn what
/// to say, and the audit runs it again to check what was said. Each step updates `standing`.
/// @dev `moves` are a day's and its night's secret moves, by kind and then by seat. Any seat may send any
/// of them, so that a receipt proves no role; one that the seat's role cannot make has no effect.
library Turns {
    struct Night {
        Tally hunt;
        Seats answers;
        Seats protected;
        Seats active;
    }

    function purge(Standing memory standing, uint256 seat) internal pure returns (Purge memory told) {
        told.seat = seat;
        if (seat == NOBODY) return told; // A count now would give away the faction of the last prey.
        standing.fellByDay = SeatSets.only(seat);
        told.gameOver = _eliminate(standing, standing.fellByDay);
        (Seats counted, Seats nightwolves) = (standing.living - standing.returned, standing.roles.nightwolves); // R4
        told.wasNightwolf = nightwolves.has(seat);
        told.nightwolves = (counted & nightwolves).count();
        told.innocents = (counted - nightwolves).count();
    }

    /// @notice Ends a day: those who fell the night before may return (R1).
    function dusk(Hidden memory hidden, Standing memory standing, SecretMove[] calldata moves)
        internal
        pure
        returns (Comeback memory)
    {
        return _readmit(hidden, standing, standing.fellByNight, moves);
    }

    /// @notice Ends a night: eliminates, checks E1, and lets the day's purged return (R1).
    /// @return told The announcement.
    /// @return active Those whose hunt, scan or protection counted (E4).
    function dawn(Hidden memory hidden, Standing memory standing, uint256 day, SecretMove[] calldata moves)
        internal
        pure
        returns (Dawn memory told, Seats active)
    {
        Night memory night = _play(standing, moves);
        told.answers = Pads.maskAnswers(hidden.pads, day, night.answers) & standing.living;
        told.movesHash = hash(hidden.secret, day, moves);
        Seats prey = night.hunt.prey();
        if ((prey & night.protected).isEmpty()) told.taken = prey;
        else told.caught = Deal.attacker(hidden, day, _hunters(standing.roles, prey, moves)); // V3
        told.gameOver = _eliminate(standing, told.taken | told.caught);
        if (!told.gameOver) told.comeback = _readmit(hidden, standing, standing.fellByDay, moves);
        (standing.fellByDay, standing.fellByNight) = (NO_SEATS, told.taken | told.caught);
        active = night.active;
    }

    /// @notice Whether a scan of `target` shows a nightwolf (N3).
    function scan(Roles memory roles, uint256 target) internal pure returns (bool) {
        return roles.nightwolves.has(target);
    }

    /// @notice The roles once `seats` have re-entered, the `turned` among them as nightwolves (R3).
    function recast(Roles memory roles, Seats seats, Seats turned) internal pure returns (Roles memory) {
        return Roles((roles.nightwolves - seats) | turned, roles.seeresses - seats, roles.doctors - seats);
    }

    function hash(bytes32 secret, uint256 day, SecretMove[] calldata moves) internal pure returns (bytes32) {
        return keccak256(abi.encode(secret, day, moves));
    }

    /// @dev A feint flips a seat's public bit and does nothing else. Without it only the seeress could
    /// choose her bit, by scanning someone she knows, and so prove her role on demand.
    function _play(Standing memory standing, SecretMove[] calldata moves) private pure returns (Night memory night) {
        uint256 previous = 0;
        for (uint256 i; i < moves.length; ++i) {
            SecretMove calldata move = moves[i];
            (Kind kind, uint256 seat, uint256 target) = (move.kind, move.seat, move.target);
            uint256 place = (uint256(kind) << 8) | seat;
            require(place > previous, IErrors.AlreadyMoved(seat));
            previous = place;
            if (kind == Kind.Reenter || !Moves.hasRole(standing.roles, kind, seat)) continue;
            if (kind == Kind.Protect) {
                // It was made by day, so the doctor or the ward may have been purged since.
                if (!standing.living.has(seat)) continue;
                night.protected = night.protected.with(target);
            } else {
                require(kind == Kind.Hunt || kind == Kind.Scan || kind == Kind.Feint, IErrors.NotASecretMove(kind));
                Moves.checkMover(standing.living, NO_SEATS, seat);
                Moves.checkTarget(standing.living, kind, seat, target);
                if (kind == Kind.Hunt && target != NOBODY) night.hunt.add(target);
                bool flips = kind == Kind.Feint || (kind == Kind.Scan && scan(standing.roles, target));
                if (flips) night.answers = night.answers ^ SeatSets.only(seat);
            }
            if (kind != Kind.Feint) night.active = night.active.with(seat);
        }
    }

    function _hunters(Roles memory roles, Seats prey, SecretMove[] calldata moves) private pure returns (Seats seats) {
        for (uint256 i; i < moves.length; ++i) {
            if (moves[i].kind == Kind.Hunt && prey.has(moves[i].target)) seats = seats.with(moves[i].seat);
        }
        return seats & roles.nightwolves;
    }

    function _eliminate(Standing memory standing, Seats fallen) private pure returns (bool gameOver) {
        standing.living = standing.living - fallen;
        return Ending.outcome(standing.living, standing.roles.nightwolves) != Outcome.Undecided;
    }

    function _readmit(Hidden memory hidden, Standing memory standing, Seats fallen, SecretMove[] calldata moves)
        private
        pure
        returns (Comeback memory told)
    {
        // Re-entries sort last.
        for (uint256 i = moves.length; i > 0 && moves[i - 1].kind == Kind.Reenter; --i) {
            told.seats = told.seats.with(moves[i - 1].seat);
        }
        told.seats = (told.seats & fallen) - standing.returned;
        if (told.seats.isEmpty()) return told;
        Seats turned = Deal.turned(hidden, told.seats, standing.living, standing.roles.nightwolves);
        told.factions = Pads.maskFactions(hidden.pads, turned) & told.seats;
        standing.roles = recast(standing.roles, told.seats, turned);
        (standing.living, standing.returned) = (standing.living | told.seats, standing.returned | told.seats);
    }
}
