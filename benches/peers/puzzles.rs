//! Solving and tabulating, against twsearch in its best configuration, and against GAP's words.

use itertools::Itertools;

use crate::measure::{Job, data, definition, header, permlog, race, row, time, twsearch};

fn on_threads(threads: &str, args: &[&str]) -> Job {
    permlog(&[args, &["--no-cache", "--threads", threads]].concat())
}

fn or_built_in(file: &str, built_in: &str) -> String {
    definition(file).unwrap_or_else(|| built_in.to_owned())
}

pub fn run() {
    header();
    let scrambles = std::fs::read_to_string(data("cube2-scrambles.txt")).unwrap();
    let ours = on_threads("1", &["solve", "cube2", "--optimal", "--batch", "-"]).reading(&scrambles);
    let theirs = twsearch(&["-t", "1", "-s"], "2x2x2-reduced.tws", &scrambles);
    row("1,000 optimal 2x2x2 solves", &ours, "twsearch", theirs.as_ref());
    let table = |name: &str, ours: &[&str], flags: &[&str], file: &str| {
        let theirs = twsearch(&[&["-t", "1", "-g"], flags].concat(), file, "");
        row(&format!("{name} distance table"), &on_threads("1", ours), "twsearch", theirs.as_ref());
    };
    table("2x2x2", &["distances", "cube2"], &[], "2x2x2-reduced.tws");
    let skewb = ["--moves", "DFR,UBR,UFL,DBL"];
    match definition("skewb.tws") {
        Some(path) => table("skewb", &["distances", &path, skewb[0], skewb[1]], &skewb, "skewb.tws"),
        None => table(
            "skewb",
            &["distances", concat!(env!("CARGO_MANIFEST_DIR"), "/examples/skewb.plg")],
            &[],
            "skewb.tws",
        ),
    }
    let two_faces = ["distances", "cube3", "--moves", "R,U"];
    table("3x3x3 R,U", &two_faces, &[], "3x3x3-RU-reduced.tws");
    row(
        "the same on two threads",
        &on_threads("2", &two_faces),
        "one thread",
        Some(&on_threads("1", &two_faces)),
    );
}

/// Minutes of work, so it is a section of its own.
pub fn run_deep() {
    header();
    let table = std::fs::read_to_string(data("cube3-depth14.tsv")).unwrap();
    let scrambles: String =
        table.lines().filter_map(|line| Some(format!("{}\n", line.split('\t').next()?))).collect();
    let puzzle = or_built_in("3x3x3.tws", "cube3");
    let ours = |threads| {
        on_threads(threads, &["solve", &puzzle, "--optimal", "--memory", "1024", "--batch", "-"])
            .reading(&scrambles)
    };
    let theirs = twsearch(&["-t", "1", "-M", "1024", "-s"], "3x3x3-rotations.tws", &scrambles);
    row("ten optimal 3x3x3 solves of 14 moves", &ours("1"), "twsearch", theirs.as_ref());
    row("the same on two threads", &ours("2"), "one thread", Some(&ours("1")));
}

/// A script that prints the length of GAP's word for each of the scrambles.
fn gap_words(scrambles: &str) -> Job {
    let perms = |words: &mut dyn Iterator<Item = &str>| {
        let queries: String = words.map(|word| format!("moves(cube3, \"{word}\")\n")).collect();
        let printed = permlog(&[]).reading(&queries).run().unwrap().output;
        // GAP has no point 0.
        printed.lines().map(|perm| perm.replace("(0 ", "(54 ").replace(' ', ",")).join(",\n")
    };
    let (faces, states) = (perms(&mut "U R F D L B".split(' ')), perms(&mut scrambles.lines()));
    Job::new("gap", &["-q"]).reading(&format!(
        "h := EpimorphismFromFreeGroup(Group([{faces}]));;
        for state in [{states}] do Print(Length(PreImagesRepresentative(h, state)), \"\\n\"); od; QUIT;"
    ))
}

pub fn run_short() {
    let mean = |lengths: Vec<usize>| lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
    let scrambles =
        |args: &[&str]| permlog(&[&["scramble", "--seed", "1"], args].concat()).run().unwrap().output;
    let solve = |work: &str, args: &[&str], scrambles: &str, peer: Option<&Job>| {
        let job = on_threads("1", &[&["solve", "--batch", "-"], args].concat()).reading(scrambles);
        let (ours, theirs) = race(&job, peer);
        let length = mean(ours.output.lines().map(|line| line.split(' ').count()).collect());
        let theirs =
            theirs.map_or(if peer.is_some() { "is missing".to_owned() } else { String::new() }, |gap| {
                let length = mean(gap.output.lines().map(|line| line.parse().unwrap()).collect());
                format!("{length:.1} quarter turns, {}", time(gap.seconds))
            });
        println!("| {work} | {length:.1} | {} | {theirs} |", time(ours.seconds));
    };
    println!("| work | mean moves | time in all | GAP |\n|---|---|---|---|");
    let cubes = scrambles(&["cube3", "--count", "100"]);
    let gap = gap_words(&cubes);
    solve("100 random `cube3` states", &["cube3"], &cubes, Some(&gap));
    let bare = or_built_in("3x3x3.tws", "cube3");
    solve("the same from `3x3x3.tws`, in `qtm`", &[&bare, "--metric", "qtm"], &cubes, Some(&gap));
    for (name, path) in
        ["megaminx", "4x4x4"].iter().filter_map(|name| Some((name, definition(&format!("{name}.tws"))?)))
    {
        solve(
            &format!("ten {name} states"),
            &[&path],
            &scrambles(&[&path, "--length", "1000", "--count", "10"]),
            None,
        );
    }
}
