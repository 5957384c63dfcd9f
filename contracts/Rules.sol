// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IRules} from "./interfaces/IRules.sol";
import {
    Announcements,
    Dawn,
    Facts,
    Kind,
    NightMove,
    Phase,
    Position,
    Purge,
    Roles,
    Secrets,
    Table,
    Ticket,
    Verdict
} from "./interfaces/Types.sol";
import {Audit} from "./libraries/Audit.sol";
import {Deal} from "./libraries/Deal.sol";
import {Ending} from "./libraries/Ending.sol";
import {Moves} from "./libraries/Moves.sol";
import {Pads} from "./libraries/Pads.sol";
import {Schedule} from "./libraries/Schedule.sol";
import {Seats, SeatSets} from "./libraries/Seats.sol";
import {Tally} from "./libraries/Tally.sol";
import {Turns} from "./libraries/Turns.sol";

/// @notice The rule libraries behind one address. See `IRules`.
contract Rules is IRules {
    function tableSize() external pure returns (uint256) {
        return Deal.SEATS;
    }

    function commitment(bytes32 secret, Ticket[] calldata tickets) external pure returns (bytes32) {
        return Deal.commitment(secret, tickets);
    }

    function deal(bytes32 secret, bytes32 blockHash) external pure returns (Roles memory) {
        return Deal.roles(secret, blockHash);
    }

    function maskRoles(bytes32[] calldata pads, Roles calldata roles) external pure returns (Roles memory) {
        return Pads.maskRoles(pads, roles);
    }

    function maskAnswers(bytes32[] calldata pads, uint256 day, Seats answers) external pure returns (Seats) {
        return Pads.maskAnswers(pads, day, answers);
    }

    function phaseAt(Phase phase, uint256 deadline, uint256 time) external pure returns (Phase, uint256) {
        return Schedule.phaseAt(phase, deadline, time);
    }

    function check(Position calldata position, Kind kind, uint256 seat, uint256 target) external pure {
        Moves.check(position, kind, seat, target);
    }

    function choices(Position calldata position, Kind kind, uint256 seat) external view returns (Seats legal) {
        for (uint256 target; target < Deal.SEATS; ++target) {
            (bool isLegal,) = address(this).staticcall(abi.encodeCall(this.check, (position, kind, seat, target)));
            if (isLegal) legal = legal | SeatSets.only(target);
        }
    }

    function scan(Roles calldata roles, uint256 target) external pure returns (bool) {
        return Turns.scan(roles, target);
    }

    function purge(Seats living, Seats nightwolves, Seats nominees, uint256[] calldata ballots)
        external
        pure
        returns (Purge memory)
    {
        Tally memory tally;
        for (uint256 i; i < ballots.length; ++i) {
            if (nominees.has(ballots[i])) tally.add(ballots[i]);
        }
        return Turns.purge(living, nightwolves, tally.purged(nominees));
    }

    function dawn(
        bytes32 secret,
        bytes32[] calldata pads,
        Roles calldata roles,
        uint256 day,
        Seats living,
        NightMove[] calldata moves
    ) external pure returns (Dawn memory) {
        return Turns.dawn(secret, pads, roles, day, living, moves);
    }

    function shares(uint256 winners) external pure returns (uint256[] memory) {
        return Ending.shares(winners);
    }

    function audit(Table calldata table, Facts calldata facts, Announcements calldata told, Secrets calldata secrets)
        external
        pure
        returns (Verdict memory)
    {
        return Audit.run(table, facts, told, secrets);
    }
}
