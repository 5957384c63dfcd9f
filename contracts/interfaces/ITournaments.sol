// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IVenue} from "./IVenue.sol";
import {IWalletErrors} from "./IWalletErrors.sol";
import {Payment, Signature} from "./Types.sol";

/// @notice Entry fees, rounds, points and champions (C1 to C3).
/// @dev Who has turned up is the oracle's word, since showing it would show who is playing. The contract holds
/// the oracle to even tables, to entrants, and to one seat a round for each. A table scores when its game is
/// final. Its balance is at least the fees that are neither refunded nor paid to a final's winners.
/// Whatever a player signs here, anyone may send.
interface ITournaments is IVenue, IWalletErrors {
    /// @dev A tournament is `Cancelled` if it has fewer than 13 entrants at its start, if a round that is due
    /// has not opened within a day, or if its final is void.
    enum Stage {
        None,
        Open,
        Running,
        Finished,
        Cancelled
    }

    /// @param rounds The qualifying rounds, 1 to 9. The final is round `rounds + 1`.
    /// @param startsAt When entries close and the first round is due: within 90 days.
    /// @param pause From a round's last result until the next round is due, in seconds: a week at most.
    struct Plan {
        uint256 fee;
        uint256 rounds;
        uint256 startsAt;
        uint256 pause;
    }

    /// @param round The one that is due at `dueAt`, or is being played.
    /// @param unseated Those called to this round whose table has yet to open.
    /// @param tables This round's games that are not final.
    /// @param hasLostTable Whether one of this round's games was forfeit.
    /// @param terms The hash of the id, the organiser, the name and the plan, to which entries are bound.
    struct Tournament {
        Stage stage;
        uint8 round;
        uint8 unseated;
        uint8 tables;
        bool hasLostTable;
        uint48 dueAt;
        address champion;
        bytes32 terms;
        Plan plan;
        address[] entrants;
    }

    /// @param isIn Whether the fee is paid, and not refunded.
    /// @param seatedIn The last round in which a settled game had this entrant.
    /// @param scoredIn The last round in which a final game had this entrant.
    /// @param points In 360,360ths, which every number of survivors up to 13 divides.
    struct Entrant {
        bool isIn;
        uint8 seatedIn;
        uint8 scoredIn;
        uint64 points;
    }

    event TournamentCreated(uint256 indexed id, address organiser, string name, Plan plan);
    event Entered(uint256 indexed id, address wallet);
    event FeeRefunded(uint256 indexed id, address wallet);
    event RoundCalled(uint256 indexed id, uint256 round, uint256 turnout);
    event TableOpened(uint256 indexed id, uint256 round, uint256 game);
    event Scored(uint256 indexed id, uint256 round, address wallet, uint256 points);
    event RoundEnded(uint256 indexed id, uint256 round, uint256 nextDueAt);
    event Crowned(uint256 indexed id, uint256 game, address champion);
    /// @notice Only for a void final. The other ways to be cancelled come by the clock, with no event.
    event TournamentCancelled(uint256 indexed id);

    error NotTheGame(address caller);
    error NotTheOracle(address caller);
    error WrongTournamentStage(Stage stage);
    /// @notice A tournament's name is 1 to 120 bytes.
    error BadTournamentName();
    error FeeTooSmall(uint256 fee);
    error BadRounds(uint256 rounds);
    error BadStart(uint256 startsAt);
    error BadPause(uint256 pause);
    error AlreadyEntered(address wallet);
    error TournamentFull();
    error NotAnEntrant(address wallet);
    /// @notice The round's time has not come, or it has been called.
    error RoundNotDue();
    /// @notice It is more than the entrants, or in the final is not 7 to 13.
    error WrongTurnout(uint256 turnout);
    /// @notice The next table must have so many seats: none, if the round is not called or is all seated.
    error UnevenTable(uint256 seats);
    error PlayedTwice(address wallet);

    /// @notice Anyone: opens a tournament to entries. Ids count from 1.
    /// @param signature The attested organiser's, of
    /// `Tournament(string name,uint256 fee,uint256 rounds,uint256 startsAt,uint256 pause,uint256 nonce)`.
    function create(address organiser, string calldata name, Plan calldata plan, Signature calldata signature)
        external
        returns (uint256 id);

    /// @notice Anyone, before the start: enters an attested profile.
    /// @param fee The purpose is the tournament's `terms`.
    function enter(uint256 id, Payment calldata fee) external;

    /// @notice Anyone, before the start: takes an entrant out, and returns their fee.
    /// @param signature The wallet's, of `Leave(uint256 tournament,uint256 nonce)`.
    function leave(uint256 id, address wallet, Signature calldata signature) external;

    /// @notice Anyone, once a tournament is cancelled: returns an entrant's fee.
    function refund(uint256 id, address wallet) external;

    /// @notice Oracle: says how many will play the round that is due. Too few for a table skips a qualifying round.
    function callRound(uint256 id, uint256 turnout) external;

    /// @notice The game contract: counts a game as the next table of the round that was called.
    /// @return terms What its tickets must name: see `ticketTerms`.
    /// @return fee The tickets' stake, which is also the oracle's bond for each seat.
    function seat(uint256 game, uint256 id, uint256 seats) external returns (bytes32 terms, uint256 fee);

    /// @notice The game contract, as it settles a table: reverts unless each player is an entrant with no other
    /// seat in the round.
    /// @param lot The hash of the game's opening block. It breaks a tie for the title.
    function checkIn(uint256 game, address[] calldata players, bytes32 lot) external;

    /// @notice Reverts unless a tournament could be created with this name and plan.
    function checkPlan(string calldata name, Plan calldata plan) external view;

    function tournamentOf(uint256 id) external view returns (Tournament memory);

    function entrantOf(uint256 id, address wallet) external view returns (Entrant memory);

    /// @notice What a ticket for one round has as its `lobby`.
    function ticketTerms(uint256 id, uint256 round) external view returns (bytes32);

    /// @notice The seats at the next table, when so many are still to be seated. Tables differ by one at most.
    function nextTable(uint256 unseated) external pure returns (uint256);
}
