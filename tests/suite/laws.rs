//! The group laws, and that whatever is printed reads back as the same value.

use permlog::{Perm, Point, Session};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::answers;

fn perm() -> impl Strategy<Value = Perm> {
    let numbers = [0, 1, 2, 3, 4, 5, 12, 1_000_000_000_000].map(Point::from);
    let names = ["a", "b", "σ", "mod", "is", "A", "x y", "it's", "12", "dynamic", "+"].map(Point::named);
    let cycle = prop::sample::subsequence([&numbers[..], &names[..]].concat(), 0..7).prop_shuffle();
    let product = |cycles: Vec<Vec<Point>>| {
        cycles.iter().fold(Perm::identity(), |so_far, cycle| so_far.then(&Perm::cycle(cycle).unwrap()))
    };
    prop::collection::vec(cycle, 0..4).prop_map(product)
}

/// A term in canonical form, with no operator syntax.
fn term() -> impl Strategy<Value = String> {
    let constants = [
        "a", "'B c'", "[]", "'-'", "'\\\\+'", "mod", "'<'", "'>'", "0", "7", "-3", "2.5", "-1.0e22",
        "\"R U'\"", "'\\n'",
    ];
    let leaf = prop_oneof![3 => prop::sample::select(constants.to_vec()).prop_map(String::from), 1 => perm().prop_map(|perm| perm.to_string())];
    leaf.prop_recursive(4, 24, 3, |inner| {
        let binary = prop::sample::select(vec![
            "f", "+", "-", "*", "^", "=", ",", ";", ":-", "mod", "<", ">", ":", "is", "[|]",
        ]);
        let unary = prop::sample::select(vec!["g", "-", "+", "\\\\+", "{}", "dynamic"]);
        prop_oneof![
            (binary, inner.clone(), inner.clone()).prop_map(|(name, a, b)| format!("'{name}'({a}, {b})")),
            (unary, inner.clone()).prop_map(|(name, a)| format!("'{name}'({a})")),
            prop::collection::vec(inner, 1..3).prop_map(|items| format!("[{}]", items.join(", "))),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn permutations_form_a_group(a in perm(), b in perm(), c in perm()) {
        prop_assert_eq!(a.then(&b).then(&c), a.then(&b.then(&c)));
        prop_assert_eq!(a.then(&Perm::identity()), a.clone());
        prop_assert!(a.then(&a.inverse()).is_identity());
        for &point in a.support().iter().chain(b.support()) {
            prop_assert_eq!(a.then(&b).image(point), b.image(a.image(point)));
        }
    }

    #[test]
    fn powers_orders_and_signs_obey_their_laws(a in perm(), b in perm(), m in -30..30i32, n in -30..30i32) {
        prop_assert_eq!(a.pow(m).then(&a.pow(n)), a.pow(m + n));
        prop_assert_eq!(a.pow(1), a.clone());
        prop_assert_eq!((1u32..).find(|&n| a.pow(n).is_identity()).map(Into::into), Some(a.order()));
        prop_assert_eq!(a.then(&b).is_even(), a.is_even() == b.is_even());
        prop_assert_eq!(a.conjugate(&b).cycle_type(), a.cycle_type());
        for &point in a.support() {
            prop_assert_eq!(a.conjugate(&b).image(b.image(point)), b.image(a.image(point)));
        }
    }

    #[test]
    fn the_language_agrees_with_the_api(a in perm(), b in perm()) {
        prop_assert_eq!(a.to_string().parse::<Perm>().unwrap(), a.clone());
        let mut session = Session::new();
        prop_assert_eq!(answers(&mut session, &format!("{a}{b}")), [a.then(&b).to_string()]);
        prop_assert_eq!(answers(&mut session, &format!("{a} ∘ {b}")), [b.then(&a).to_string()]);
        prop_assert_eq!(answers(&mut session, &format!("from_cycles(transpositions({a}))")), [a.to_string()]);
        session.set_product_order(permlog::ProductOrder::RightToLeft);
        prop_assert_eq!(answers(&mut session, &format!("({a}) * ({b})")), [b.then(&a).to_string()]);
    }

    #[test]
    fn printed_terms_read_back(term in term()) {
        let mut session = Session::new();
        let printed = answers(&mut session, &format!("[X] = [{term}]")).remove(0);
        prop_assert_eq!(answers(&mut session, &format!("({}) == {term}", &printed["X = ".len()..])), ["true"], "{}", printed);
    }
}
