// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {Kind, Phase} from "./Types.sol";

// Illegal moves.

/// @notice The game is in a phase, or on a day, that has no such move.
error OutOfTurn(Kind kind, Phase phase, uint16 day);
/// @notice The mover has been eliminated, or there is no such seat.
error SeatIsDead(uint8 seat);
/// @notice The target has been eliminated, or there is no such seat.
error TargetIsDead(uint8 target);
/// @notice Only nightwolves hunt, and only a seeress scans.
error WrongRole(uint8 seat, Kind kind);
/// @notice The seat has already made this move today.
error AlreadyMoved(uint8 seat, Kind kind);
/// @notice A ballot names a player whom nobody nominated.
error NotANominee(uint8 target);
/// @notice A seeress may not scan herself.
error SelfScan(uint8 seat);
/// @notice The seat's key did not sign this move for this chain, contract, game and day.
error BadSignature(uint8 seat);
/// @notice A ballot with the same or a higher number already stands.
error StaleBallot(uint8 seat, uint16 number);
/// @notice The opening does not match a ballot that this seat posted today.
error WrongOpening(uint8 seat);

// Lies that the audit finds.

/// @notice The announcements given are not those that were made.
error WrongHistory();
/// @notice The secret or the tickets are not those under the role commitment.
error WrongSecret();
/// @notice The ticket had run out when the game opened.
error TicketExpired(uint8 seat, uint64 expiry);
/// @notice One wallet holds two seats (S3).
error SeatedTwice(address player);
/// @notice These seats were told a role other than the one dealt.
error WrongRoles(Seats seats);
/// @notice The purged player's faction was misreported.
error WrongFaction(uint16 day);
/// @notice The count of the living was misreported. The values are the true ones.
error WrongCount(uint16 day, uint8 nightwolves, uint8 innocents);
/// @notice The night's moves are not those fixed at its dawn.
error WrongNightMoves(uint16 day);
/// @notice The night's ballots took other seats than were announced. `taken` is the true set.
error WrongDeath(uint16 day, Seats taken);
/// @notice These seats were given a false scan answer.
error WrongScan(uint16 day, Seats seats);
/// @notice The oracle ended a game that was still undecided.
error EndedEarly(uint16 day);
/// @notice The oracle went on with a game that was decided.
error EndedLate(uint16 day);
