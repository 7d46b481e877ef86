//! A little number theory.

use num_bigint::BigUint;

pub(crate) fn is_prime(number: u64) -> bool {
    number >= 2 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

pub(crate) fn factorial(number: usize) -> BigUint {
    /// Halving keeps the factors of each multiplication about the same size, which is far quicker.
    fn product(low: usize, high: usize) -> BigUint {
        if high - low < 32 {
            return (low..high).product();
        }
        let middle = low.midpoint(high);
        product(low, middle) * product(middle, high)
    }
    product(1, number + 1)
}
