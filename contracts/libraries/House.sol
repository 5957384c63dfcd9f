// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IErrors} from "../interfaces/IErrors.sol";
import {Deck, HouseRules} from "../interfaces/Types.sol";

/// @notice The Standard rules, and how far a Friendly may depart from them (M3).
library House {
    uint8 internal constant STANDARD_SEATS = 13;
    uint24 internal constant DISCUSSION = 10 minutes;
    uint24 internal constant VOTE = 1 minutes;
    uint24 internal constant DUSK = 30 seconds;
    uint24 internal constant COUNCIL = 3 minutes;
    uint24 internal constant HUNT = 1 minutes;
    uint256 private constant STANDARD_PACK = 4;
    uint256 internal constant FEWEST_SEATS = 7;
    uint256 private constant MOST_SEATS = 64;
    uint256 private constant SHORTEST_PHASE = 10 seconds;
    uint256 private constant LONGEST_PHASE = 24 hours;

    /// @notice The rules of Standard and Staked games. Whether they have early end depends on the chain.
    function standard() internal pure returns (HouseRules memory rules) {
        (rules.seats, rules.seeresses, rules.reentry) = (STANDARD_SEATS, 1, true);
        (rules.discussion, rules.vote, rules.dusk, rules.council, rules.hunt) = (DISCUSSION, VOTE, DUSK, COUNCIL, HUNT);
    }

    /// @notice Reverts unless a full table can play by these rules.
    function check(HouseRules memory rules) internal pure {
        deck(rules, rules.seats);
        uint24[5] memory lengths = [rules.discussion, rules.vote, rules.dusk, rules.council, rules.hunt];
        for (uint256 i; i < lengths.length; ++i) {
            require(lengths[i] >= SHORTEST_PHASE && lengths[i] <= LONGEST_PHASE, IErrors.BadLength(lengths[i]));
        }
    }

    /// @notice The roles for so many players. Reverts if these rules cannot be played by that many.
    function deck(HouseRules memory rules, uint256 players) internal pure returns (Deck memory) {
        require(
            players >= FEWEST_SEATS && players <= rules.seats && players <= MOST_SEATS, IErrors.WrongTableSize(players)
        );
        uint256 pack = rules.nightwolves;
        if (pack == 0) pack = (STANDARD_PACK * players + STANDARD_SEATS / 2) / STANDARD_SEATS;
        require(2 * pack < players, IErrors.TooManyNightwolves(pack, players));
        uint256 gifted = uint256(rules.seeresses) + rules.doctors;
        require(gifted <= players - pack, IErrors.TooFewInnocents(gifted, players - pack));
        return Deck(players, pack, rules.seeresses, rules.doctors);
    }
}
