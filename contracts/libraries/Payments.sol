// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Payment} from "../interfaces/Types.sol";
import {NightwolfToken} from "../NightwolfToken.sol";
import {Signatures} from "./Signatures.sol";

/// @notice Takes tokens with one signature that also says what they are for, so that whoever relays it
/// can spend them on nothing else.
library Payments {
    /// @param purpose The hash of all that the payer agrees to.
    function collect(NightwolfToken token, Payment calldata payment, uint256 amount, bytes32 purpose) internal {
        bytes32 nonce = keccak256(abi.encode(purpose, payment.salt));
        (uint8 v, bytes32 r, bytes32 s) = Signatures.expand(payment.signature);
        token.receiveWithAuthorization(payment.from, address(this), amount, 0, payment.expiry, nonce, v, r, s);
    }
}
