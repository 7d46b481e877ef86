//! A permutation as rings of arrows, and a product as strands.

use itertools::Itertools;

use super::at_most;
use super::canvas::{Canvas, FAINT, INK, PAPER, Spot, Stroke, between, hue, on_ring, rim, text_width};
use crate::error::Result;
use crate::perm::{Perm, Point, ProductOrder};
use crate::text::excerpt;

const SIZE: f64 = 15.0;
const HEIGHT: f64 = 30.0;

fn node_size(points: &[Point]) -> Spot {
    (
        points
            .iter()
            .map(|point| text_width(&excerpt(&point.to_string()), SIZE) + 8.0)
            .fold(HEIGHT, f64::max),
        HEIGHT,
    )
}

fn node(canvas: &mut Canvas, at: Spot, size: Spot, point: Point, edge: &str) {
    canvas.box_at(at, size, HEIGHT / 2.0, PAPER, edge);
    canvas.text(at, &excerpt(&point.to_string()), SIZE, INK);
}

pub(super) fn cycles(perm: &Perm) -> Result<String> {
    const WIDEST: f64 = 760.0;
    at_most(500, perm.support().len(), "points")?;
    let (mut canvas, size) = (Canvas::default(), node_size(perm.support()));
    let radius = |length: usize| (size.0 + 34.0) / (2.0 * (std::f64::consts::PI / length as f64).sin());
    let room = |cycle: &Vec<Point>| 2.0 * radius(cycle.len()) + size.0 + 26.0;
    let (all, mut top, mut drawn) = (perm.cycles(), 0.0, 0);
    while drawn < all.len() {
        let fitting = all[drawn..]
            .iter()
            .scan(0.0, |used, cycle| Some(std::mem::replace(used, *used + room(cycle))))
            .take_while(|&used| used < WIDEST);
        let lefts = fitting.collect_vec();
        let height = all[drawn..][..lefts.len()].iter().map(room).fold(0.0, f64::max);
        for left in lefts {
            let (cycle, colour) = (&all[drawn], hue(drawn));
            let (centre, radius) = ((left + room(cycle) / 2.0, top + height / 2.0), radius(cycle.len()));
            let spot = |place: f64| on_ring(centre, radius, place, cycle.len());
            for (place, &point) in cycle.iter().enumerate() {
                let (from, to) = (spot(place as f64), spot(place as f64 + 1.0));
                let via =
                    between(centre, spot(place as f64 + 0.5), if cycle.len() == 2 { 0.9 } else { 1.08 });
                canvas.arrow(rim(from, size, via), via, rim(to, size, via), Stroke::solid(colour));
                node(&mut canvas, from, size, point, colour);
            }
            drawn += 1;
        }
        top += height;
    }
    let (caption, (x, y)) = (excerpt(&perm.to_string()), canvas.foot());
    canvas.text((x, y + 26.0), &caption, SIZE, INK);
    Ok(canvas.finish(&caption))
}

pub(super) fn strands(factors: &[Perm], order: ProductOrder) -> Result<String> {
    const DROP: f64 = 92.0;
    let points = factors.iter().flat_map(Perm::support).copied().sorted().dedup().collect_vec();
    at_most(100, points.len(), "strands").and(at_most(100, factors.len(), "factors"))?;
    let acting = if order == ProductOrder::LeftToRight {
        factors.iter().collect_vec()
    } else {
        factors.iter().rev().collect()
    };
    let (mut canvas, size) = (Canvas::default(), node_size(&points));
    let spot = |point: Point, level: usize| {
        (points.partition_point(|&other| other < point) as f64 * (size.0 + 26.0), level as f64 * DROP)
    };
    for (strand, &start) in points.iter().enumerate() {
        let mut point = start;
        node(&mut canvas, spot(point, 0), size, point, hue(strand));
        for (level, factor) in acting.iter().enumerate() {
            let (from, to) = (spot(point, level), spot(factor.image(point), level + 1));
            let middle = (from.1 + to.1) / 2.0;
            canvas.curve(
                [
                    (from.0, from.1 + HEIGHT / 2.0),
                    (from.0, middle),
                    (to.0, middle),
                    (to.0, to.1 - HEIGHT / 2.0),
                ],
                Stroke::solid(hue(strand)),
            );
            point = factor.image(point);
            node(&mut canvas, to, size, point, hue(strand));
        }
    }
    let (middle, bottom) = canvas.foot();
    for (level, factor) in acting.iter().enumerate() {
        let label = excerpt(&factor.to_string());
        canvas.text(
            (2.0 * middle + size.0 + text_width(&label, SIZE) / 2.0, (level as f64 + 0.5) * DROP),
            &label,
            SIZE,
            FAINT,
        );
    }
    let caption = format!(
        "{} = {}",
        excerpt(&factors.iter().join(" · ")),
        excerpt(&order.product(factors).to_string())
    );
    canvas.text((canvas.foot().0, bottom + 26.0), &caption, SIZE, INK);
    Ok(canvas.finish(&caption))
}
