// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {Outcome, Page, Ticket} from "./AuditTypes.sol";
import {IErrors} from "./IErrors.sol";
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
} from "./Types.sol";

/// @notice The rules of Nightwolf, with no state. The oracle and the clients run this code in their
/// own process, so that no secret goes to a node. It is built from the same libraries as the contracts
/// on chain, and is not deployed itself.
interface IRules is IErrors {
    /// @notice The rules of Standard and Staked games, but for early end, which depends on the chain.
    function standard() external pure returns (HouseRules memory);

    /// @notice The roles for so many players. Reverts, with the reason, if the rules are impossible (M3).
    function deck(HouseRules calldata rules, uint256 players) external pure returns (Deck memory);

    /// @notice The role commitment that opens a game.
    function commitment(bytes32 secret, Ticket[] calldata tickets) external pure returns (bytes32);

    /// @notice The roles that follow from the oracle's secret and the hash of the opening's block.
    function deal(Hidden calldata hidden, Deck calldata cards) external pure returns (Roles memory);

    /// @notice Masks or unmasks each seat's role with that seat's pad.
    function maskRoles(bytes32[] calldata pads, Roles calldata roles) external pure returns (Roles memory);

    /// @notice Masks or unmasks each seat's scan answer for the night after `day`.
    function maskAnswers(bytes32[] calldata pads, uint256 day, Seats answers) external pure returns (Seats);

    /// @notice The roles after an announced re-entry, for each seat whose pad is given.
    function rolesAfter(bytes32[] calldata pads, Roles calldata roles, Comeback calldata comeback)
        external
        pure
        returns (Roles memory);

    /// @notice The phase and deadline at `time`, given those of the game's last event.
    function phaseAt(HouseRules calldata rules, Phase phase, uint256 deadline, uint256 time)
        external
        pure
        returns (Phase, uint256);

    /// @notice Reverts, with the reason, unless the move is legal.
    function check(Position calldata position, Kind kind, uint256 seat, uint256 target) external pure;

    /// @notice Whom each of so many seats may name in such a move: nobody, if it may not make the move at all.
    function choices(Position calldata position, Kind kind, uint256 seats) external pure returns (Seats[] memory);

    /// @notice Whether a scan of `target` shows a nightwolf.
    function scan(Roles calldata roles, uint256 target) external pure returns (bool);

    /// @notice Counts a day's ballots, and gives the announcement that goes with the result.
    /// @param ballots The seat that each ballot names, or `NOBODY`.
    function purge(Standing calldata standing, Seats nominees, uint256[] calldata ballots)
        external
        pure
        returns (Purge memory);

    /// @notice Who returns as a day ends. Like `dawn`, it does not check signatures.
    function dusk(Hidden calldata hidden, Standing calldata standing, SecretMove[] calldata moves)
        external
        pure
        returns (Comeback memory);

    /// @notice Plays a night, and gives its announcement, and whose moves counted for E4.
    function dawn(Hidden calldata hidden, Standing calldata standing, uint256 day, SecretMove[] calldata moves)
        external
        pure
        returns (Dawn memory, Seats active);

    /// @notice Whether the game is over as a turn ends, and if so how, and who shares its award (E1, E2, E4).
    /// @param quietTurns How many turns in a row, this one included, have had no elimination.
    function ending(Standing calldata standing, Seats eligible, uint256 quietTurns)
        external
        pure
        returns (Outcome, Seats winners);

    /// @notice How a pot is divided, with so many re-entry bonds.
    function divide(Mode mode, uint256 stake, uint256 seats, uint256 bonds)
        external
        pure
        returns (uint256 award, uint256 developersPart);

    /// @notice Each winner's share of an award, in seat order.
    function shares(uint256 award, uint256 winners) external pure returns (uint256[] memory);

    /// @notice What the audit reads of a page, from the arguments of `settle` as they were sent. An oracle
    /// could fill the rest with bytes that no other decoder takes, and so hide the evidence against it.
    function asAudited(uint256 id, bytes calldata roster, Page calldata page) external pure returns (Page memory);

    /// @notice A day's leaf in the transcript, for `Evidence`.
    function leaf(Poll calldata poll, bytes32 movesHash) external pure returns (bytes32);
}
