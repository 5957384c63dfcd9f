// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Verdict} from "./AuditTypes.sol";

/// @notice A contract that holds a game's tokens until the game is final: the lobbies, or the tournaments.
interface IVenue {
    /// @notice The game contract, as it finalizes a game: sends the Treasury that game's pot, if it has one.
    function spend(uint256 game, Verdict calldata verdict) external returns (uint256 sent);

    /// @notice The game contract: says that a game is forfeit.
    function release(uint256 game) external;
}
