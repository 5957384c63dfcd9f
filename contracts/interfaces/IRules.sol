// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {IErrors} from "./IErrors.sol";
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
} from "./Types.sol";

/// @notice The rules of Nightwolf, with no state. The game calls `audit` on chain. The oracle and
/// the clients run the same code in their own process, so that no secret goes to a node.
interface IRules is IErrors {
    /// @notice How many seats a Standard table has.
    function tableSize() external pure returns (uint256);

    /// @notice The role commitment that opens a game.
    function commitment(bytes32 secret, Ticket[] calldata tickets) external pure returns (bytes32);

    /// @notice The roles that follow from the oracle's secret and the hash of the opening's block.
    function deal(bytes32 secret, bytes32 blockHash) external pure returns (Roles memory);

    /// @notice Masks or unmasks each seat's role with that seat's pad.
    function maskRoles(bytes32[] calldata pads, Roles calldata roles) external pure returns (Roles memory);

    /// @notice Masks or unmasks each seat's scan answer for the night after `day`.
    function maskAnswers(bytes32[] calldata pads, uint256 day, Seats answers) external pure returns (Seats);

    /// @notice The phase and deadline at `time`, given those of the game's last event.
    function phaseAt(Phase phase, uint256 deadline, uint256 time) external pure returns (Phase, uint256);

    /// @notice Reverts, with the reason, unless the move is legal.
    function check(Position calldata position, Kind kind, uint256 seat, uint256 target) external pure;

    /// @notice Whom `seat` may name in such a move: nobody, if it may not make the move at all.
    function choices(Position calldata position, Kind kind, uint256 seat) external view returns (Seats);

    /// @notice Whether a scan of `target` shows a nightwolf.
    function scan(Roles calldata roles, uint256 target) external pure returns (bool);

    /// @notice Counts a day's ballots, and gives the announcement that goes with the result.
    /// @param ballots The seat that each ballot names, or `NOBODY`.
    function purge(Seats living, Seats nightwolves, Seats nominees, uint256[] calldata ballots)
        external
        pure
        returns (Purge memory);

    /// @notice Plays a night, and gives its announcement. It does not check signatures.
    function dawn(
        bytes32 secret,
        bytes32[] calldata pads,
        Roles calldata roles,
        uint256 day,
        Seats living,
        NightMove[] calldata moves
    ) external pure returns (Dawn memory);

    /// @notice Each winner's share of a Standard pot, in seat order.
    function shares(uint256 winners) external pure returns (uint256[] memory);

    /// @notice Replays a whole game, and reverts with the first lie that it finds.
    function audit(Table calldata table, Facts calldata facts, Announcements calldata told, Secrets calldata secrets)
        external
        pure
        returns (Verdict memory);
}
