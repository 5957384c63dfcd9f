// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Chapter, Outcome, Page, Ticket} from "./interfaces/AuditTypes.sol";
import {IRules} from "./interfaces/IRules.sol";
import {
    Comeback,
    Dawn,
    Deck,
    Hidden,
    HouseRules,
    Kind,
    Mode,
    Phase,
    Poll,
    Position,
    Purge,
    Roles,
    SecretMove,
    Standing
} from "./interfaces/Types.sol";
import {Deal} from "./libraries/Deal.sol";
import {Ending} from "./libraries/Ending.sol";
import {House} from "./libraries/House.sol";
import {Moves} from "./libraries/Moves.sol";
import {Omission} from "./libraries/Omission.sol";
import {Pads} from "./libraries/Pads.sol";
import {Schedule} from "./libraries/Schedule.sol";
import {NO_SEATS, NOBODY, Seats} from "./libraries/Seats.sol";
import {Tally} from "./libraries/Tally.sol";
import {Turns} from "./libraries/Turns.sol";

/// @notice The rule libraries behind one address. See `IRules`.
contract Rules is IRules {
    function standard() external pure returns (HouseRules memory) {
        return House.standard();
    }

    function deck(HouseRules calldata rules, uint256 players) external pure returns (Deck memory) {
        House.check(rules);
        return House.deck(rules, players);
    }

    function commitment(bytes32 secret, Ticket[] calldata tickets) external pure returns (bytes32) {
        return Deal.commitment(secret, tickets);
    }

    function deal(Hidden calldata hidden, Deck calldata cards) external pure returns (Roles memory) {
        return Deal.roles(hidden, cards);
    }

    function maskRoles(bytes32[] calldata pads, Roles calldata roles) external pure returns (Roles memory) {
        return Pads.maskRoles(pads, roles);
    }

    function maskAnswers(bytes32[] calldata pads, uint256 day, Seats answers) external pure returns (Seats) {
        return Pads.maskAnswers(pads, day, answers);
    }

    function rolesAfter(bytes32[] calldata pads, Roles calldata roles, Comeback calldata comeback)
        external
        pure
        returns (Roles memory)
    {
        return Turns.recast(roles, comeback.seats, Pads.maskFactions(pads, comeback.factions) & comeback.seats);
    }

    function phaseAt(HouseRules calldata rules, Phase phase, uint256 deadline, uint256 time)
        external
        pure
        returns (Phase, uint256)
    {
        return Schedule.phaseAt(rules.council, rules.hunt, phase, deadline, time);
    }

    function check(Position calldata position, Kind kind, uint256 seat, uint256 target) external pure {
        Moves.check(position, kind, seat, target);
    }

    function choices(Position calldata position, Kind kind, uint256 seats) external pure returns (Seats[] memory) {
        return Moves.choices(position, kind, seats);
    }

    function scan(Roles calldata roles, uint256 target) external pure returns (bool) {
        return Turns.scan(roles, target);
    }

    function purge(Standing calldata standing, Seats nominees, uint256[] calldata ballots)
        external
        pure
        returns (Purge memory)
    {
        // A count starts at zero.
        // slither-disable-next-line uninitialized-local
        Tally memory tally;
        for (uint256 i; i < ballots.length; ++i) {
            if (nominees.has(ballots[i])) tally.add(ballots[i]);
        }
        return Turns.purge(standing, tally.purged(nominees));
    }

    function dusk(Hidden calldata hidden, Standing calldata standing, SecretMove[] calldata moves)
        external
        pure
        returns (Comeback memory)
    {
        return Turns.dusk(hidden, standing, moves);
    }

    function dawn(Hidden calldata hidden, Standing calldata standing, uint256 day, SecretMove[] calldata moves)
        external
        pure
        returns (Dawn memory, Seats)
    {
        return Turns.dawn(hidden, standing, day, moves);
    }

    function ending(Standing calldata standing, Seats eligible, uint256 quietTurns)
        external
        pure
        returns (Outcome, Seats)
    {
        bool isDecided = Ending.outcome(standing.living, standing.roles.nightwolves) != Outcome.Undecided;
        if (isDecided || quietTurns >= Ending.QUIET_TURNS) return Ending.result(standing, eligible);
        return (Outcome.Undecided, NO_SEATS);
    }

    function divide(Mode mode, uint256 stake, uint256 seats, uint256 bonds) external pure returns (uint256, uint256) {
        return Ending.divide(mode, stake, seats, bonds);
    }

    function shares(uint256 award, uint256 winners) external pure returns (uint256[] memory) {
        return Ending.shares(award, winners);
    }

    function asAudited(uint256, bytes calldata, Page calldata page) external pure returns (Page memory read) {
        (read.prologue, read.progress, read.lastDay) = (page.prologue, page.progress, page.lastDay);
        read.chapters = new Chapter[](page.chapters.length);
        for (uint256 i; i < page.chapters.length; ++i) {
            (Chapter calldata told, Chapter memory chapter) = (page.chapters[i], read.chapters[i]);
            (chapter.poll, chapter.purge.seat) = (told.poll, NOBODY);
            if (told.purge.seat != NOBODY) chapter.purge = told.purge;
            if (told.dawn.movesHash != 0) {
                (chapter.dusk, chapter.dawn, chapter.moves) = (told.dusk, told.dawn, told.moves);
            }
        }
        if (page.progress.day + page.chapters.length == page.lastDay) read.epilogue = page.epilogue;
    }

    function leaf(Poll calldata poll, bytes32 movesHash) external pure returns (bytes32) {
        return Omission.leaf(poll, movesHash);
    }
}
