// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";
import {Charter, Comeback, Dawn, Kind, Mode, Poll, Purge, Roles, SecretMove, Signature, Standing} from "./Types.sol";

// The saga of an ended game as the oracle tells it to the audit, and the case against a saga.

enum Outcome {
    Undecided,
    Innocents,
    Nightwolves,
    Truce,
    Void
}

/// @notice A wallet's consent that a seat key plays for it. The wallet is whoever signed.
/// @param pad The seat's one-time pad. The wallet signs its hash.
/// @param reentryBond Whether the seat key may spend a token of the wallet's deposit to re-enter.
struct Ticket {
    bytes32[2] pad;
    bool reentryBond;
    uint256 expiry;
    Signature signature;
}

/// @notice The opening and the deal, with the secrets under the role commitment.
/// @param tickets In seat order.
struct Prologue {
    Charter charter;
    bytes32 blockHash;
    Roles maskedRoles;
    bytes32 secret;
    Ticket[] tickets;
}

/// @notice A day and the night after it. What did not happen is left as zeros, or `NOBODY` purged.
/// @param moves Every secret move that stood at dawn, by kind and then by seat.
struct Chapter {
    Poll poll;
    Purge purge;
    Comeback dusk;
    Dawn dawn;
    SecretMove[] moves;
}

/// @notice A seat's own word that it spoke in the Longhouse (E4).
struct Marker {
    uint256 seat;
    Signature signature;
}

/// @param markers Needed only for those who did nothing but speak.
/// @param joins In seat order, for each seat that has signed nothing else for this game.
struct Epilogue {
    Marker[] markers;
    Signature[] joins;
}

/// @notice How far an audit has come.
/// @param day The number of chapters replayed.
/// @param prologue Its hash, so that every page has the same one.
/// @param history What the game contract's hash must have been at this point.
/// @param transcript A running hash of each day's moves: see `Omission`.
/// @param active Seats that have done something (E4).
/// @param signers Seats that have signed anything for this game.
struct Progress {
    uint256 day;
    bytes32 prologue;
    bytes32 history;
    bytes32 transcript;
    Seats active;
    Seats signers;
    Standing standing;
}

/// @notice As much of a saga as one transaction holds. For most games that is all of it.
/// @param progress What the page before gave. On the first page its `day` is zero, and the rest unused.
/// @param epilogue Used only on the page that reaches `lastDay`.
struct Page {
    Prologue prologue;
    Progress progress;
    Chapter[] chapters;
    uint256 lastDay;
    Epilogue epilogue;
}

/// @notice What an audit found.
/// @param roles As dealt.
/// @param turned Seats that re-entered as nightwolves.
/// @param players The wallet behind each seat.
/// @param winners The eligible survivors (E4). Empty in a void game.
/// @param eligible Every seat that did something, alive or not.
struct Verdict {
    Outcome outcome;
    Mode mode;
    uint256 stake;
    Roles roles;
    Seats returned;
    Seats turned;
    address[] players;
    Seats winners;
    Seats eligible;
    uint256 openedAt;
    bytes32 transcript;
}

/// @notice The oracle's word that it took a move in time. It signs the move's hash and the salt.
struct Receipt {
    uint256 day;
    uint256 seat;
    Kind kind;
    uint256 number;
    bytes32 content;
    bytes32 salt;
    Signature signature;
}

/// @notice A standing ballot that was not its seat's first of the day.
struct Recast {
    uint256 seat;
    uint256 number;
}

/// @notice What a settled game recorded on the day of a receipt.
/// @param leaves The transcript's leaf for every day.
/// @param recasts What `poll.recasts` is the hash of.
/// @param moves With `secret`, what `movesHash` is the hash of.
struct Evidence {
    bytes32[] leaves;
    Poll poll;
    bytes32 movesHash;
    Recast[] recasts;
    bytes32 secret;
    SecretMove[] moves;
}
