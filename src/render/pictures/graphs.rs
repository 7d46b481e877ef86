//! Cayley graphs and subgroup lattices.

use std::fmt::Write;

use itertools::Itertools;

use super::canvas::{Canvas, FAINT, INK, PAPER, Spot, Stroke, between, hue, on_ring, rim, text_width};
use super::{at_most, layout};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::group::Group;
use crate::number::factors;
use crate::perm::ProductOrder;
use crate::text::excerpt;

const SHADE: &str = "#dbeaf5";

pub(super) struct Graph {
    title: String,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// For a Cayley graph, the generators. Otherwise each node has a level.
    legend: Option<Vec<String>>,
}

struct Node {
    lines: Vec<String>,
    is_shaded: bool,
    level: usize,
}

struct Edge {
    ends: [usize; 2],
    /// In a Cayley graph, its place in the legend.
    generator: usize,
    is_arrow: bool,
}

impl Graph {
    pub fn cayley(group: &Group, order: ProductOrder, control: &Control) -> Result<Graph> {
        const MOST_ELEMENTS: u16 = 5040;
        if group.order(control)? > MOST_ELEMENTS.into() {
            return Err(Error::limit(format!(
                "a Cayley graph can show {MOST_ELEMENTS} elements, and this group has {}",
                group.order(control)?
            )));
        }
        let elements = group.elements(control)?;
        let (generators, mut edges) = (group.generators().into_iter().unique().collect_vec(), Vec::new());
        for ((number, generator), (from, element)) in
            generators.iter().enumerate().cartesian_product(elements.iter().enumerate())
        {
            control.check_at(from)?;
            let to =
                elements.binary_search(&order.product(&[element, generator])).expect("a group is closed");
            // A generator of order 2 leads both ways, and gets one plain line.
            let is_arrow = generator.order() > 2u8.into();
            edges.extend((is_arrow || from < to).then_some(Edge {
                ends: [from, to],
                generator: number,
                is_arrow,
            }));
        }
        let node = |element: &crate::perm::Perm| Node {
            lines: vec![excerpt(&element.to_string())],
            is_shaded: element.is_identity(),
            level: 0,
        };
        let legend = Some(generators.iter().map(|generator| excerpt(&generator.to_string())).collect());
        Ok(Graph {
            title: format!("The Cayley graph of {}", excerpt(&group.to_string())),
            nodes: elements.iter().map(node).collect(),
            edges,
            legend,
        })
    }

    pub fn lattice(group: &Group, control: &Control) -> Result<Graph> {
        let all = group.dense().subgroups(control)?;
        at_most(2000, all.len(), "subgroups")?;
        let (mut nodes, mut edges, mut below) = (Vec::new(), Vec::new(), Vec::<Vec<bool>>::new());
        for (number, subgroup) in all.iter().enumerate() {
            control.check()?;
            // They come smallest first, so whatever lies between two is met before the lower.
            let mut holds = vec![false; number];
            for smaller in (0..number).rev() {
                if !holds[smaller] && subgroup.contains_all(all[smaller].generators(), control)? {
                    edges.push(Edge { ends: [smaller, number], generator: 0, is_arrow: false });
                    holds[smaller] = true;
                    holds.iter_mut().zip(&below[smaller]).for_each(|(holds, also)| *holds |= also);
                }
            }
            below.push(holds);
            let order = subgroup.order(control)?;
            let mut lines = group
                .with(subgroup.clone())
                .shown_generators(control)?
                .iter()
                .map(|generator| excerpt(&generator.to_string()))
                .collect_vec();
            lines.resize(lines.len().max(1), crate::perm::Perm::identity().named(group.naming()).to_string());
            lines.push(match subgroup.short_name(control)? {
                Some(name) => format!("{name}, order {order}"),
                None => format!("order {order}"),
            });
            let level = factors(&order, control)?.iter().map(|&(_, exponent)| exponent).sum();
            nodes.push(Node { lines, is_shaded: group.dense().normalises(subgroup, control)?, level });
        }
        Ok(Graph {
            title: format!("The subgroups of {}", excerpt(&group.to_string())),
            nodes,
            edges,
            legend: None,
        })
    }

    pub fn dot(&self) -> String {
        let quoted = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let arrangement = if self.legend.is_some() { "layout=neato; overlap=scale" } else { "rankdir=BT" };
        let mut out = format!(
            "digraph {{\n  label=\"{}\"; {arrangement};\n  node [shape=box, style=\"rounded,filled\"];\n",
            quoted(&self.title)
        );
        for (number, Node { lines, is_shaded, .. }) in self.nodes.iter().enumerate() {
            let (label, fill) =
                (lines.iter().map(|line| quoted(line)).join("\\n"), if *is_shaded { SHADE } else { PAPER });
            let _ = writeln!(out, "  n{number} [label=\"{label}\", fillcolor=\"{fill}\"];");
        }
        for Edge { ends: [from, to], generator, is_arrow } in &self.edges {
            let _ = writeln!(
                out,
                "  n{from} -> n{to} [color=\"{}\"{}];",
                if self.legend.is_some() { hue(*generator) } else { FAINT },
                if *is_arrow { "" } else { ", dir=none" }
            );
        }
        out + "}"
    }

    /// The layout of a textbook, where the first generator makes one or two rings, and the second joins them.
    fn rings(&self) -> Option<Vec<Spot>> {
        let step = |from: usize, generator: usize| {
            self.edges.iter().find(|edge| {
                edge.generator == generator
                    && (edge.ends[0] == from || (!edge.is_arrow && edge.ends[1] == from))
            })
        };
        let next =
            |&from: &usize| Some(step(from, 0).filter(|edge| edge.is_arrow)?.ends[1]).filter(|&to| to != 0);
        let (ring, mut spots) =
            (std::iter::successors(Some(0), next).collect_vec(), vec![None; self.nodes.len()]);
        for (place, &node) in ring.iter().enumerate() {
            spots[node] = Some(on_ring((0.0, 0.0), 0.9 + ring.len() as f64 / 8.0, place as f64, ring.len()));
            if let Some(Edge { ends, is_arrow, .. }) = step(node, 1).filter(|_| ring.len() < self.nodes.len())
            {
                let turned = place as f64 + if *is_arrow { 0.5 } else { 0.0 };
                spots[ends[0] + ends[1] - node] =
                    Some(on_ring((0.0, 0.0), 0.15 + ring.len() as f64 / 8.0, turned, ring.len()));
            }
        }
        spots.into_iter().collect()
    }

    pub fn svg(&self) -> Result<String> {
        const SIZE: f64 = 13.0;
        const LINE: f64 = 16.0;
        at_most(160, self.nodes.len(), "nodes as SVG")
            .map_err(|error| error.with_help("write it as DOT, and let Graphviz lay it out"))?;
        let size = |node: &Node| {
            (
                node.lines.iter().map(|line| text_width(line, SIZE) + 12.0).fold(30.0, f64::max),
                node.lines.len() as f64 * LINE + 8.0,
            )
        };
        let (sizes, links) = (
            self.nodes.iter().map(size).collect_vec(),
            self.edges.iter().map(|edge| edge.ends).collect_vec(),
        );
        let mut canvas = Canvas::default();
        let spots = match &self.legend {
            Some(_) => {
                let spots = layout::spread(&sizes, &links, self.rings());
                for &Edge { ends: [from, to], generator, is_arrow } in &self.edges {
                    let (start, end) =
                        (rim(spots[from], sizes[from], spots[to]), rim(spots[to], sizes[to], spots[from]));
                    match is_arrow {
                        true => {
                            canvas.arrow(start, between(start, end, 0.5), end, Stroke::numbered(generator))
                        }
                        false => canvas.line(start, end, Stroke::numbered(generator)),
                    }
                }
                spots
            }
            None => {
                let (spots, lines) = layout::in_levels(
                    &sizes,
                    &links,
                    &self.nodes.iter().map(|node| node.level).collect_vec(),
                );
                lines.into_iter().for_each(|[from, to]| canvas.line(from, to, Stroke::solid("#9aa3ab")));
                spots
            }
        };
        for ((node, &(x, y)), &size) in self.nodes.iter().zip(&spots).zip(&sizes) {
            canvas.box_at((x, y), size, 8.0, if node.is_shaded { SHADE } else { PAPER }, INK);
            if node.is_shaded {
                canvas.box_at((x, y), (size.0 - 5.0, size.1 - 5.0), 6.0, "none", INK);
            }
            for (place, line) in node.lines.iter().enumerate() {
                let is_remark = place > 0 && place + 1 == node.lines.len();
                let spot = (x, y + (place as f64 + 0.5 - node.lines.len() as f64 / 2.0) * LINE);
                canvas.text(
                    spot,
                    line,
                    if is_remark { SIZE - 2.0 } else { SIZE },
                    if is_remark { FAINT } else { INK },
                );
            }
        }
        let (x, y) = canvas.foot();
        match &self.legend {
            Some(generators) => {
                for (number, name) in generators.iter().enumerate() {
                    let (rule, y) = (format!("x → x · {name}"), y + 26.0 + 20.0 * number as f64);
                    let left = x + 16.0 - text_width(&rule, 14.0) / 2.0;
                    canvas.line((left - 40.0, y), (left, y), Stroke::numbered(number));
                    canvas.text((x + 20.0, y), &rule, 14.0, hue(number));
                }
            }
            None => {
                canvas.captions(&["Each subgroup shows its generators. The normal ones have a double frame."])
            }
        }
        Ok(canvas.finish(&self.title))
    }
}
