// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @notice A set of places on the jurors' roll: bit `n % 256` of word `n / 256` stands for place `n`.
/// @dev The work grows with the words, not with the jurors.
library Pool {
    function size(uint256[] memory pool) internal pure returns (uint256 total) {
        for (uint256 i; i < pool.length; ++i) {
            total += _count(pool[i]);
        }
    }

    function remove(uint256[] memory pool, uint256 place) internal pure {
        if (place / 256 < pool.length) pool[place / 256] &= ~(1 << place % 256);
    }

    /// @notice Removes the place that has `rank` others of the set before it, and returns it.
    function take(uint256[] memory pool, uint256 rank) internal pure returns (uint256 place) {
        while (rank >= _count(pool[place / 256])) {
            (rank, place) = (rank - _count(pool[place / 256]), place + 256);
        }
        uint256 word = pool[place / 256];
        for (uint256 half = 128; half > 0; half /= 2) {
            uint256 below = _count(word << (256 - half));
            if (rank >= below) (rank, word, place) = (rank - below, word >> half, place + half);
        }
        remove(pool, place);
    }

    /// @dev Adds neighbouring fields of 1, 2, 4 and 8 bits, and then all sixteen sums at once.
    function _count(uint256 word) private pure returns (uint256) {
        uint256 ones = type(uint256).max;
        unchecked {
            word = (word & ones / 3) + (word >> 1 & ones / 3);
            word = (word & ones / 5) + (word >> 2 & ones / 5);
            word = (word & ones / 17) + (word >> 4 & ones / 17);
            word = (word & ones / 257) + (word >> 8 & ones / 257);
            // The division is exact: it gives a one in each field of 16 bits.
            // slither-disable-next-line divide-before-multiply
            return word * (ones / 0xFFFF) >> 240;
        }
    }
}
