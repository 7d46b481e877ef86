//! The commands and flags. The doc comments here are the text of `--help`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use permlog::{Control, Format, ListReading, Metric, ProductOrder, ReadAs};

use crate::cache::Cache;
use crate::control::BASE_CONTROL;

/// Permutation algebra in the style of logic programming.
///
/// With no command it opens the prompt, or answers piped input one statement a line.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 answered, 1 the answer is no, 2 bad input, 3 stopped at a limit, 130 interrupted."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer one query, or evaluate one expression
    Eval {
        #[arg(value_name = "QUERY", required = true, allow_hyphen_values = true, num_args = 1, action = clap::ArgAction::Set)]
        query: Vec<String>,
        /// Say whether this is the answer, and if not, name the likely slip
        #[arg(long, value_name = "ANSWER", allow_hyphen_values = true)]
        expect: Option<String>,
    },
    /// Run scripts
    Run {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    #[command(flatten)]
    Puzzle(PuzzleCommand),
    /// The course's commands for the 2x2x2 as 24 stickers
    #[command(subcommand)]
    Cube(CubeCommand),
    /// Draw a permutation, a state, a solution or a small group, as SVG
    Draw(Draw),
    /// List or clear the search tables that are kept between runs
    #[command(subcommand)]
    Cache(CacheCommand),
    /// Describe a built-in, search for one by a word, or describe them all
    Reference { name: Option<String> },
    /// Print the script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct Draw {
    #[command(subcommand)]
    pub subject: Subject,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE", global = true)]
    pub output: Option<PathBuf>,
    /// Write a graph in Graphviz's language, as a file name that ends in .dot also does
    #[arg(long, global = true)]
    pub dot: bool,
}

#[derive(Subcommand)]
pub enum Subject {
    /// A permutation's cycles, as rings of arrows
    Perm { expression: String },
    /// A product, as a strand for each point through each factor
    Product { expression: String },
    /// A puzzle's state
    State {
        #[command(flatten)]
        puzzle: PuzzleChoice,
        #[command(flatten)]
        state: StateChoice,
    },
    /// The states along a solution
    Solution {
        #[command(flatten)]
        puzzle: PuzzleChoice,
        #[command(flatten)]
        state: StateChoice,
    },
    /// A small group's Cayley graph, for its generators
    Cayley { group: String },
    /// A small group's lattice of subgroups
    Lattice { group: String },
    /// A small group's Cayley table
    Table {
        group: String,
        /// Colour it by the left cosets of this subgroup
        #[arg(long, value_name = "SUBGROUP")]
        cosets: Option<String>,
    },
    /// A group's conjugacy classes
    Classes { group: String },
}

#[derive(Subcommand)]
pub enum CacheCommand {
    /// Print each table's file, size and contents
    List,
    /// Remove every table
    Clear,
    /// Print the folder that holds them
    Path,
}

#[derive(Subcommand)]
pub enum PuzzleCommand {
    /// Print moves that solve a state
    Solve(Solve),
    /// Say whether a state can be solved, and if not, why
    Check {
        #[command(flatten)]
        puzzle: PuzzleChoice,
        #[command(flatten)]
        state: StateChoice,
    },
    /// Print the state after some moves
    Apply {
        #[command(flatten)]
        puzzle: PuzzleChoice,
        #[arg(value_name = "MOVES")]
        sequence: String,
        #[command(flatten)]
        state: StateChoice,
    },
    /// Print moves that reach a uniformly random state
    Scramble {
        #[command(flatten)]
        puzzle: PuzzleChoice,
        /// Print this many random moves instead
        #[arg(long, value_name = "N")]
        length: Option<usize>,
        /// How many scrambles to print
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: usize,
    },
    /// Print how many states lie at each distance from solved
    Distances {
        #[command(flatten)]
        puzzle: PuzzleChoice,
        /// Stop after this distance
        #[arg(long, value_name = "N", conflicts_with = "deepest")]
        max_depth: Option<usize>,
        /// Print the states at the greatest distance instead
        #[arg(long)]
        deepest: bool,
    },
    /// Print short sequences that disturb few pieces, with their effects
    Algorithms {
        #[command(flatten)]
        puzzle: PuzzleChoice,
        /// The most pieces that one may move or twist
        #[arg(long, value_name = "N", default_value_t = 3)]
        pieces: usize,
        /// The most moves that one may have
        #[arg(long, value_name = "N")]
        max_depth: Option<usize>,
    },
    /// Print a state for each case that is left after a step
    Cases {
        #[command(flatten)]
        puzzle: PuzzleChoice,
        /// The goal that is reached already, like oll
        #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
        after: String,
    },
}

#[derive(Subcommand)]
pub enum CubeCommand {
    /// Draw a state as a net [default: solved]
    Print { state: Vec<String> },
    /// Print True if every face has one colour, and else False
    Goal { state: Vec<String> },
    /// Draw a state after some moves [default: from solved]
    #[command(name = "applyMovesStr")]
    ApplyMovesStr {
        #[arg(value_name = "MOVES")]
        sequence: String,
        state: Vec<String>,
    },
    /// Print N random quarter turns, and the state that they make
    Shuffle {
        #[arg(value_name = "N")]
        turns: usize,
    },
    /// Scramble, then try random walks of up to N quarter turns; N may also come first
    Random {
        #[arg(value_name = "MOVES")]
        first: String,
        #[arg(value_name = "N")]
        second: String,
        seconds: String,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Method {
    /// Fix the twists and then the places, with conjugates of two algorithms
    Conjugates,
    /// Exactly 11 turns
    MeetInTheMiddle,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub puzzle: PuzzleChoice,
    #[command(flatten)]
    pub state: StateChoice,
    /// Solve each scramble or state in a file, one a line; `-` is standard input
    #[arg(long, value_name = "FILE", group = "start")]
    pub batch: Option<PathBuf>,
    /// Accept only a solution that is proved shortest
    #[arg(long)]
    pub optimal: bool,
    /// Accept only a solution of at most this many moves
    #[arg(long, value_name = "N")]
    pub max_depth: Option<usize>,
    /// Print every shortest solution; for a board, every set of presses unless --optimal is given
    #[arg(long)]
    pub all: bool,
    /// Print every solution of up to this many moves more than the shortest, the shortest first
    #[arg(long, value_name = "N")]
    pub slack: Option<usize>,
    /// Leave out solutions of fewer moves
    #[arg(long, value_name = "N")]
    pub min_depth: Option<usize>,
    /// Draw the state after each move, before the solution
    #[arg(long, conflicts_with_all = ["batch", "all", "slack", "method"])]
    pub steps: bool,
    /// Solve the 2x2x2 by one of the course's methods
    #[arg(long, conflicts_with_all = ["all", "optimal", "moves", "goal", "goal_file", "max_depth", "slack", "min_depth", "free"])]
    pub method: Option<Method>,
}

#[derive(Args)]
pub struct PuzzleChoice {
    /// cube2, cube3, cube4 and up, pyraminx, skewb, megaminx, corner-twisty, lights5x5, sliding4x4, or a puzzle file
    #[arg(value_name = "PUZZLE")]
    pub name: String,
    /// Use only these moves, like R,U; a sequence in brackets is one
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
    /// Aim at this state, with ? for anything, or at a named goal, like cross; for a board, also `on` or `off`
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    pub goal: Option<String>,
    /// Aim at the state in this file, such as a KPattern
    #[arg(long, value_name = "FILE", conflicts_with = "goal")]
    pub goal_file: Option<PathBuf>,
    /// Let these moves come first and last at no cost, like U
    #[arg(long, value_name = "MOVES")]
    pub free: Option<String>,
    /// Count an imported puzzle as solved however it is held
    #[arg(long)]
    pub any_orientation: bool,
    /// Join the opposite edges of a board
    #[arg(long)]
    pub torus: bool,
    /// Give a board this many colours; a press adds 1 [default: 2]
    #[arg(long, value_name = "N", alias = "colors")]
    pub colours: Option<usize>,
}

#[derive(Args)]
pub struct StateChoice {
    /// Start from the solved puzzle after these moves
    #[arg(long, value_name = "MOVES", group = "start")]
    pub scramble: Option<String>,
    /// Start from this state
    #[arg(long, value_name = "TEXT", group = "start", allow_hyphen_values = true)]
    pub state: Option<String>,
    /// Start from the state in this file; `-` is standard input
    #[arg(long, value_name = "FILE", group = "start")]
    pub state_file: Option<PathBuf>,
    /// Say how to read text that could be a state or a scramble
    #[arg(long, value_name = "KIND")]
    pub read_as: Option<Reading>,
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Load a file first, without running its `?-` queries
    #[arg(short, long, value_name = "FILE", global = true)]
    pub load: Vec<PathBuf>,
    /// Which factor of a product acts first [default: left-to-right]
    #[arg(long, global = true)]
    pub order: Option<Order>,
    /// What counts as one move: htm, qtm, stm or forward [default: the puzzle's own]
    #[arg(long, global = true)]
    pub metric: Option<Metric>,
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Print at most this many answers of each query, or solutions of each state
    #[arg(long, value_name = "N", global = true, value_parser = clap::value_parser!(u64).range(1..))]
    pub limit: Option<u64>,
    /// Make random answers repeatable
    #[arg(long, value_name = "N", global = true)]
    pub seed: Option<u64>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", global = true, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The memory limit
    #[arg(long, value_name = "MiB", global = true, default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    pub memory: u32,
    /// The time limit for each statement or state
    #[arg(long, value_name = "SECONDS", global = true, value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// How to write permutations: cycles, gap, latex, one-line or two-line
    #[arg(long, global = true, default_value = "cycles")]
    pub format: Format,
    /// How to read a flat list like [2, 1, 4, 3] as a permutation: cycle or one-line
    #[arg(long, global = true, value_name = "READING")]
    pub lists: Option<ListReading>,
    /// Show the worked steps of each answer, and the reason for a no
    #[arg(long, global = true)]
    pub explain: bool,
    /// Show each call, exit, redo and failure of your own predicates
    #[arg(long, global = true)]
    pub trace: bool,
    /// Neither read nor write cached tables
    #[arg(long, global = true)]
    pub no_cache: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Order {
    #[value(alias = "left_to_right")]
    LeftToRight,
    #[value(alias = "right_to_left")]
    RightToLeft,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Reading {
    State,
    #[value(alias = "moves")]
    Scramble,
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or_else(|| "expected a number of seconds, like 10 or 0.5".to_owned())
}

impl From<Order> for ProductOrder {
    fn from(order: Order) -> ProductOrder {
        match order {
            Order::LeftToRight => ProductOrder::LeftToRight,
            Order::RightToLeft => ProductOrder::RightToLeft,
        }
    }
}

impl StateChoice {
    pub fn read_as(&self, default: ReadAs) -> ReadAs {
        self.read_as.map_or(default, |reading| match reading {
            Reading::State => ReadAs::State,
            Reading::Scramble => ReadAs::Scramble,
        })
    }
}

impl Options {
    /// The limits for one statement or state, with the clock starting now.
    pub fn control(&self) -> Control {
        let control = self.seed.into_iter().fold(BASE_CONTROL.clone(), Control::with_seed);
        let control = if self.no_cache { control } else { control.with_store(Arc::new(Cache)) };
        self.timeout.into_iter().fold(control, Control::with_timeout).with_memory(self.memory as usize)
    }

    pub fn most_answers(&self) -> usize {
        self.limit.map_or(usize::MAX, |limit| limit as usize)
    }
}
