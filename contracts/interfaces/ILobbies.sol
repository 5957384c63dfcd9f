// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IVenue} from "./IVenue.sol";
import {IWalletErrors} from "./IWalletErrors.sol";
import {HouseRules, Payment, Signature, Start} from "./Types.sol";

/// @notice The rules, host and tokens of each Friendly (M2, M3). A lobby has the id of its game.
/// Who has joined is the server's business, until the host signs the list of players.
/// @dev Its balance is at least each lobby's `posted` less its `used`, and the bonds. Whatever a player
/// signs here, anyone may send. A payment's purpose is `keccak256(abi.encode(terms, isBond))`. A game's pot is a
/// token for each player, and the bonds of those who re-entered.
interface ILobbies is IVenue, IWalletErrors {
    /// @dev A lobby that is still `Open` at its expiry counts as `Closed`.
    enum Stage {
        None,
        Open,
        Started,
        Closed
    }

    /// @param terms The hash of the id, host and rules, to which tickets, postings and the start are bound.
    /// @param posted The sum of the postings that have not been refunded.
    /// @param used The part of `posted` that the game has paid out.
    struct Lobby {
        Stage stage;
        address host;
        uint64 expiry;
        HouseRules rules;
        bytes32 terms;
        uint256 posted;
        uint256 used;
    }

    event LobbyCreated(uint256 indexed game, address host, HouseRules rules, uint256 expiry);
    event TokensPosted(uint256 indexed game, address funder, uint256 amount);
    event BondPosted(uint256 indexed game, address player);
    event LobbyClosed(uint256 indexed game, uint256 used);
    event Refunded(uint256 indexed game, address wallet, uint256 amount);

    error NotTheGame(address caller);
    error NotTheOracle(address caller);
    error NotTheHost(address signer);
    error LobbyExists(uint256 game);
    error WrongStage(Stage stage);
    error NoAmount();
    /// @notice A lobby takes a token for each of its seats, and no more.
    error Overfunded(uint256 room);
    error Underfunded(uint256 posted, uint256 needed);
    error NoReentry();
    error AlreadyBonded(address player);
    error NothingToRefund();

    /// @notice Oracle: opens a lobby for a week. Reverts if its rules are impossible.
    function create(uint256 id, address host, HouseRules calldata rules) external;

    /// @notice Anyone: posts any part of an open lobby's tokens.
    function post(uint256 id, uint256 amount, Payment calldata payment) external;

    /// @notice Anyone: posts a player's re-entry bond in a running game (R1).
    function postBond(uint256 id, Payment calldata payment) external;

    /// @notice Anyone: returns all that a funder has posted to an open lobby.
    /// @param signature The funder's, of `TakeBack(uint256 lobby,uint256 nonce)`.
    function takeBack(uint256 id, address funder, Signature calldata signature) external;

    /// @notice Anyone: closes an open lobby.
    /// @param signature The host's, of `Cancel(uint256 lobby)`.
    function cancel(uint256 id, Signature calldata signature) external;

    /// @notice Anyone, once a lobby is closed: returns a wallet's bond if it was not taken, and its part of
    /// the unused tokens, in proportion to what it posted.
    function refund(uint256 id, address wallet) external;

    /// @notice The game contract: starts a lobby that holds a token for each player.
    /// @param word Signed by the host, as `Start(uint256 lobby,bytes32 terms,address[] players,uint256 expiry)`.
    function start(uint256 id, Start calldata word) external returns (bytes32 terms, HouseRules memory rules);

    function lobbyOf(uint256 id) external view returns (Lobby memory);

    function postedBy(uint256 id, address funder) external view returns (uint256);

    function hasBond(uint256 id, address player) external view returns (bool);
}
