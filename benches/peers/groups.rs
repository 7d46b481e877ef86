//! The group engine against GAP, on one thread. Each side times itself, so start-up is left out.

use std::time::Instant;

use itertools::Itertools;
use permlog::{Control, Group, Perm, Session};

use crate::measure::{data, header, once, permlog, row, time, twsearch};

/// GAP is stopped after this long, and its time is then a lower bound.
const PATIENCE: u64 = 45;

/// GAP's names for the functions of the queries. A permutation's spaces become commas separately.
const GAP_PRELUDE: &str = "order := Size;; group := g -> Group(g, ());; center := Centre;; centralizer := Centralizer;;
    derived_subgroup := DerivedSubgroup;; intersection := Intersection;; normalizer := Normalizer;; sylow := SylowSubgroup;;
    length := Length;; classes := ConjugacyClasses;; is_conjugate := IsConjugate;; is_solvable := IsSolvableGroup;;
    subgroups := G -> Concatenation(List(ConjugacyClassesSubgroups(G), AsList));; is_primitive := G -> IsPrimitive(G, MovedPoints(G));;
    is_normal := {H, G} -> IsSubset(G, H) and IsNormal(G, H);; set_stabilizer := {G, s} -> Stabilizer(G, Set(s), OnSets);;";

fn with_commas(text: &str) -> String {
    let bytes = text.as_bytes();
    let is_between_digits = |at: usize| {
        at > 0 && bytes[at - 1].is_ascii_digit() && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    text.char_indices().map(|(at, c)| if c == ' ' && is_between_digits(at) { ',' } else { c }).collect()
}

/// GAP's seconds for `queries` after `setup`, and its answers; nothing if it is missing or out of time.
fn gap(setup: &str, queries: &[String]) -> Option<(f64, Vec<String>)> {
    let work = queries.iter().map(|query| with_commas(query)).join(",\n");
    let script = format!(
        "SetPrintFormattingStatus(\"*stdout*\", false);; {GAP_PRELUDE}\n{}\nwork := function() return [{work}]; end;;
        start := NanosecondsSinceEpoch();; answers := work();; Print(NanosecondsSinceEpoch() - start, \"\\n\");
        for answer in answers do Print(answer, \"\\n\"); od; QUIT;",
        with_commas(setup)
    );
    let output = once("timeout", &[&PATIENCE.to_string(), "gap", "-q", "-o", "8g"], &script)?.output;
    let mut lines = output.lines().map(str::to_owned);
    Some((lines.next()?.parse::<f64>().ok()? / 1e9, lines.collect()))
}

/// The median of five runs, and the last one's result.
fn timed<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let run = |_| {
        let start = Instant::now();
        let result = work();
        (start.elapsed().as_secs_f64(), result)
    };
    (0..5).map(run).sorted_by(|a, b| a.0.total_cmp(&b.0)).nth(2).unwrap()
}

fn generators(name: &str) -> Vec<Perm> {
    std::fs::read_to_string(data(&format!("groups/{name}")))
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}

/// Prints a row, and gives the ratio.
fn compare(work: &str, (ours, answers): (f64, Vec<String>), setup: &str, queries: &[String]) -> Option<f64> {
    let theirs = gap(setup, queries);
    assert!(theirs.iter().all(|theirs| theirs.1 == answers), "GAP disagrees on {work}");
    let (cell, ratio) = match theirs {
        Some((theirs, _)) => (time(theirs), Some(theirs / ours)),
        None if gap("", &[]).is_some() => (format!("over {PATIENCE} s"), Some(PATIENCE as f64 / ours)),
        None => ("is missing".to_owned(), None),
    };
    println!(
        "| {work} | {} | GAP {cell} | {} |",
        time(ours),
        ratio.map_or(String::new(), |ratio| format!("{ratio:.1}"))
    );
    ratio
}

fn in_a_session(setup: &str, queries: &[String]) -> (f64, Vec<String>) {
    let mut session = Session::new();
    session.query(setup).unwrap().count();
    let mut answer = |query: &String| {
        session.query(query).unwrap().next().map_or("false".to_owned(), |answer| answer.unwrap().to_string())
    };
    timed(|| queries.iter().map(&mut answer).collect())
}

pub fn run() {
    header();
    let (control, mut ratios) = (Control::new(), Vec::new());
    for name in std::fs::read_to_string(data("groups/orders.tsv"))
        .unwrap()
        .lines()
        .filter_map(|line| line.split('\t').next())
    {
        let perms = generators(name);
        let ours = timed(|| vec![Group::new(&perms, &control).unwrap().order(&control).unwrap().to_string()]);
        let setup = format!("G := group([{}]);;", perms.iter().join(", "));
        ratios.extend(compare(
            &format!("order of {}", name.trim_end_matches(".txt")),
            ours,
            &setup,
            &["order(G)".to_owned()],
        ));
    }
    println!(
        "| the orders, in geometric mean | | | {:.1} |",
        (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
    );
    let ours = permlog(&["eval", &format!("order(read_group(\"{}\"))", data("groups/cube7.txt"))]);
    row(
        "order of cube7, whole process",
        &ours,
        "twsearch",
        twsearch(&["-t", "1", "--schreiersims"], "7x7x7.tws", "").as_ref(),
    );

    let table = std::fs::read_to_string(data("group-answers.tsv")).unwrap();
    let queries = table
        .lines()
        .filter(|line| !line.starts_with("count"))
        .filter_map(|line| line.split('\t').next())
        .map(str::to_owned)
        .collect_vec();
    compare(&format!("{} mixed queries", queries.len()), in_a_session("true", &queries), "", &queries);

    for name in ["cube3", "co3", "m24"] {
        let perms = generators(&format!("{name}.txt"));
        let points = perms.iter().flat_map(Perm::support).unique().sorted().collect_vec();
        let words = (1..=20usize).map(|seed| {
            (0..30).fold(Perm::identity(), |word, step| {
                word.then(&perms[(seed * step * step / 3 + step / seed) % perms.len()])
            })
        });
        let centralizers = words
            .zip((1..5).cycle())
            .map(|(word, power)| format!("order(centralizer(G, {}))", word.pow(power)));
        let set = |seed: usize| {
            points
                .iter()
                .enumerate()
                .filter(|(at, _)| (at * at * seed + 7 * at + seed) % 23 < 2 + seed % 9)
                .map(|(_, point)| point)
                .join(", ")
        };
        let stabilizers = (1..=20).map(|seed| format!("order(set_stabilizer(G, [{}]))", set(seed)));
        let setup = format!("G := group([{}]);\norder(G);", perms.iter().join(", "));
        for (kind, queries) in
            [("centralizers", centralizers.collect_vec()), ("set stabilizers", stabilizers.collect_vec())]
        {
            compare(
                &format!("20 {kind} in {name}"),
                in_a_session(&setup, &queries),
                &setup.replace(';', ";;"),
                &queries,
            );
        }
    }
}

/// Against trying every element, which is how GAP is asked when no function of its own fits.
pub fn run_unknowns() {
    header();
    let rows = [
        (
            "list the square roots of (1 2 3)(4 5 6) in S10",
            "X^2 = (1 2 3)(4 5 6)",
            "x^2 = (1 2 3)(4 5 6)",
            true,
        ),
        (
            "list the conjugators of two elements of type 4, 3, 2",
            "((1 2 3 4)(5 6 7)(8 9))^X = (10 3 5 1)(2 9 4)(6 7)",
            "((1 2 3 4)(5 6 7)(8 9))^x = (10 3 5 1)(2 9 4)(6 7)",
            true,
        ),
        ("count the elements of order 12", "order(X) = 12", "Order(x) = 12", false),
    ];
    for (work, ours, theirs, is_listed) in rows {
        let query = if is_listed {
            format!("length(findall(X, (X in S10, {ours})))")
        } else {
            format!("count((X in S10, {ours}))")
        };
        let filtered = format!("Length(Filtered(SymmetricGroup(10), x -> {theirs}))");
        compare(work, in_a_session("true", &[query]), "", &[filtered]);
    }
}
