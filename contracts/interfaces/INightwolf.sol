// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {Evidence, Page, Progress, Receipt, Verdict} from "./AuditTypes.sol";
import {IErrors} from "./IErrors.sol";
import {
    Charter,
    Comeback,
    Dawn,
    Fault,
    HouseRules,
    Nomination,
    Opening,
    Phase,
    Poll,
    Purge,
    Roles,
    SealedBallot,
    Signature,
    Start
} from "./Types.sol";

/// @notice Games of Nightwolf. The contract runs the public half of a game as it happens, takes the
/// oracle's word for the secret half, and audits that word before anyone is paid.
/// @dev Assumptions:
/// - The oracle keeps its secrets. It can refuse a move, but not one for which it gave a receipt.
/// - A seat key signs for one game only, so a ticket is used once.
/// - Whoever builds the opening's block is not in league with the oracle.
/// "Oracle" means the key that opened the game: a new key takes over only games yet to open.
/// A `roster` is the seat keys from `GameOpened` (see `Roster`); only its hash is stored. A move must come
/// before the phase's deadline. The oracle closes the phase at or after it, which starts the next clock.
/// Council and the hunt usually begin by the clock alone, with no event: see `Schedule`.
interface INightwolf is IErrors {
    event GameOpened(uint256 indexed game, address oracle, bytes roster, Charter charter);
    /// @param players The wallet behind each seat.
    event FriendlyStarted(uint256 indexed game, HouseRules rules, address[] players);
    event RolesDealt(uint256 indexed game, bytes32 blockHash, Roles maskedRoles);
    event PhaseBegan(uint256 indexed game, uint256 day, Phase phase, uint256 deadline);
    event PhaseEndedEarly(uint256 indexed game, Phase phase, uint256 deadline);
    event Nominated(uint256 indexed game, uint256 seat, uint256 target);
    event BallotPosted(uint256 indexed game, uint256 seat, uint256 number);
    /// @notice One for each part of `Poll.recasts`, in order.
    event BallotRecast(uint256 indexed game, uint256 seat, uint256 number);
    /// @param history What `reveal` must be given.
    event BallotsSealed(uint256 indexed game, Poll poll, bytes32 history);
    event BallotOpened(uint256 indexed game, uint256 seat, uint256 choice);
    /// @param votes Two bytes for each vote: the voter's seat, and the nominee's. Every other seat abstained.
    event BallotsRevealed(uint256 indexed game, bytes votes);
    event Purged(uint256 indexed game, Purge purge);
    event Readmitted(uint256 indexed game, Comeback comeback);
    event DawnBroke(uint256 indexed game, Dawn dawn);
    /// @notice For each page of a saga but the last.
    event PageAudited(uint256 indexed game, Progress progress);
    event GameSettled(uint256 indexed game, Verdict verdict);
    /// @param award What the winners got in all.
    event GamePaid(uint256 indexed game, uint256 award);
    event GameForfeited(uint256 indexed game, Fault fault);

    /// @notice One of the other contracts was made for another game contract or Treasury.
    error WrongParts();
    error NotTheOracle(address caller);
    error GameExists(uint256 game);
    error StakeTooSmall(uint256 stake);
    error WrongPhase(Phase phase);
    error TooEarly(uint256 deadline);
    error TooLate(uint256 deadline);
    error WrongRoster();
    /// @notice This is not the hash of the opening's block, or the chain no longer knows that hash.
    error WrongBlockHash(bytes32 blockHash);
    error EarlyEndNotAllowed();
    error NotEveryoneReady(uint256 ready, uint256 living);
    /// @notice The openings are not those of every relayed ballot, in the order of sealing.
    error WrongOpenings();
    /// @notice The oracle announced another purge than the count gives. `purged` is the true one.
    error WrongPurge(uint256 purged);
    error NobodyReturns();
    error WrongVerdict();
    /// @notice A saga must be its transaction's own calldata, where a wronged player can find it.
    error NotADirectCall();

    /// @notice Oracle: opens a game of 13 under the role commitment.
    /// @param stake Each player's, for a Staked game. Zero opens a Standard one.
    function open(uint256 id, uint256 stake, bytes calldata roster, bytes32 commitment) external;

    /// @notice Oracle: opens the game of the lobby with this id, on its host's word.
    function openFriendly(uint256 id, Start calldata word, bytes calldata roster, bytes32 commitment) external;

    /// @notice Oracle: opens the next table of a tournament's round. It has the Standard rules, without re-entry.
    function openTable(uint256 id, uint256 tournament, bytes calldata roster, bytes32 commitment) external;

    /// @notice Oracle: records the hash of the opening's block, tells each seat its role, and starts Day 1.
    /// @param charter As in `GameOpened`.
    function deal(uint256 id, Charter calldata charter, bytes32 blockHash, Roles calldata maskedRoles) external;

    /// @notice Anyone: records a signed nomination without the relay (P1).
    function nominate(uint256 id, bytes calldata roster, Nomination calldata nomination) external;

    /// @notice Anyone: records a signed, sealed ballot without the relay (P3). See `openBallot`.
    function postBallot(uint256 id, bytes calldata roster, SealedBallot calldata ballot) external;

    /// @notice Anyone: opens a posted ballot, in the 30 s before the oracle opens the rest.
    function openBallot(uint256 id, Opening calldata opening) external;

    /// @notice Oracle, where the game has early end: brings the deadline forward to now (T4).
    /// @param readies Each living seat's signature, in seat order.
    function endEarly(uint256 id, bytes calldata roster, Signature[] calldata readies) external;

    /// @notice Oracle: records the relayed nominations, but for seats that have nominated on chain.
    /// The vote follows, or dusk if there is no nominee (P2).
    /// @param roster May be empty if `nominations` is.
    function closeDiscussion(uint256 id, bytes calldata roster, Nomination[] calldata nominations) external;

    /// @notice Oracle: fixes the relayed ballots, but for those that a posted ballot outnumbers.
    function closeVote(uint256 id, bytes calldata roster, SealedBallot[] calldata ballots) external;

    /// @notice Oracle: opens every relayed ballot. The contract counts, and purges (P4 to P7).
    /// @param history As in `BallotsSealed`.
    function reveal(uint256 id, bytes32 history, Opening[] calldata openings, Purge calldata purge) external;

    /// @notice Oracle, once dusk has run out and only if someone re-enters: ends the day, and starts
    /// the council's clock afresh (R1).
    function readmit(uint256 id, Comeback calldata comeback) external;

    /// @notice Oracle: ends the night (T2).
    function closeHunt(uint256 id, Dawn calldata dawn) external;

    /// @notice Oracle: audits a page of an ended game's saga. The last page gathers the pot and starts the
    /// grievance window. A void Standard game has nothing at stake, and is final at once. A Standard or Staked game
    /// is void if it opened over 20 hours ago, or if a player was not attested as it opened.
    /// @dev Nobody else may, or they could leave out a speaker's marker and blame the oracle.
    function settle(uint256 id, bytes calldata roster, Page calldata page) external;

    /// @notice Anyone, after the grievance window: pays the winners and developers, and frees the bond (E5).
    /// @param verdict As in `GameSettled`.
    function finalize(uint256 id, Verdict calldata verdict) external;

    /// @notice Anyone, within the grievance window: voids a game that left out a receipted move.
    function proveOmission(uint256 id, Verdict calldata verdict, Receipt calldata receipt, Evidence calldata evidence)
        external;

    /// @notice Anyone: voids a game whose oracle is ten minutes past a deadline.
    function voidSilent(uint256 id) external;

    /// @notice Reverts unless this is the verdict of a game whose grievance window is open.
    function checkVerdict(uint256 id, Verdict calldata verdict) external view;

    /// @notice Where a game stands.
    function status(uint256 id) external view returns (Phase phase, uint256 day, uint256 deadline, Seats living);
}
