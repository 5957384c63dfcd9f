// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Nonces} from "@openzeppelin/contracts/utils/Nonces.sol";

import {Outcome, Verdict} from "./interfaces/AuditTypes.sol";
import {ILobbies} from "./interfaces/ILobbies.sol";
import {HouseRules, ONE_TOKEN, Payment, Signature, Start} from "./interfaces/Types.sol";
import {House} from "./libraries/House.sol";
import {Payments} from "./libraries/Payments.sol";
import {Seats} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {NightwolfToken} from "./NightwolfToken.sol";
import {Treasury} from "./Treasury.sol";

/// @notice See `ILobbies`.
contract Lobbies is ILobbies, EIP712("Nightwolf Lobbies", "1"), Nonces {
    using Payments for NightwolfToken;
    using SafeERC20 for NightwolfToken;

    bytes32 private constant START = keccak256("Start(uint256 lobby,bytes32 terms,address[] players,uint256 expiry)");
    bytes32 private constant CANCEL = keccak256("Cancel(uint256 lobby)");
    bytes32 private constant TAKE_BACK = keccak256("TakeBack(uint256 lobby,uint256 nonce)");
    uint256 private constant LIFETIME = 1 weeks;

    Treasury public immutable TREASURY;
    NightwolfToken public immutable TOKEN;
    address public immutable GAME;

    mapping(uint256 id => mapping(address funder => uint256)) public postedBy;
    mapping(uint256 id => mapping(address player => bool)) public hasBond;
    mapping(uint256 id => Lobby) private _lobbies;

    modifier onlyGame() {
        require(msg.sender == GAME, NotTheGame(msg.sender));
        _;
    }

    constructor(Treasury treasury) {
        (TREASURY, TOKEN, GAME) = (treasury, treasury.TOKEN(), treasury.GAME());
    }

    function create(uint256 id, address host, HouseRules calldata rules) external {
        require(msg.sender == TREASURY.oracle(), NotTheOracle(msg.sender));
        // This compares stages, which Slither takes for times.
        // slither-disable-next-line incorrect-equality
        require(_lobbies[id].stage == Stage.None, LobbyExists(id));
        House.check(rules);
        uint64 expiry = uint64(block.timestamp + LIFETIME);
        _lobbies[id] = Lobby(Stage.Open, host, expiry, rules, keccak256(abi.encode(id, host, rules)), 0, 0);
        emit LobbyCreated(id, host, rules, expiry);
    }

    // Tokens in

    function post(uint256 id, uint256 amount, Payment calldata payment) external {
        Lobby storage lobby = _at(id, Stage.Open);
        uint256 room = lobby.rules.seats * ONE_TOKEN - lobby.posted;
        require(amount > 0, NoAmount());
        require(amount <= room, Overfunded(room));
        lobby.posted += amount;
        postedBy[id][payment.from] += amount;
        emit TokensPosted(id, payment.from, amount);
        TOKEN.collect(payment, amount, keccak256(abi.encode(lobby.terms, false)));
    }

    function postBond(uint256 id, Payment calldata payment) external {
        Lobby storage lobby = _at(id, Stage.Started);
        require(lobby.rules.reentry, NoReentry());
        require(!hasBond[id][payment.from], AlreadyBonded(payment.from));
        hasBond[id][payment.from] = true;
        emit BondPosted(id, payment.from);
        TOKEN.collect(payment, ONE_TOKEN, keccak256(abi.encode(lobby.terms, true)));
    }

    // Tokens back

    function takeBack(uint256 id, address funder, Signature calldata signature) external {
        bytes32 message = keccak256(abi.encode(TAKE_BACK, id, _useNonce(funder)));
        Signatures.checkWallet(_domainSeparatorV4(), message, signature, funder);
        _refund(id, _at(id, Stage.Open), funder);
    }

    function cancel(uint256 id, Signature calldata signature) external {
        Lobby storage lobby = _at(id, Stage.Open);
        _checkHost(lobby, keccak256(abi.encode(CANCEL, id)), signature);
        _close(id, lobby, 0);
    }

    function refund(uint256 id, address wallet) external {
        _refund(id, _at(id, Stage.Closed), wallet);
    }

    // For the game contract

    function start(uint256 id, Start calldata word) external onlyGame returns (bytes32 terms, HouseRules memory rules) {
        Lobby storage lobby = _at(id, Stage.Open);
        (terms, rules) = (lobby.terms, lobby.rules);
        bytes32 players = keccak256(abi.encodePacked(word.players));
        _checkHost(lobby, keccak256(abi.encode(START, id, terms, players, word.expiry)), word.signature);
        require(block.timestamp <= word.expiry, SignatureExpired(word.expiry));
        uint256 needed = word.players.length * ONE_TOKEN;
        require(lobby.posted >= needed, Underfunded(lobby.posted, needed));
        lobby.stage = Stage.Started;
    }

    function spend(uint256 id, Verdict calldata verdict) external onlyGame returns (uint256 sent) {
        bool isVoid = verdict.outcome == Outcome.Void;
        sent = isVoid ? 0 : verdict.players.length * ONE_TOKEN;
        _close(id, _lobbies[id], sent);
        if (isVoid) return 0;
        for (Seats left = verdict.returned; !left.isEmpty(); left = left.rest()) {
            address player = verdict.players[left.lowest()];
            if (hasBond[id][player]) sent += ONE_TOKEN;
            delete hasBond[id][player];
        }
        TOKEN.safeTransfer(address(TREASURY), sent);
    }

    function release(uint256 id) external onlyGame {
        _close(id, _lobbies[id], 0);
    }

    function lobbyOf(uint256 id) external view returns (Lobby memory lobby) {
        lobby = _lobbies[id];
        lobby.stage = _stage(_lobbies[id]);
    }

    // Steps

    /// @dev Each refund leaves the books as if that funder had never posted, so the last one takes the last wei.
    function _refund(uint256 id, Lobby storage lobby, address wallet) private {
        uint256 posting = postedBy[id][wallet];
        uint256 spent = posting > 0 ? posting * lobby.used / lobby.posted : 0;
        uint256 amount = posting - spent + (hasBond[id][wallet] ? ONE_TOKEN : 0);
        require(amount > 0, NothingToRefund());
        (lobby.posted, lobby.used) = (lobby.posted - posting, lobby.used - spent);
        delete postedBy[id][wallet];
        delete hasBond[id][wallet];
        emit Refunded(id, wallet, amount);
        TOKEN.safeTransfer(wallet, amount);
    }

    function _close(uint256 id, Lobby storage lobby, uint256 used) private {
        (lobby.stage, lobby.used) = (Stage.Closed, used);
        emit LobbyClosed(id, used);
    }

    // Checks

    function _at(uint256 id, Stage stage) private view returns (Lobby storage lobby) {
        lobby = _lobbies[id];
        require(_stage(lobby) == stage, WrongStage(_stage(lobby)));
    }

    function _stage(Lobby storage lobby) private view returns (Stage) {
        return lobby.stage == Stage.Open && block.timestamp >= lobby.expiry ? Stage.Closed : lobby.stage;
    }

    function _checkHost(Lobby storage lobby, bytes32 message, Signature calldata signature) private view {
        address signer = Signatures.signer(_domainSeparatorV4(), message, signature);
        require(signer == lobby.host, NotTheHost(signer));
    }
}
