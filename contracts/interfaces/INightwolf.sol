// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {IErrors} from "./IErrors.sol";
import {
    Announcements,
    Dawn,
    Nomination,
    Opening,
    Outcome,
    Phase,
    Purge,
    Roles,
    SealedBallot,
    Secrets,
    Signature
} from "./Types.sol";

/// @notice Standard games of Nightwolf. The contract runs the public half of a game as it happens,
/// takes the oracle's word for the secret half, and audits that word before it pays anyone.
/// @dev Assumptions:
/// - The oracle keeps its secrets and relays every move. It can abandon a game, which mints nothing.
/// - A seat key signs for one game only, so a ticket is used once.
/// - Whoever builds the opening's block is not in league with the oracle.
/// A `roster` is the seat keys from `GameOpened` (see `Roster`); only its hash is stored. A move must come
/// before the phase's deadline. The oracle closes the phase at or after it, which starts the next clock.
/// Council and the hunt begin by the clock alone, with no event: see `Schedule`.
interface INightwolf is IErrors {
    event GameOpened(uint256 indexed game, bytes roster, bytes32 commitment);
    event RolesDealt(uint256 indexed game, bytes32 blockHash, Roles maskedRoles);
    event PhaseBegan(uint256 indexed game, uint256 day, Phase phase, uint256 deadline);
    event PhaseEndedEarly(uint256 indexed game, Phase phase, uint256 deadline);
    event Nominated(uint256 indexed game, uint256 seat, uint256 target);
    event BallotPosted(uint256 indexed game, uint256 seat, uint256 number);
    /// @notice Whose ballots stand, by the route that they took.
    event BallotsSealed(uint256 indexed game, Seats relayed, Seats posted);
    event BallotOpened(uint256 indexed game, uint256 seat, uint256 choice);
    /// @param votes Two bytes for each vote: the voter's seat, and the nominee's. Every other seat abstained.
    event BallotsRevealed(uint256 indexed game, bytes votes);
    event Purged(uint256 indexed game, Purge purge);
    event DawnBroke(uint256 indexed game, Dawn dawn);
    /// @param players The wallet behind each seat.
    event GameSettled(uint256 indexed game, Outcome outcome, Roles roles, address[] players, Seats winners);

    error ZeroAddress();
    error NotTheOracle(address caller);
    error GameExists(uint256 game);
    error DailyCapReached(uint32 cap);
    error WrongTableSize(uint256 seats);
    error WrongPhase(Phase phase);
    error TooEarly(uint256 deadline);
    error TooLate(uint256 deadline);
    error WrongRoster();
    /// @notice This is not the hash of the opening's block, or the chain no longer knows that hash.
    error WrongBlockHash(bytes32 blockHash);
    error EarlyEndNotAllowed();
    error NotEveryoneReady(uint256 ready, uint256 living);
    /// @notice The oracle announced another purge than the count gives. `purged` is the true one.
    error WrongPurge(uint256 purged);
    error NoProfile(address player);
    error WrongWinners();

    /// @notice Oracle: opens a game under the role commitment.
    function open(uint256 id, bytes calldata roster, bytes32 commitment) external;

    /// @notice Oracle: records the hash of the opening's block, tells each seat its role, and starts Day 1.
    function deal(uint256 id, bytes32 blockHash, Roles calldata maskedRoles) external;

    /// @notice Anyone: records a signed nomination without the relay (P1).
    function nominate(uint256 id, bytes calldata roster, Nomination calldata nomination) external;

    /// @notice Anyone: records a signed, sealed ballot without the relay (P3). See `openBallot`.
    function postBallot(uint256 id, bytes calldata roster, SealedBallot calldata ballot) external;

    /// @notice Anyone: opens a posted ballot, in the 30 s before the oracle opens the rest.
    function openBallot(uint256 id, Opening calldata opening) external;

    /// @notice Oracle, on the local chain only: brings the deadline forward to now (T4).
    /// @param readies Each living seat's signature, in seat order.
    function endEarly(uint256 id, bytes calldata roster, Signature[] calldata readies) external;

    /// @notice Oracle: records the relayed nominations, but for seats that have nominated on chain.
    /// The vote follows, or dusk if there is no nominee (P2).
    /// @param roster May be empty if `nominations` is.
    function closeDiscussion(uint256 id, bytes calldata roster, Nomination[] calldata nominations) external;

    /// @notice Oracle: fixes the relayed ballots, but for those that a posted ballot outnumbers.
    function closeVote(uint256 id, bytes calldata roster, SealedBallot[] calldata ballots) external;

    /// @notice Oracle: opens every relayed ballot. The contract counts, and purges (P4 to P7).
    function reveal(uint256 id, Opening[] calldata openings, Purge calldata purge) external;

    /// @notice Oracle: ends the night (T2).
    function closeHunt(uint256 id, Dawn calldata dawn) external;

    /// @notice Anyone who knows the secrets: audits an ended game and starts its grievance window.
    /// A void game has nothing to pay, and is final at once.
    function settle(uint256 id, bytes calldata roster, Announcements calldata told, Secrets calldata secrets) external;

    /// @notice Anyone, after the grievance window: mints the pot to the winners and developers (E5, M1).
    /// @param winners Their wallets, in seat order.
    function finalize(uint256 id, address[] calldata winners) external;

    /// @notice Where a game stands.
    function status(uint256 id) external view returns (Phase phase, uint256 day, uint256 deadline, Seats living);
}
