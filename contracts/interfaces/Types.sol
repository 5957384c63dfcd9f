// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Seats} from "../libraries/Seats.sol";

// What the contracts say to each other and to their callers while a game runs. `AuditTypes.sol` has the rest.
// Seats, days and numbers are whole words here: a narrower field costs the same calldata, and more to check.

/// @dev One token: a seat's part of a Standard or Friendly pot, the least stake, and a re-entry bond.
uint256 constant ONE_TOKEN = 1 ether;
/// @dev The only chain with a faucet, early end in every mode, and a short grievance window.
uint256 constant LOCAL_CHAIN = 31_337;

enum Mode {
    Standard,
    Staked,
    Friendly,
    Tournament
}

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
    Feint,
    Protect,
    Reenter,
    Decline
}

/// @notice Why a game was voided at the oracle's cost.
enum Fault {
    Silence,
    Omission
}

/// @notice An ECDSA signature in the compact form of ERC-2098.
struct Signature {
    bytes32 r;
    bytes32 vs;
}

/// @notice A wallet's ERC-3009 `ReceiveWithAuthorization` for the contract that takes it. It is valid after zero
/// and before `expiry`, and its nonce is `keccak256(abi.encode(purpose, salt))`: see `Payments`.
struct Payment {
    address from;
    uint256 expiry;
    bytes32 salt;
    Signature signature;
}

/// @notice What a Friendly may set (M3). It fits one slot. Lengths are in seconds.
/// @param seats The most players. The game may start with fewer.
/// @param nightwolves Zero for 4/13 of the players.
struct HouseRules {
    uint8 seats;
    uint8 nightwolves;
    uint8 seeresses;
    uint8 doctors;
    uint24 discussion;
    uint24 vote;
    uint24 dusk;
    uint24 council;
    uint24 hunt;
    bool earlyEnd;
    bool reentry;
    bool whispers;
    bool deadListen;
}

/// @notice How many of each role are dealt.
struct Deck {
    uint256 seats;
    uint256 nightwolves;
    uint256 seeresses;
    uint256 doctors;
}

/// @notice All that is fixed when a game opens.
/// @param domain The EIP-712 domain of its tickets, moves and receipts.
/// @param stake Each player's, in a Staked game. At a tournament's table, the entry fee.
/// @param lobby In a Friendly, the hash of its id, host and rules. In a tournament, that of its terms and round.
/// @param players In a Friendly, the hash of the wallets that its host seated.
/// @param commitment The role commitment.
struct Charter {
    bytes32 domain;
    uint256 game;
    Mode mode;
    uint256 stake;
    bytes32 lobby;
    bytes32 players;
    Deck deck;
    bool reentry;
    bytes32 commitment;
    uint256 openedAt;
    uint256 openedInBlock;
}

/// @notice A host's word that their Friendly starts, with these wallets in this seat order.
struct Start {
    address[] players;
    uint256 expiry;
    Signature signature;
}

/// @notice Every seat in none of the sets is a plain innocent.
struct Roles {
    Seats nightwolves;
    Seats seeresses;
    Seats doctors;
}

/// @notice Who is alive, who may come back, and what each is. All but `roles` is public.
/// @param returned Seats that have re-entered, whether or not they still live.
/// @param fellByDay Today's purge.
/// @param fellByNight Those eliminated in the last night that has ended.
struct Standing {
    Seats living;
    Seats returned;
    Seats fellByDay;
    Seats fellByNight;
    Roles roles;
}

/// @notice All that decides whether a move is legal.
/// @param moved Seats that have already made their final move of this kind today.
struct Position {
    Phase phase;
    uint256 day;
    Seats nominees;
    Seats moved;
    bool reentry;
    Standing standing;
}

/// @notice What only the oracle knows until settlement, and the block hash that its lots also depend on.
/// @param pads Two words for each seat.
struct Hidden {
    bytes32 secret;
    bytes32 blockHash;
    bytes32[] pads;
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

/// @notice A hunt, scan, feint, protection or re-entry. Only the oracle sees it before settlement.
struct SecretMove {
    Kind kind;
    uint256 seat;
    uint256 target;
    uint256 number;
    Signature signature;
}

/// @notice Whose day moves the contract recorded.
/// @param recasts A running hash of the standing ballots whose number is not zero: see `Recast`.
/// @param posted The voters whose standing ballot came straight to the contract.
struct Poll {
    Seats nominators;
    Seats voters;
    bytes32 recasts;
    Seats posted;
}

/// @notice What the oracle announces with a reveal (P7). With `NOBODY` purged, the rest is unused.
/// @param nightwolves Like `innocents`, it counts only the living who never left (R4).
struct Purge {
    uint256 seat;
    bool wasNightwolf;
    uint256 nightwolves;
    uint256 innocents;
    bool gameOver;
}

/// @notice Who re-enters as a turn ends (R1).
/// @param factions For each of them, under its pad: whether it is now a nightwolf.
struct Comeback {
    Seats seats;
    Seats factions;
}

/// @notice What the oracle announces when a night ends (T2).
/// @param caught A nightwolf that attacked a protected player (V3).
/// @param answers For each living seat, under its pad: whether it scanned a nightwolf, or the
/// opposite if it feinted.
/// @param movesHash Fixes the day's and night's secret moves, salted with the oracle's secret.
struct Dawn {
    Seats taken;
    Seats caught;
    Seats answers;
    bytes32 movesHash;
    bool gameOver;
    Comeback comeback;
}
