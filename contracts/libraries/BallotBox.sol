// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IErrors} from "../interfaces/IErrors.sol";
import {Opening, SealedBallot} from "../interfaces/Types.sol";
import {NOBODY, Seats} from "./Seats.sol";
import {Tally} from "./Tally.sol";

/// @notice Commit-reveal ballots, which arrive by two routes.
/// @dev Relayed ballots come in one batch, of which the caller keeps one hash, so each costs no storage,
/// and the relay must open all of them or none. A posted ballot is stored, and its owner opens it.
library BallotBox {
    struct Posted {
        bytes32 commitment;
        uint256 number;
        uint256 choice;
    }

    /// @dev The caller keeps the set of `posters`. Other entries of `posted` are from earlier votes.
    struct Box {
        mapping(uint256 seat => Posted) posted;
    }

    function post(Box storage box, Seats posters, SealedBallot calldata ballot) internal {
        require(
            !posters.has(ballot.seat) || ballot.number > box.posted[ballot.seat].number,
            IErrors.StaleBallot(ballot.seat, ballot.number)
        );
        box.posted[ballot.seat] = Posted(ballot.commitment, ballot.number, NOBODY);
    }

    function openPosted(Box storage box, Seats posters, Opening calldata opening) internal {
        Posted storage ballot = box.posted[opening.seat];
        require(
            posters.has(opening.seat) && ballot.commitment == _commitment(opening), IErrors.WrongOpening(opening.seat)
        );
        ballot.choice = opening.choice;
    }

    /// @notice Whether a posted ballot has a higher number than this relayed one.
    function overrides(Box storage box, Seats posters, SealedBallot calldata ballot) internal view returns (bool) {
        return posters.has(ballot.seat) && box.posted[ballot.seat].number > ballot.number;
    }

    /// @notice Counts every ballot that names a candidate. Any other, or one never opened, abstains (P4).
    /// @return tally The count.
    /// @return votes Two bytes for each ballot counted: the voter's seat, and the candidate's.
    /// @return relayed The hash of the ballots that `openings` open, for the caller to compare with its own.
    function count(Box storage box, Seats posters, Opening[] calldata openings, Seats candidates)
        internal
        view
        returns (Tally memory tally, bytes memory votes, bytes32 relayed)
    {
        for (uint256 i; i < openings.length; ++i) {
            Opening calldata opening = openings[i];
            relayed = add(relayed, opening.seat, _commitment(opening));
            if (candidates.has(opening.choice)) votes = _cast(tally, votes, opening.seat, opening.choice);
        }
        votes = countPosted(box, tally, votes, posters, candidates);
    }

    /// @notice Adds the posted ballots to a count, and returns its `votes` with theirs.
    function countPosted(Box storage box, Tally memory tally, bytes memory votes, Seats posters, Seats candidates)
        internal
        view
        returns (bytes memory)
    {
        for (; !posters.isEmpty(); posters = posters.rest()) {
            uint256 seat = posters.lowest();
            uint256 choice = box.posted[seat].choice;
            if (candidates.has(choice)) votes = _cast(tally, votes, seat, choice);
        }
        return votes;
    }

    /// @notice A running hash of ballots, with one more seat's commitment or number.
    function add(bytes32 running, uint256 seat, bytes32 value) internal pure returns (bytes32) {
        return keccak256(abi.encode(running, seat, value));
    }

    /// @dev The seat is inside the hash, so a copy of another player's commitment cannot be opened.
    function _commitment(Opening calldata opening) private pure returns (bytes32) {
        return keccak256(abi.encode(opening));
    }

    function _cast(Tally memory tally, bytes memory votes, uint256 seat, uint256 choice)
        private
        pure
        returns (bytes memory)
    {
        tally.add(choice);
        return abi.encodePacked(votes, uint8(seat), uint8(choice));
    }
}
