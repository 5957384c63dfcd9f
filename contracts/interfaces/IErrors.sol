// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {Kind, Phase} from "./Types.sol";

/// @notice How the rules refuse. The game inherits these, so that its ABI names the audit's errors too.
interface IErrors {
    // Impossible rules.

    /// @notice A Standard or Staked game has 13 players, and a Friendly from 7 to its seats, which are 64 at most.
    error WrongTableSize(uint256 seats);
    /// @notice Nightwolves are fewer than half the players.
    error TooManyNightwolves(uint256 nightwolves, uint256 players);
    /// @notice There are more seeresses and doctors than innocents to be them.
    error TooFewInnocents(uint256 seeressesAndDoctors, uint256 innocents);
    /// @notice A phase lasts from 10 seconds to 24 hours.
    error BadLength(uint256 length);

    // Illegal moves.

    /// @notice The game is in a phase, or on a day, that has no such move.
    error OutOfTurn(Kind kind, Phase phase, uint256 day);
    /// @notice The mover has been eliminated, or there is no such seat.
    error SeatIsDead(uint256 seat);
    /// @notice The target has been eliminated, or there is no such seat.
    error TargetIsDead(uint256 target);
    /// @notice Only nightwolves hunt, only a seeress scans, and only a doctor protects.
    error WrongRole(uint256 seat, Kind kind);
    /// @notice The seat has already made this move today.
    error AlreadyMoved(uint256 seat);
    /// @notice A ballot names a player whom nobody nominated.
    error NotANominee(uint256 target);
    /// @notice A seeress may not scan herself.
    error SelfScan(uint256 seat);
    /// @notice The seat did not just fall, has returned before, or has no re-entry in its rules or on its ticket.
    error NoWayBack(uint256 seat);
    /// @notice The seat's key did not sign this move for this chain, contract, game and day.
    error BadSignature(uint256 seat);
    /// @notice A ballot with the same or a higher number already stands.
    error StaleBallot(uint256 seat, uint256 number);
    /// @notice The opening does not match a ballot that this seat posted today.
    error WrongOpening(uint256 seat);

    // Lies that the audit finds.

    /// @notice The announcements given are not those that were made.
    error WrongHistory();
    /// @notice The page does not go on from the last one, has no chapter, or runs past the game's end.
    error WrongPage();
    /// @notice The secret or the tickets are not those under the role commitment.
    error WrongSecret();
    /// @notice The ticket had run out when the game opened.
    error TicketExpired(uint256 seat, uint256 expiry);
    /// @notice Nothing shows that these seats agreed to play in this game.
    error JoinsMissing(Seats seats);
    /// @notice One wallet holds two seats (S3).
    error SeatedTwice(address player);
    /// @notice The tickets are not those of the players whom the Friendly's host seated.
    error WrongPlayers();
    /// @notice These seats were told a role other than the one dealt.
    error WrongRoles(Seats seats);
    /// @notice The purged player's faction was misreported.
    error WrongFaction(uint256 day);
    /// @notice The count of the living was misreported. The values are the true ones.
    error WrongCount(uint256 day, uint256 nightwolves, uint256 innocents);
    /// @notice The secret moves are not those fixed at that day's dawn.
    error WrongSecretMoves(uint256 day);
    /// @notice A move that belongs on chain, or nowhere, is among the secret ones.
    error NotASecretMove(Kind kind);
    /// @notice The night eliminated other seats than were announced. The values are the true ones.
    error WrongDeath(uint256 day, Seats taken, Seats caught);
    /// @notice These seats were wrongly let back, kept out, or told a false faction.
    error WrongReentry(uint256 day, Seats seats);
    /// @notice These seats were given a false scan answer.
    error WrongScan(uint256 day, Seats seats);
    /// @notice The oracle ended a game that was still undecided.
    error EndedEarly(uint256 day);
    /// @notice The oracle went on with a game that was decided.
    error EndedLate(uint256 day);

    // Proofs of omission that fail.

    /// @notice The evidence is not what the game recorded on the receipt's day.
    error WrongEvidence();
    /// @notice The game has the move, or a later one in its place, or had no use for it.
    error NothingOmitted();
}
