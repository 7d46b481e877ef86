//! Pictures of permutations, puzzle states and small groups.

mod canvas;
mod graphs;
mod layout;
mod perms;
mod states;
mod tables;

use graphs::Graph;

use crate::control::Control;
use crate::error::{Error, Result};
use crate::group::Group;
use crate::perm::{Perm, ProductOrder};
use crate::puzzle::{Solution, State};

/// A picture, to be written as SVG or, if it is a graph, as DOT. Its looks may change between versions.
///
/// ```
/// let picture = permlog::Picture::of_cycles(&"(1 2 3)(4 5)".parse()?)?;
/// assert!(picture.to_svg()?.starts_with("<svg"));
/// # Ok::<(), permlog::Error>(())
/// ```
pub struct Picture(Drawn);

enum Drawn {
    Svg(String),
    Graph(Graph),
}

fn at_most(most: usize, count: usize, what: &str) -> Result<()> {
    match count > most {
        true => Err(Error::limit(format!("a picture can show {most} {what}, and this has {count}"))),
        false => Ok(()),
    }
}

impl Picture {
    /// Each cycle as a ring of arrows.
    ///
    /// # Errors
    /// When it moves more than 500 points.
    pub fn of_cycles(perm: &Perm) -> Result<Picture> {
        perms::cycles(perm).map(|svg| Picture(Drawn::Svg(svg)))
    }

    /// A strand for each point, down through the factors in the order in which they act.
    ///
    /// # Errors
    /// When there are more than 100 points or 100 factors.
    pub fn of_product(factors: &[Perm], order: ProductOrder) -> Result<Picture> {
        perms::strands(factors, order).map(|svg| Picture(Drawn::Svg(svg)))
    }

    /// A state as its net, its board or a row of its points; with a solution, a strip of the states along it.
    ///
    /// # Errors
    /// When that is more than 250,000 stickers or cells in all.
    pub fn of_state(state: &State, solution: Option<&Solution>) -> Result<Picture> {
        states::strip(state, solution).map(|svg| Picture(Drawn::Svg(svg)))
    }

    /// An arrow from each element `x` to `x*g`, for each generator `g`.
    ///
    /// # Errors
    /// When the group has more than 5,040 elements, or `control` stops the work.
    pub fn of_cayley_graph(group: &Group, order: ProductOrder, control: &Control) -> Result<Picture> {
        Graph::cayley(group, order, control).map(|graph| Picture(Drawn::Graph(graph)))
    }

    /// The subgroups, each joined to the smallest that hold it, with the normal ones shaded.
    ///
    /// # Errors
    /// When there are more than 2,000 subgroups, or `control` stops the work.
    pub fn of_subgroup_lattice(group: &Group, control: &Control) -> Result<Picture> {
        Graph::lattice(group, control).map(|graph| Picture(Drawn::Graph(graph)))
    }

    /// The multiplication table. With a subgroup H, the elements are grouped and coloured by the cosets `g*H`.
    ///
    /// # Errors
    /// When the group has more than 120 elements, `subgroup` is none of it, or `control` stops the work.
    pub fn of_cayley_table(
        group: &Group,
        subgroup: Option<&Group>,
        order: ProductOrder,
        control: &Control,
    ) -> Result<Picture> {
        tables::cayley(group, subgroup, order, control).map(|svg| Picture(Drawn::Svg(svg)))
    }

    /// A row for each conjugacy class, with its size and its members, or one member in a large group.
    ///
    /// # Errors
    /// When there are more than 300 classes, or `control` stops the work.
    pub fn of_classes(group: &Group, control: &Control) -> Result<Picture> {
        tables::classes(group, control).map(|svg| Picture(Drawn::Svg(svg)))
    }

    /// A whole SVG document.
    ///
    /// # Errors
    /// For a graph of more than 160 nodes, which is better left to Graphviz.
    pub fn to_svg(&self) -> Result<String> {
        match &self.0 {
            Drawn::Svg(svg) => Ok(svg.clone()),
            Drawn::Graph(graph) => graph.svg(),
        }
    }

    /// The graph in Graphviz's language.
    ///
    /// # Errors
    /// When the picture is no graph.
    pub fn to_dot(&self) -> Result<String> {
        match &self.0 {
            Drawn::Svg(_) => {
                Err(Error::input("only a Cayley graph or a subgroup lattice can be written as DOT"))
            }
            Drawn::Graph(graph) => Ok(graph.dot()),
        }
    }
}
