// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Phase} from "../interfaces/Types.sol";

/// @notice The times that no game can change, and the phases that the clock alone closes.
library Schedule {
    /// @dev For the owners of posted ballots to open them. Without any, the reveal comes at once.
    uint256 internal constant LATE_OPENING = 30 seconds;
    /// @dev How long after a deadline the oracle may stay silent.
    uint256 internal constant GRACE = 10 minutes;
    /// @dev How long a deposit stays after its owner has asked for it.
    uint256 internal constant NOTICE = 24 hours;
    /// @dev A game that draws on deposits is void unless it is settled this soon, well within the notice.
    uint256 internal constant TIME_TO_SETTLE = 20 hours;

    /// @notice The phase and deadline at `time`, given the last ones that were recorded.
    /// @dev Dusk and council usually leave nothing to record, so the chain's clock closes them, with
    /// no transaction. Every other phase lasts until the oracle has closed it.
    function phaseAt(uint256 council, uint256 hunt, Phase phase, uint256 deadline, uint256 time)
        internal
        pure
        returns (Phase, uint256)
    {
        if (phase == Phase.Dusk && time >= deadline) (phase, deadline) = (Phase.Council, deadline + council);
        if (phase == Phase.Council && time >= deadline) (phase, deadline) = (Phase.Hunt, deadline + hunt);
        return (phase, deadline);
    }
}
