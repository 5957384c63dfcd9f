// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Phase} from "../interfaces/Types.sol";

/// @notice How long each phase lasts.
library Schedule {
    uint256 internal constant DISCUSSION = 10 minutes;
    uint256 internal constant VOTE = 1 minutes;
    /// @dev For the owners of posted ballots to open them. Without any, the reveal comes at once.
    uint256 internal constant LATE_OPENING = 30 seconds;
    uint256 internal constant DUSK = 30 seconds;
    uint256 internal constant COUNCIL = 3 minutes;
    uint256 internal constant HUNT = 1 minutes;

    /// @notice The phase and deadline at `time`, given the last ones that were recorded.
    /// @dev Dusk and council leave nothing to record, so the chain's clock closes them, with no
    /// transaction. Every other phase lasts until the oracle has closed it.
    function phaseAt(Phase phase, uint256 deadline, uint256 time) internal pure returns (Phase, uint256) {
        if (phase == Phase.Dusk && time >= deadline) (phase, deadline) = (Phase.Council, deadline + COUNCIL);
        if (phase == Phase.Council && time >= deadline) (phase, deadline) = (Phase.Hunt, deadline + HUNT);
        return (phase, deadline);
    }
}
