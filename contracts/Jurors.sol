// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Arrays} from "@openzeppelin/contracts/utils/Arrays.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Nonces} from "@openzeppelin/contracts/utils/Nonces.sol";

import {IIdentity} from "./interfaces/IIdentity.sol";
import {IJurors} from "./interfaces/IJurors.sol";
import {ONE_TOKEN, Payment, Signature} from "./interfaces/Types.sol";
import {Payments} from "./libraries/Payments.sol";
import {Pool} from "./libraries/Pool.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {NightwolfToken} from "./NightwolfToken.sol";

/// @notice The part of `Court` that keeps the roll and the stakes. See `IJurors`.
abstract contract Jurors is IJurors, EIP712("Nightwolf Court", "1"), Nonces {
    using Arrays for uint256[];
    using Payments for NightwolfToken;
    using Pool for uint256[];
    using SafeERC20 for NightwolfToken;

    /// @dev A case whose jury has not been drawn by then lapses.
    uint256 internal constant TIME_TO_DRAW = 1 days;
    uint96 private constant STAKE = uint96(5 * ONE_TOKEN);
    bytes32 private constant RESIGN = keccak256("Resign(uint256 nonce)");

    NightwolfToken public immutable TOKEN;
    IIdentity public immutable IDENTITY;

    mapping(address wallet => Juror) private _jurors;
    /// @dev Every enlistment, with its time. Places never change, so those before any time are a prefix.
    address[] private _roll;
    uint256[] private _enlistedAt;
    /// @dev The places still served, as a `Pool`.
    mapping(uint256 word => uint256) private _serving;

    constructor(NightwolfToken token, IIdentity identity) {
        (TOKEN, IDENTITY) = (token, identity);
    }

    function enlist(Payment calldata payment) external {
        Juror storage juror = _jurors[payment.from];
        require(juror.place == 0, AlreadyServing());
        IDENTITY.check(payment.from);
        (uint256 place, uint256 owed) = (_roll.length, STAKE - juror.stake);
        // Each enlistment takes a place for good, so it must cost either tokens or time.
        require(owed > 0 || block.timestamp >= juror.freeAt, TooSoonToServe(juror.freeAt));
        _roll.push(payment.from);
        _enlistedAt.push(block.timestamp);
        _serving[place / 256] |= 1 << place % 256;
        (juror.stake, juror.place) = (STAKE, uint48(place + 1));
        emit JurorEnlisted(payment.from);
        TOKEN.collect(payment, owed, keccak256("Enlist"));
    }

    function resign(address wallet, Signature calldata signature) external {
        Signatures.checkWallet(
            _domainSeparatorV4(), keccak256(abi.encode(RESIGN, _useNonce(wallet))), signature, wallet
        );
        require(_jurors[wallet].place != 0, NotServing());
        _strikeOff(wallet);
    }

    function returnStake(address wallet) external {
        Juror memory juror = _jurors[wallet];
        require(juror.stake > 0, NoStake());
        bool isHeld = juror.place != 0 || juror.cases != 0 || block.timestamp < juror.freeAt;
        require(!isHeld, StakeHeld());
        delete _jurors[wallet];
        emit StakeReturned(wallet, juror.stake);
        TOKEN.safeTransfer(wallet, juror.stake);
    }

    function jurorOf(address wallet) external view returns (Juror memory) {
        return _jurors[wallet];
    }

    // For the cases

    /// @dev Those who serve now, enlisted before `time`, and are not among `players`.
    function _pool(uint256 time, address[] calldata players) internal view returns (uint256[] memory pool) {
        uint256 places = _enlistedAt.lowerBound(time);
        pool = new uint256[](Math.ceilDiv(places, 256));
        for (uint256 i; i < pool.length; ++i) {
            pool[i] = _serving[i] & ~(type(uint256).max << (places - 256 * i));
        }
        for (uint256 seat; seat < players.length; ++seat) {
            uint256 place = _jurors[players[seat]].place;
            if (place != 0) pool.remove(place - 1);
        }
    }

    /// @dev Holds the stake of the juror at this place, until `_discharge`.
    function _summon(uint256 place) internal returns (address wallet) {
        wallet = _roll[place];
        ++_jurors[wallet].cases;
    }

    /// @dev An absent juror serves no more, and pays as much of `fine` as the stake can.
    function _discharge(address wallet, bool wasAbsent, uint256 fine) internal returns (uint256 paid) {
        Juror storage juror = _jurors[wallet];
        --juror.cases;
        if (!wasAbsent) return 0;
        paid = Math.min(fine, juror.stake);
        juror.stake -= uint96(paid);
        if (juror.place != 0) _strikeOff(wallet);
    }

    function _strikeOff(address wallet) private {
        Juror storage juror = _jurors[wallet];
        uint256 place = juror.place - 1;
        _serving[place / 256] &= ~(1 << place % 256);
        (juror.place, juror.freeAt) = (0, uint64(block.timestamp + TIME_TO_DRAW));
        emit JurorLeft(wallet, juror.freeAt);
    }
}
