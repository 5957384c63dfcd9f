// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Roles, Ticket} from "../interfaces/Types.sol";
import {Seats, SeatSets} from "./Seats.sol";

/// @notice Who gets which role (S1).
library Deal {
    uint256 internal constant SEATS = 13;
    uint256 internal constant NIGHTWOLVES = 4;
    uint256 internal constant SEERESSES = 1;

    /// @notice The role commitment: it binds the oracle before the deal's block hash exists.
    function commitment(bytes32 secret, Ticket[] calldata tickets) internal pure returns (bytes32) {
        return keccak256(abi.encode(secret, tickets));
    }

    /// @notice Draws seats by lot, skipping any already drawn: first the pack, then the seeress.
    function roles(bytes32 secret, bytes32 blockHash) internal pure returns (Roles memory dealt) {
        bytes32 lot = keccak256(abi.encode(secret, blockHash));
        Seats drawn;
        for (uint256 card; card < NIGHTWOLVES + SEERESSES; ++card) {
            Seats before = drawn;
            while (drawn == before) {
                drawn = drawn | SeatSets.only(uint256(lot) % SEATS);
                lot = keccak256(abi.encode(lot));
            }
            if (card < NIGHTWOLVES) dealt.nightwolves = drawn;
        }
        dealt.seeresses = drawn - dealt.nightwolves;
    }
}
