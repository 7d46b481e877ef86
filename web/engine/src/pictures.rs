//! The pictures of a group or a permutation.

use permlog::{Control, Error, Group, Perm, Picture, Result, Session, Value};
use serde::Deserialize;
use serde_json::{Value as Json, json};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum View {
    Table,
    Graph,
    Lattice,
    Classes,
    Cycles,
    Strands,
}

/// An element that has a name of its own, like `-k` in Q8, is not drawn as cycles.
fn plain_perm(value: &Value) -> Option<&Perm> {
    value.as_perm().filter(|perm| perm.to_string().parse::<Perm>().is_ok_and(|read| read == **perm))
}

pub fn is_drawable(value: &Value) -> bool {
    value.as_group().is_some() || plain_perm(value).is_some()
}

fn value_of(session: &mut Session, expression: &str) -> Result<Value> {
    let answer = session.query(expression)?.next().transpose()?;
    answer.and_then(|answer| answer.last_value().cloned()).ok_or_else(not_drawable)
}

fn not_drawable() -> Error {
    Error::input("this is neither a group nor a permutation")
        .with_help("try `D4`, `<(1 2), (3 4)>` or `(1 2 3)(4 5)`")
}

/// A puzzle or a list of permutations stands for its group.
fn group_of(session: &mut Session, value: Value) -> Result<Group> {
    let value = match value.as_group() {
        Some(_) => value,
        None => session.evaluate(&Value::compound("group", [value])).map_err(|_| not_drawable())?,
    };
    value.as_group().cloned().ok_or_else(not_drawable)
}

/// What kind of thing it is, and for a group that has a table, the subgroups that could colour that.
pub fn describe(session: &mut Session, expression: &str, control: &Control) -> Result<Json> {
    let value = value_of(session, expression)?;
    if let Some(perm) = plain_perm(&value) {
        return Ok(json!({ "kind": "perm", "order": perm.order().to_string(), "subgroups": [] }));
    }
    let group = group_of(session, value)?;
    let has_table = Picture::of_cayley_table(&group, None, session.product_order(), control).is_ok();
    let subgroups = if has_table { group.subgroups(control)? } else { Vec::new() };
    let described = subgroups.iter().map(|subgroup| {
        Ok(json!({
            "generators": subgroup.generators().iter().map(Perm::to_string).collect::<Vec<_>>(),
            "order": subgroup.order(control)?.to_string(),
            "isNormal": subgroup.is_normal_in(&group, control)?,
        }))
    });
    let subgroups = described.collect::<Result<Json>>()?;
    Ok(json!({ "kind": "group", "order": group.order(control)?.to_string(), "subgroups": subgroups }))
}

/// `subgroup` is a place in the list that [`describe`] gives.
pub fn draw(
    session: &mut Session,
    expression: &str,
    view: View,
    subgroup: Option<usize>,
    control: &Control,
) -> Result<Json> {
    let order = session.product_order();
    let mut group = || value_of(session, expression).and_then(|value| group_of(session, value));
    let picture = match view {
        View::Graph => Picture::of_cayley_graph(&group()?, order, control)?,
        View::Lattice => Picture::of_subgroup_lattice(&group()?, control)?,
        View::Classes => Picture::of_classes(&group()?, control)?,
        View::Table => {
            let group = group()?;
            let subgroups = if subgroup.is_some() { group.subgroups(control)? } else { Vec::new() };
            Picture::of_cayley_table(&group, subgroup.and_then(|place| subgroups.get(place)), order, control)?
        }
        View::Cycles => {
            Picture::of_cycles(value_of(session, expression)?.as_perm().ok_or_else(not_drawable)?)?
        }
        View::Strands => Picture::of_product(&session.factors(expression)?, order)?,
    };
    let svg = picture
        .to_svg()
        .map_err(|error| error.with_help("`permlog draw --dot` writes larger ones for Graphviz"))?;
    Ok(svg.into())
}
