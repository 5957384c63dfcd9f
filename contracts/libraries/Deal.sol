// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ticket} from "../interfaces/AuditTypes.sol";
import {Deck, Hidden, Roles} from "../interfaces/Types.sol";
import {NO_SEATS, Seats, SeatSets} from "./Seats.sol";

/// @notice All that is decided by lot. Each lot follows from the oracle's secret and the hash of the
/// opening's block, so the oracle is bound before it can know any, and no player can foresee one.
library Deal {
    enum Purpose {
        Card,
        Faction,
        Attacker
    }

    /// @notice The role commitment.
    function commitment(bytes32 secret, Ticket[] calldata tickets) internal pure returns (bytes32) {
        return keccak256(abi.encode(secret, tickets));
    }

    /// @notice Draws seats, skipping any already drawn: the pack, then the seeresses, then the doctors (S1).
    function roles(Hidden memory hidden, Deck memory deck) internal pure returns (Roles memory) {
        uint256[3] memory cards = [deck.nightwolves, deck.seeresses, deck.doctors];
        Seats[3] memory dealt = [NO_SEATS, NO_SEATS, NO_SEATS];
        Seats drawn = NO_SEATS;
        uint256 draws = 0;
        for (uint256 role; role < cards.length; ++role) {
            while (cards[role] > 0) {
                uint256 seat = _lot(hidden, Purpose.Card, draws++, deck.seats);
                if (drawn.has(seat)) continue;
                (drawn, dealt[role]) = (drawn.with(seat), dealt[role].with(seat));
                --cards[role];
            }
        }
        return Roles(dealt[0], dealt[1], dealt[2]);
    }

    /// @notice Which of the returning are nightwolves: each with the pack's share of the living as its odds (R3).
    function turned(Hidden memory hidden, Seats returning, Seats living, Seats nightwolves)
        internal
        pure
        returns (Seats seats)
    {
        (uint256 pack, uint256 players) = ((living & nightwolves).count(), living.count());
        for (Seats left = returning; !left.isEmpty(); left = left.rest()) {
            uint256 seat = left.lowest();
            if (_lot(hidden, Purpose.Faction, seat, players) < pack) seats = seats.with(seat);
        }
    }

    /// @notice The one of a protected player's hunters who is caught (V3).
    function attacker(Hidden memory hidden, uint256 day, Seats hunters) internal pure returns (Seats) {
        for (uint256 skip = _lot(hidden, Purpose.Attacker, day, hunters.count()); skip > 0; --skip) {
            hunters = hunters.rest();
        }
        return SeatSets.only(hunters.lowest());
    }

    function _lot(Hidden memory hidden, Purpose purpose, uint256 number, uint256 below) private pure returns (uint256) {
        return uint256(keccak256(abi.encode(hidden.secret, hidden.blockHash, purpose, number))) % below;
    }
}
