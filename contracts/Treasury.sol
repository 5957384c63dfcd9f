// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {Nonces} from "@openzeppelin/contracts/utils/Nonces.sol";

import {Verdict} from "./interfaces/AuditTypes.sol";
import {ICourt} from "./interfaces/ICourt.sol";
import {IErrors} from "./interfaces/IErrors.sol";
import {IProfiles} from "./interfaces/IProfiles.sol";
import {ITreasury} from "./interfaces/ITreasury.sol";
import {LOCAL_CHAIN, Mode, ONE_TOKEN, Signature} from "./interfaces/Types.sol";
import {Ending} from "./libraries/Ending.sol";
import {Roster} from "./libraries/Roster.sol";
import {Schedule} from "./libraries/Schedule.sol";
import {Seats} from "./libraries/Seats.sol";
import {Signatures} from "./libraries/Signatures.sol";
import {NightwolfToken} from "./NightwolfToken.sol";
import {Office} from "./Office.sol";

/// @notice See `ITreasury`.
contract Treasury is ITreasury, EIP712("Nightwolf Treasury", "1"), Nonces {
    using Roster for bytes;
    using SafeCast for uint256;
    using SafeERC20 for NightwolfToken;

    bytes32 private constant NOTICE = keccak256("Notice(uint256 amount,uint256 nonce,uint256 expiry)");
    bytes32 private constant CLAIM = keccak256("Claim(uint256 game,address to)");

    bool public immutable HAS_FAUCET = block.chainid == LOCAL_CHAIN;
    NightwolfToken public immutable TOKEN = new NightwolfToken();
    address public immutable GAME;
    ICourt public immutable COURT;
    IProfiles public immutable PROFILES;
    Office public immutable ORACLE;
    Office public immutable DEVELOPERS;
    uint32 public immutable DAILY_CAP;

    /// @notice The oracle's bond, but for what games have locked.
    uint256 public bond;
    uint32 private _today = uint32(block.timestamp / 1 days);
    uint32 private _openedToday;
    mapping(address wallet => Account) private _accounts;
    mapping(uint256 game => Pot) private _pots;

    modifier onlyGame() {
        require(msg.sender == GAME, NotTheGame(msg.sender));
        _;
    }

    /// @param game Where the game contract will be. It checks this, and `court`, as it is created.
    constructor(address game, ICourt court, IProfiles profiles, address oracle_, address developers, uint32 dailyCap) {
        require(game != address(0), ZeroAddress());
        (GAME, COURT, PROFILES, DAILY_CAP) = (game, court, profiles, dailyCap);
        (ORACLE, DEVELOPERS) = (new Office(oracle_), new Office(developers));
    }

    // For players

    function deposit(address wallet, uint256 amount, uint256 expiry, Signature calldata permit) external {
        require(amount > 0, NoAmount());
        _accounts[wallet].deposit += amount;
        emit Deposited(wallet, amount);
        // Anyone who has seen the permit can hand it to the token first, which must not stop the deposit.
        if (TOKEN.allowance(wallet, address(this)) != amount) {
            (uint8 v, bytes32 r, bytes32 s) = Signatures.expand(permit);
            TOKEN.permit(wallet, address(this), amount, expiry, v, r, s);
        }
        // The tokens go to their own wallet's deposit, and this token's `permit` reverts on a bad signature.
        // slither-disable-next-line arbitrary-send-erc20-permit
        TOKEN.safeTransferFrom(wallet, address(this), amount);
    }

    function giveNotice(address wallet, uint256 amount, uint256 expiry, Signature calldata signature) external {
        bytes32 notice = keccak256(abi.encode(NOTICE, amount, _useNonce(wallet), expiry));
        Signatures.checkWallet(_domainSeparatorV4(), notice, signature, wallet);
        require(block.timestamp <= expiry, SignatureExpired(expiry));
        Account storage account = _accounts[wallet];
        require(amount <= account.deposit, MoreThanDeposit(account.deposit));
        require(amount > 0 || account.noticed > 0, NoAmount());
        (account.noticed, account.dueAt) = (amount, block.timestamp + Schedule.NOTICE);
        emit NoticeGiven(wallet, amount, account.dueAt);
    }

    function withdraw(address wallet) external {
        Account storage account = _accounts[wallet];
        uint256 amount = Math.min(account.noticed, account.deposit);
        require(amount > 0, NothingToWithdraw());
        require(block.timestamp >= account.dueAt, NoticeNotDue(account.dueAt));
        _accounts[wallet] = Account(account.deposit - amount, 0, 0);
        emit Withdrawn(wallet, amount);
        TOKEN.safeTransfer(wallet, amount);
    }

    function claim(uint256 game, bytes calldata roster, uint256 seat, address to, Signature calldata signature)
        external
    {
        Pot storage pot = _pots[game];
        require(pot.share > 0 && keccak256(roster) == pot.roster, NothingToClaim());
        // The size matters: stray bytes after the last key would otherwise pass for one more.
        require(seat < roster.size() && (pot.claimed >> seat) & 1 == 0, NothingToClaim());
        address key = Signatures.signer(_domainSeparatorV4(), keccak256(abi.encode(CLAIM, game, to)), signature);
        require(key == roster.keyOf(seat), IErrors.BadSignature(seat));
        pot.claimed |= 1 << seat;
        pot.locked -= pot.share.toUint128();
        emit ShareClaimed(game, seat, to, pot.share);
        TOKEN.safeTransfer(to, pot.share);
    }

    function refund(uint256 game, address[] calldata players, uint256[] calldata amounts) external {
        Pot storage pot = _pots[game];
        require(pot.roster != 0 && keccak256(abi.encode(players, amounts)) == pot.charges, NothingToRefund());
        (pot.gathered, pot.charges) = (0, 0);
        for (uint256 seat; seat < players.length; ++seat) {
            _accounts[players[seat]].deposit += amounts[seat];
        }
        emit PotRefunded(game);
    }

    function faucet(address to, uint256 amount) external {
        require(HAS_FAUCET, NoFaucet());
        TOKEN.mint(to, amount);
    }

    // For the operator

    function addBond(uint256 amount) external {
        bond += amount;
        emit BondAdded(msg.sender, amount);
        TOKEN.safeTransferFrom(msg.sender, address(this), amount);
    }

    function removeBond(uint256 amount) external {
        require(msg.sender == oracle(), NotTheOracle(msg.sender));
        _drawOnBond(amount);
        emit BondRemoved(msg.sender, amount);
        TOKEN.safeTransfer(msg.sender, amount);
    }

    // For the game contract

    function admit(address opener, uint256 game, Mode mode, uint256 stake, uint256 seats) external onlyGame {
        require(opener == oracle(), NotTheOracle(opener));
        if (mode == Mode.Standard) {
            uint32 today = uint32(block.timestamp / 1 days);
            (_today, _openedToday) = (today, today > _today ? 1 : _openedToday + 1);
            require(_openedToday <= DAILY_CAP, DailyCapReached(DAILY_CAP));
        } else {
            uint256 share = Ending.potPerSeat(mode, stake);
            _drawOnBond(share * seats);
            (_pots[game].share, _pots[game].locked) = (share, (share * seats).toUint128());
        }
    }

    function gather(uint256 game, Verdict calldata verdict) external onlyGame {
        uint256[] memory amounts = new uint256[](verdict.players.length);
        uint256 total = 0;
        for (uint256 seat; seat < amounts.length; ++seat) {
            uint256 owed = verdict.stake + (verdict.returned.has(seat) ? ONE_TOKEN : 0);
            if (owed == 0) continue;
            Account storage account = _accounts[verdict.players[seat]];
            amounts[seat] = Math.min(owed, account.deposit);
            account.deposit -= amounts[seat];
            total += amounts[seat];
        }
        Pot storage pot = _pots[game];
        (pot.gathered, pot.charges) = (total.toUint128(), keccak256(abi.encode(verdict.players, amounts)));
        emit PotGathered(game, verdict.players, amounts);
    }

    function pay(uint256 game, Verdict calldata verdict, uint256 posted) external onlyGame returns (uint256 award) {
        Pot storage pot = _pots[game];
        (uint256 locked, uint256 gathered, Seats frozen) = (pot.locked, pot.gathered, pot.frozen);
        if (locked + gathered > 0 || !frozen.isEmpty()) {
            bond += locked;
            delete _pots[game];
        }
        if (verdict.winners.isEmpty()) return 0;

        uint256 seats = verdict.players.length;
        uint256 unminted = verdict.mode == Mode.Standard ? seats * ONE_TOKEN : 0;
        uint256 developersPart;
        (award, developersPart) = Ending.divide(verdict.mode, verdict.stake, seats, verdict.returned.count());
        if (verdict.mode == Mode.Tournament) award = posted;
        uint256 shortfall = award + developersPart - unminted - gathered - posted;
        if (shortfall > 0) {
            uint256 covered = Math.min(shortfall, bond);
            (bond, award) = (bond - covered, award - (shortfall - covered));
            emit ShortfallMet(game, shortfall, covered);
        }

        if (developersPart > 0) unminted = _send(DEVELOPERS.owner(), developersPart, unminted);
        uint256[] memory shares = Ending.shares(award, verdict.winners.count());
        Seats left = verdict.winners;
        for (uint256 i; i < shares.length; (++i, left = left.rest())) {
            uint256 seat = left.lowest();
            // This cannot revert: profiles are permanent.
            // slither-disable-next-line calls-loop
            address to = frozen.has(seat) ? address(COURT) : PROFILES.awardAddressOf(verdict.players[seat]);
            unminted = _send(to, shares[i], unminted);
        }
        if (!frozen.isEmpty()) COURT.hold(game, award);
    }

    function forfeit(uint256 game, bytes32 rosterHash) external onlyGame {
        _pots[game].roster = rosterHash;
    }

    // For the Court

    function freeze(uint256 game, Seats seats) external {
        require(msg.sender == address(COURT), NotTheCourt(msg.sender));
        _pots[game].frozen = _pots[game].frozen | seats;
    }

    // For anyone

    function oracle() public view returns (address) {
        return ORACLE.owner();
    }

    function accountOf(address wallet) external view returns (Account memory) {
        return _accounts[wallet];
    }

    function potOf(uint256 game) external view returns (Pot memory) {
        return _pots[game];
    }

    function _drawOnBond(uint256 amount) private {
        require(amount <= bond, BondTooSmall(bond, amount));
        bond -= amount;
    }

    /// @dev Pays out of what is still to be minted, and then out of what is held. The token has no hooks.
    // slither-disable-next-line calls-loop
    function _send(address to, uint256 amount, uint256 unminted) private returns (uint256 left) {
        uint256 fresh = Math.min(amount, unminted);
        if (fresh > 0) TOKEN.mint(to, fresh);
        if (amount > fresh) TOKEN.safeTransfer(to, amount - fresh);
        return unminted - fresh;
    }
}
