// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {
    EndedEarly,
    EndedLate,
    OutOfTurn,
    SeatedTwice,
    TicketExpired,
    WrongCount,
    WrongDeath,
    WrongFaction,
    WrongHistory,
    WrongNightMoves,
    WrongRoles,
    WrongScan,
    WrongSecret
} from "../interfaces/Errors.sol";
import {
    Announcements,
    Dawn,
    Facts,
    Kind,
    Marker,
    NightMove,
    Outcome,
    Phase,
    Purge,
    Roles,
    Secrets,
    Table,
    Ticket,
    Verdict
} from "../interfaces/Types.sol";
import {Deal} from "./Deal.sol";
import {Ending} from "./Ending.sol";
import {History} from "./History.sol";
import {Pads} from "./Pads.sol";
import {NOBODY, Seats, SeatSets} from "./Seats.sol";
import {Signatures} from "./Signatures.sol";
import {Turns} from "./Turns.sol";

/// @notice Replays the secret half of a game and compares it with all that the oracle announced.
library Audit {
    struct Replay {
        Signatures.Scope scope;
        bytes32[] pads;
        Roles roles;
        Seats living;
        Seats active;
    }

    function run(Table calldata table, Facts calldata facts, Announcements calldata told, Secrets calldata secrets)
        internal
        pure
        returns (Verdict memory verdict)
    {
        require(History.hash(told) == facts.history, WrongHistory());
        require(Deal.commitment(secrets.secret, secrets.tickets) == told.commitment, WrongSecret());

        Replay memory replay;
        replay.scope = Signatures.Scope(table.domain, table.game, 0);
        replay.living = SeatSets.table(table.roster.length);
        replay.active = facts.active | _speakers(replay.scope, table.roster, secrets.markers);
        (verdict.players, replay.pads) = _checkTickets(table, facts.openedAt, secrets.tickets);
        verdict.roles = replay.roles = Deal.roles(secrets.secret, told.blockHash);
        _checkRoles(Pads.maskRoles(replay.pads, replay.roles), told.maskedRoles);

        for (uint256 i; i < told.purges.length; ++i) {
            ++replay.scope.day;
            if (told.purges[i].seat != NOBODY) _checkPurge(replay, told.purges[i]);
            if (i < told.dawns.length) {
                _checkNightMoves(replay, table.roster, secrets.nights[i]);
                _checkDawn(replay, secrets.secret, secrets.nights[i], told.dawns[i]);
            }
        }

        // A game that ended undecided ran out of turns (E2); one with no eligible survivor is void too (E4).
        verdict.outcome = Ending.outcome(replay.living, replay.roles.nightwolves);
        if (verdict.outcome != Outcome.Undecided) verdict.winners = replay.living & replay.active;
        if (verdict.winners.isEmpty()) verdict.outcome = Outcome.Void;
    }

    function _checkTickets(Table calldata table, uint64 openedAt, Ticket[] calldata tickets)
        private
        pure
        returns (address[] memory players, bytes32[] memory pads)
    {
        players = new address[](table.roster.length);
        pads = new bytes32[](players.length);
        for (uint256 seat; seat < players.length; ++seat) {
            Ticket calldata ticket = tickets[seat];
            require(ticket.expiry >= openedAt, TicketExpired(uint8(seat), ticket.expiry));
            address player = Signatures.holder(table.domain, table.roster[seat], ticket);
            for (uint256 other; other < seat; ++other) {
                require(players[other] != player, SeatedTwice(player));
            }
            (players[seat], pads[seat]) = (player, ticket.pad);
        }
    }

    function _speakers(Signatures.Scope memory scope, address[] calldata roster, Marker[] calldata markers)
        private
        pure
        returns (Seats speakers)
    {
        for (uint256 i; i < markers.length; ++i) {
            uint8 seat = markers[i].seat;
            Signatures.checkMove(scope, roster[seat], seat, Kind.Spoke, 0, 0, markers[i].signature);
            speakers = speakers | SeatSets.only(seat);
        }
    }

    function _checkRoles(Roles memory truth, Roles calldata told) private pure {
        Seats misled = (truth.nightwolves ^ told.nightwolves) | (truth.seeresses ^ told.seeresses);
        require(misled.isEmpty(), WrongRoles(misled));
    }

    function _checkPurge(Replay memory replay, Purge calldata told) private pure {
        uint16 day = replay.scope.day;
        Purge memory truth = Turns.purge(replay.living, replay.roles.nightwolves, told.seat);
        require(told.wasNightwolf == truth.wasNightwolf, WrongFaction(day));
        require(
            told.nightwolves == truth.nightwolves && told.innocents == truth.innocents,
            WrongCount(day, truth.nightwolves, truth.innocents)
        );
        _checkEnding(day, told.gameOver, truth.gameOver);
        replay.living = replay.living - SeatSets.only(told.seat);
    }

    function _checkNightMoves(Replay memory replay, address[] calldata roster, NightMove[] calldata moves)
        private
        pure
    {
        for (uint256 i; i < moves.length; ++i) {
            NightMove calldata move = moves[i];
            (Kind kind, uint8 seat) = (move.kind, move.seat);
            require(kind == Kind.Hunt || kind == Kind.Scan, OutOfTurn(kind, Phase.Hunt, replay.scope.day));
            bytes32 target = bytes32(uint256(move.target));
            Signatures.checkMove(replay.scope, roster[seat], seat, kind, move.number, target, move.signature);
            replay.active = replay.active | SeatSets.only(seat);
        }
    }

    function _checkDawn(Replay memory replay, bytes32 secret, NightMove[] calldata moves, Dawn calldata told)
        private
        pure
    {
        uint16 day = replay.scope.day;
        Dawn memory truth = Turns.dawn(secret, replay.pads, replay.roles, day, replay.living, moves);
        require(told.movesHash == truth.movesHash, WrongNightMoves(day));
        require(told.taken == truth.taken, WrongDeath(day, truth.taken));
        require(told.answers == truth.answers, WrongScan(day, told.answers ^ truth.answers));
        _checkEnding(day, told.gameOver, truth.gameOver);
        replay.living = replay.living - truth.taken;
    }

    function _checkEnding(uint16 day, bool toldOver, bool over) private pure {
        require(over || !toldOver, EndedEarly(day));
        require(toldOver || !over, EndedLate(day));
    }
}
