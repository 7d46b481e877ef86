//! Puzzles whose moves commute, whatever their orders: a solution is how often to make each move.

use std::ops::ControlFlow;

use itertools::Itertools;

use crate::control::Control;
use crate::error::Result;
use crate::group::cached;
use crate::puzzle::solve::diagnosis;
use crate::puzzle::{Obstacle, Puzzle, State};
use crate::search::linear::{Abelian, Cost, Demands, Echelon, Equation, Solutions};
use crate::search::{Flow, Metric, Turn};

/// The solutions of a state, for each start and goal that its free moves and rotations give it.
pub(in crate::puzzle) struct Powers(pub Vec<Solutions>);

fn cost_in(metric: Metric) -> Cost {
    match metric {
        Metric::Forward => |power, _| power as usize,
        Metric::QuarterTurn => |power, period| power.min(period - power) as usize,
        _ => |power, _| usize::from(power != 0),
    }
}

impl Puzzle {
    /// Nothing unless the solving moves commute.
    pub(in crate::puzzle) fn abelian(&self, control: &Control) -> Result<Option<&Abelian>> {
        let moves =
            self.rules().solving.iter().map(|&turn| (self.named_moves().perm(turn), turn.power.into()));
        cached(&self.solver(control)?.abelian, || Abelian::new(moves, self.body().degree, control))
            .map(Option::as_ref)
    }

    /// Each solving move to its power, written as moves of the metric.
    pub(in crate::puzzle) fn word_of_powers(
        &self,
        powers: &[u32],
        periods: &[u32],
        metric: Metric,
    ) -> Vec<Turn> {
        let moves = |(index, (&power, &period)): (usize, (&u32, &u32))| {
            let count = cost_in(metric)(power, period);
            let each = match metric {
                Metric::HalfTurn => power as i32,
                _ if count == power as usize => 1,
                _ => -1,
            };
            std::iter::repeat_n(self.named(Turn::new(index, each), metric), count)
        };
        powers.iter().zip(periods).enumerate().flat_map(moves).collect()
    }
}

impl State {
    fn demands(&self, goal: &[u32], abelian: &Abelian) -> Demands {
        abelian.demands(|from, to| self.puzzle.rules().wildcards.accepts(goal[to], self.colours[from]))
    }

    /// Nothing if linear equations do not describe its goal.
    pub(in crate::puzzle) fn powers(&self, abelian: &Abelian, control: &Control) -> Result<Option<Powers>> {
        let (mut all, finishes) = (Vec::new(), self.puzzle.finishes());
        for ((_, start), goal) in self.after_free_moves().cartesian_product(&finishes) {
            let (equations, first_move) = match start.demands(goal, abelian) {
                Demands::Equations { equations, first_move } => (equations, first_move),
                Demands::Impossible => continue,
                Demands::NotLinear => return Ok(None),
            };
            let (equations, unknowns) =
                (equations.into_iter().map(|(equation, _)| equation), first_move + abelian.periods.len());
            if let Some(echelon) = Echelon::new(equations, unknowns, abelian.modulus, control)? {
                all.push(echelon.solutions(first_move, &abelian.periods, control)?);
            }
        }
        Ok(Some(Powers(all)))
    }

    /// Why its equations have no solution. On a board, that is a weighted sum of the cells which no press changes.
    pub(in crate::puzzle) fn modular_obstacle(
        &self,
        abelian: &Abelian,
        control: &Control,
    ) -> Result<Obstacle> {
        let (puzzle, modulus) = (&self.puzzle, abelian.modulus);
        let (Some(board), Demands::Equations { equations, first_move }) =
            (puzzle.board(), self.demands(&puzzle.rules().goal, abelian))
        else {
            return diagnosis::explain(self, control);
        };
        let mut columns = vec![Equation::default(); first_move + abelian.periods.len()];
        for ((equation, _), row) in equations.iter().zip(0..) {
            equation
                .terms
                .iter()
                .for_each(|&(unknown, times)| columns[unknown as usize].terms.push((row, times)));
        }
        let total = |weights: &[u32]| {
            weights
                .iter()
                .zip(&equations)
                .fold(0, |sum, (weight, (row, _))| (sum + weight * row.value) % modulus)
        };
        let echelon = Echelon::new(columns, equations.len(), modulus, control)?;
        let invariants = echelon
            .map(|echelon| echelon.solutions(0, &vec![modulus; equations.len()], control))
            .transpose()?;
        let Some(broken) =
            invariants.iter().flat_map(|all| &all.directions).find(|weights| total(&weights.values) != 0)
        else {
            return diagnosis::explain(self, control);
        };
        let mut weights = vec![0; board.rows * board.columns];
        broken
            .values
            .iter()
            .zip(&equations)
            .for_each(|(&weight, (_, point))| weights[point / board.colours] = weight);
        let (pattern, change) = (board.write("/", |cell| weights[cell]), total(&broken.values));
        let detail = format!(
            "modulo {modulus}, no press changes the sum of the cells with the weights {pattern}, but it must change by {change}"
        );
        Ok(Obstacle::new("quiet", detail))
    }
}

impl Powers {
    /// The cheapest word found within `most_work`, and whether it is proved shortest. There must be a solution.
    pub fn cheapest(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        most_work: usize,
        control: &Control,
    ) -> Result<(Vec<Turn>, bool)> {
        let each =
            |solutions: &Solutions| solutions.cheapest(cost_in(metric), most_work / self.0.len(), control);
        let found = self.0.iter().map(each).collect::<Result<Vec<_>>>()?;
        let (powers, ..) = found.iter().min_by_key(|(_, cost, _)| cost).expect("there is a solution");
        Ok((
            puzzle.word_of_powers(powers, &self.0[0].periods, metric),
            found.iter().all(|&(.., is_proved)| is_proved),
        ))
    }

    /// The most moves that a solution can have, if it makes no move as often as would undo it.
    pub fn longest(&self, metric: Metric) -> usize {
        let dearest = |&period: &u32| {
            [period / 2, period - 1].map(|power| cost_in(metric)(power, period)).into_iter().max()
        };
        self.0[0].periods.iter().filter_map(dearest).sum()
    }

    pub fn each_word(
        &self,
        (puzzle, metric): (&Puzzle, Metric),
        length: usize,
        control: &Control,
        visit: &mut dyn FnMut(Vec<Turn>) -> Flow,
    ) -> Flow {
        let mut flow = ControlFlow::Continue(());
        for solutions in &self.0 {
            solutions.each_within((cost_in(metric), length), usize::MAX, control, &mut |powers, cost| {
                if cost == length {
                    flow = visit(puzzle.word_of_powers(powers, &solutions.periods, metric))?;
                }
                Ok(flow.map_continue(|()| length))
            })?;
            if flow.is_break() {
                break;
            }
        }
        Ok(flow)
    }
}
