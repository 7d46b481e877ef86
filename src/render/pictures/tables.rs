//! A group's Cayley table, and its conjugacy classes.

use itertools::Itertools;

use super::at_most;
use super::canvas::{Canvas, FAINT, INK, PAPER, Stroke, text_width, tint};
use crate::control::{Control, quoted_size};
use crate::error::{Error, Result};
use crate::group::Group;
use crate::perm::{Perm, ProductOrder};
use crate::text::excerpt;

const SIZE: f64 = 13.0;
const ROW: f64 = 28.0;

fn label(element: &Perm) -> String {
    excerpt(&element.to_string())
}

pub(super) fn cayley(
    group: &Group,
    subgroup: Option<&Group>,
    order: ProductOrder,
    control: &Control,
) -> Result<String> {
    const MOST_ELEMENTS: u8 = 120;
    let size = group.order(control)?;
    if size > MOST_ELEMENTS.into() {
        let size = quoted_size(&size);
        return Err(Error::limit(format!(
            "a Cayley table can show {MOST_ELEMENTS} elements, and this group has {size}"
        )));
    }
    // Without a subgroup, each element has a colour of its own.
    let cosets = match subgroup {
        Some(subgroup) => group.left_cosets(subgroup, order, control)?,
        None => group.elements(control)?.into_iter().map(|element| vec![element]).collect(),
    };
    let (elements, per_coset) = (cosets.concat(), cosets[0].len());
    let labels = elements.iter().map(label).collect_vec();
    let is_numbered = subgroup.is_some();
    let margin = if is_numbered { 26.0 } else { 12.0 };
    let width = labels.iter().map(|text| text_width(text, SIZE) + margin).fold(ROW + 6.0, f64::max);
    let mut canvas = Canvas::default();
    // The headings are row and column 0.
    let mut cell = |row: usize, column: usize, place: usize| {
        let (x, y, coset) = (column as f64 * width, row as f64 * ROW, place / per_coset);
        canvas.box_at((x, y), (width, ROW), 0.0, &tint(coset), PAPER);
        canvas.text((x, y), &labels[place], SIZE, INK);
        if is_numbered {
            canvas.text((x + width / 2.0 - 7.0, y + ROW / 2.0 - 7.0), &(coset + 1).to_string(), 8.0, INK);
        }
    };
    for (row, left) in elements.iter().enumerate() {
        control.check()?;
        cell(0, row + 1, row);
        cell(row + 1, 0, row);
        for (column, right) in elements.iter().enumerate() {
            let product = order.product(&[left, right]);
            let place = elements.iter().position(|each| *each == product).expect("a group is closed");
            cell(row + 1, column + 1, place);
        }
    }
    let is_additive = group.is_additive();
    canvas.text((0.0, 0.0), if is_additive { "+" } else { "·" }, 18.0, INK);
    let end = elements.len() as f64 + 0.5;
    for place in (0..elements.len()).step_by(if is_numbered { per_coset } else { elements.len() }) {
        let (at, stroke) = (place as f64 + 0.5, Stroke::solid(if place == 0 { INK } else { FAINT }));
        canvas.line((at * width, -ROW / 2.0), (at * width, end * ROW), stroke);
        canvas.line((-width / 2.0, at * ROW), (end * width, at * ROW), stroke);
    }
    let mut captions = vec![
        match (group.naming(), order) {
            (Some(_), _) => "Each entry is its row with its column, in that order.",
            (None, ProductOrder::LeftToRight) => "Each entry is row · column; the row acts first.",
            (None, ProductOrder::RightToLeft) => "Each entry is row · column; the column acts first.",
        }
        .to_owned(),
    ];
    if let Some(subgroup) = subgroup {
        captions
            .push("The small numbers and the colours tell the cosets gH apart. H is number 1.".to_owned());
        captions.push(match subgroup.is_normal_in(group, control)? {
            true => {
                "H is normal: each block lies in one coset, so the blocks are the table of G/H.".to_owned()
            }
            false => "H is not normal: some blocks mix cosets.".to_owned(),
        });
    }
    canvas.captions(&captions);
    Ok(canvas.finish(&format!("The Cayley table of {}", excerpt(&group.to_string()))))
}

pub(super) fn classes(group: &Group, control: &Control) -> Result<String> {
    const MOST_LISTED: u8 = 120;
    const WIDEST: f64 = 640.0;
    let (classes, size) = (group.classes(control)?, group.order(control)?);
    at_most(300, classes.len(), "classes")?;
    let is_listed = size <= MOST_LISTED.into();
    let members = match is_listed {
        true => group.conjugacy_classes(control)?,
        false => classes.iter().map(|(member, _)| vec![member.clone()]).collect(),
    };
    let widest = |texts: &mut dyn Iterator<Item = String>| {
        texts.map(|text| text_width(&text, SIZE) + 14.0).fold(44.0, f64::max)
    };
    let width = widest(&mut members.iter().flatten().map(label));
    let numbers = widest(&mut classes.iter().map(|(_, count)| quoted_size(count)));
    let abreast = ((WIDEST / width) as usize).clamp(1, members.iter().map(Vec::len).max().unwrap_or(1));
    let (mut canvas, across) = (Canvas::default(), abreast as f64 * width);
    let (size_at, order_at) = (-56.0 - numbers / 2.0, -30.0);
    for (x, heading) in [
        (size_at, "size"),
        (order_at, "order"),
        (across / 2.0, if is_listed { "members" } else { "one member" }),
    ] {
        canvas.text((x, -16.0), heading, 12.0, FAINT);
    }
    let mut top = 0.0;
    for (number, ((member, count), members)) in classes.iter().zip(&members).enumerate() {
        let height = members.len().div_ceil(abreast) as f64 * ROW;
        let middle = top + height / 2.0;
        canvas.box_at((across / 2.0, middle), (across, height), 8.0, &tint(number), FAINT);
        canvas.text((size_at, middle), &quoted_size(count), SIZE, INK);
        canvas.text((order_at, middle), &member.order().to_string(), SIZE, INK);
        for (place, member) in members.iter().enumerate() {
            let (column, row) = ((place % abreast) as f64 + 0.5, (place / abreast) as f64 + 0.5);
            canvas.text((column * width, top + row * ROW), &label(member), SIZE, INK);
        }
        top += height + 6.0;
    }
    let sum = classes.iter().map(|(_, count)| quoted_size(count)).join(" + ");
    canvas.captions(&[excerpt(&format!("{} = {sum}", quoted_size(&size)))]);
    Ok(canvas.finish(&format!("The conjugacy classes of {}", excerpt(&group.to_string()))))
}
