// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";

// Seats, days and numbers are whole words here: a narrower field costs the same calldata, and more to check.

/// @notice Where a game stands. Discussion to Dusk make a Day Turn; Council and Hunt a Night Turn.
enum Phase {
    Unopened,
    Deal,
    Discussion,
    Vote,
    Reveal,
    Dusk,
    Council,
    Hunt,
    Ended,
    Settled,
    Finalized
}

/// @notice What a seat key can sign. `Join` and `Spoke` hold for a whole game, and carry day 0.
enum Kind {
    Join,
    Nominate,
    Vote,
    Hunt,
    Scan,
    Ready,
    Spoke,
    Feint
}

enum Outcome {
    Undecided,
    Innocents,
    Nightwolves,
    Truce,
    Void
}

/// @notice An ECDSA signature in the compact form of ERC-2098.
struct Signature {
    bytes32 r;
    bytes32 vs;
}

/// @notice Every seat in neither set is a plain innocent.
struct Roles {
    Seats nightwolves;
    Seats seeresses;
}

/// @notice All that decides whether a move is legal.
/// @param moved Seats that have already made their final move of this kind today.
struct Position {
    Phase phase;
    uint256 day;
    Seats living;
    Seats nominees;
    Seats moved;
    Roles roles;
}

/// @notice A wallet's consent that a seat key plays for it. The wallet is whoever signed.
/// @param pad The seat's one-time pad. The wallet signs its hash.
struct Ticket {
    bytes32 pad;
    uint256 expiry;
    Signature signature;
}

struct Nomination {
    uint256 seat;
    uint256 target;
    Signature signature;
}

/// @param number Counts this seat's ballots of this day. The highest stands.
struct SealedBallot {
    uint256 seat;
    uint256 number;
    bytes32 commitment;
    Signature signature;
}

/// @param choice A nominee, or `NOBODY` to abstain.
struct Opening {
    uint256 seat;
    uint256 choice;
    bytes32 salt;
}

/// @notice A hunt, a scan or a feint.
struct NightMove {
    Kind kind;
    uint256 seat;
    uint256 target;
    uint256 number;
    Signature signature;
}

/// @notice The moves that stood at dawn.
struct Night {
    NightMove[] moves;
}

/// @notice A seat's own word that it spoke in the Longhouse (E4).
struct Marker {
    uint256 seat;
    Signature signature;
}

/// @notice What the oracle announces with a reveal (P7). With `NOBODY` purged, the rest is unused.
struct Purge {
    uint256 seat;
    bool wasNightwolf;
    uint256 nightwolves;
    uint256 innocents;
    bool gameOver;
}

/// @notice What the oracle announces when a night ends (T2).
/// @param answers For each living seat, under its pad: whether it scanned a nightwolf, or the
/// opposite if it feinted.
/// @param movesHash Fixes the night's moves, salted with the oracle's secret.
struct Dawn {
    Seats taken;
    Seats answers;
    bytes32 movesHash;
    bool gameOver;
}

/// @notice All that the oracle announced in a game, which the contract keeps as one hash.
/// @param purges One for each day.
/// @param dawns One for each night.
struct Announcements {
    bytes32 commitment;
    bytes32 blockHash;
    Roles maskedRoles;
    Purge[] purges;
    Dawn[] dawns;
}

/// @notice All that the oracle kept back while the game lasted.
/// @param tickets In seat order.
/// @param markers Needed only for survivors who did nothing but speak.
/// @param joins In seat order, for each seat that has signed nothing else for this game.
struct Secrets {
    bytes32 secret;
    Ticket[] tickets;
    Night[] nights;
    Marker[] markers;
    Signature[] joins;
}

/// @notice Whose signatures count, and for what: the chain and contract (`domain`), and the game.
struct Table {
    bytes32 domain;
    uint256 game;
    bytes roster;
}

/// @notice What the game contract itself knows of an ended game.
/// @param active Seats that nominated or cast a day ballot.
struct Facts {
    bytes32 history;
    uint256 openedAt;
    Seats active;
}

/// @notice What an audit found.
/// @param players The wallet behind each seat.
/// @param winners The eligible survivors (E4). Empty in a void game.
struct Verdict {
    Outcome outcome;
    Roles roles;
    address[] players;
    Seats winners;
}
