// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";

import {INightwolf} from "./interfaces/INightwolf.sol";
import {HouseRules, LOCAL_CHAIN, Mode, Phase} from "./interfaces/Types.sol";
import {BallotBox} from "./libraries/BallotBox.sol";
import {House} from "./libraries/House.sol";
import {Schedule} from "./libraries/Schedule.sol";
import {Seats} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";

/// @notice The part of `Nightwolf` that stores games and keeps their clocks.
abstract contract Games is INightwolf, EIP712("Nightwolf", "1") {
    /// @dev The first seven fields share a slot, which is all that most transactions write, and the next three
    /// another. Most games never write `rules`, `progress` or `box`.
    /// @param quietTurns Turns since the last elimination, the current one included.
    /// @param posted Seats whose posted ballot stands.
    /// @param history See `History`. Once the game is settled, the hash of its verdict.
    /// @param rules A Friendly's.
    /// @param progress The hash of how far the audit has come, between the pages of a long saga.
    struct Game {
        Phase phase;
        uint16 day;
        uint8 quietTurns;
        uint32 deadline;
        Seats living;
        Seats nominees;
        Seats nominators;
        address oracle;
        Mode mode;
        Seats posted;
        bytes32 rosterHash;
        bytes32 history;
        HouseRules rules;
        bytes32 progress;
        BallotBox.Box box;
    }

    /// @notice Whether Standard and Staked games have early end.
    bool public immutable EARLY_END = block.chainid == LOCAL_CHAIN;

    mapping(uint256 id => Game) internal _games;

    modifier onlyOracle(uint256 id) {
        require(msg.sender == _games[id].oracle, NotTheOracle(msg.sender));
        _;
    }

    function status(uint256 id) external view returns (Phase phase, uint256 day, uint256 deadline, Seats living) {
        Game storage game = _games[id];
        (phase, deadline) = _clock(game);
        (day, living) = (game.day, game.living);
    }

    function _begin(uint256 id, Game storage game, Phase phase, uint256 length) internal {
        uint256 deadline = block.timestamp + length;
        (game.phase, game.deadline) = (phase, uint32(deadline));
        emit PhaseBegan(id, game.day, phase, deadline);
    }

    /// @dev One length at a time, because a copy of all the rules would cost each transaction 1,000 gas.
    function _length(Game storage game, Phase phase) internal view returns (uint256) {
        bool hasOwn = game.mode == Mode.Friendly;
        if (phase == Phase.Discussion) return hasOwn ? game.rules.discussion : House.DISCUSSION;
        if (phase == Phase.Vote) return hasOwn ? game.rules.vote : House.VOTE;
        if (phase == Phase.Dusk) return hasOwn ? game.rules.dusk : House.DUSK;
        if (phase == Phase.Council) return hasOwn ? game.rules.council : House.COUNCIL;
        return hasOwn ? game.rules.hunt : House.HUNT;
    }

    function _clock(Game storage game) internal view returns (Phase phase, uint256 deadline) {
        (phase, deadline) = (game.phase, game.deadline);
        if (phase != Phase.Dusk && phase != Phase.Council) return (phase, deadline);
        (uint256 council, uint256 hunt) = (_length(game, Phase.Council), _length(game, Phase.Hunt));
        return Schedule.phaseAt(council, hunt, phase, deadline, block.timestamp);
    }

    /// @dev The game, if it is in `phase` and the deadline is still to come.
    function _running(uint256 id, Phase phase) internal view returns (Game storage game) {
        game = _games[id];
        uint256 deadline = _deadline(game, phase);
        require(block.timestamp < deadline, TooLate(deadline));
    }

    /// @dev The game, if it is in `phase` and the deadline has come.
    function _due(uint256 id, Phase phase) internal view returns (Game storage game) {
        game = _games[id];
        uint256 deadline = _deadline(game, phase);
        require(block.timestamp >= deadline, TooEarly(deadline));
    }

    /// @dev What today's moves must be signed for, if `roster` is the game's.
    function _scope(uint256 id, Game storage game, bytes calldata roster)
        internal
        view
        returns (Signatures.Scope memory)
    {
        require(keccak256(roster) == game.rosterHash, WrongRoster());
        return Signatures.Scope(_domainSeparatorV4(), id, game.day);
    }

    /// @dev Reverts unless the game is in `phase`.
    function _deadline(Game storage game, Phase phase) private view returns (uint256) {
        (Phase current, uint256 deadline) = _clock(game);
        // This compares phases, which Slither takes for times.
        // slither-disable-next-line incorrect-equality
        require(current == phase, WrongPhase(current));
        return deadline;
    }
}
