//! Puzzle states as coloured tiles: in SVG, and for a terminal.

use itertools::Itertools;

use super::at_most;
use super::canvas::{Canvas, FAINT, INK, PAPER, Spot, text_width};
use crate::error::Result;
use crate::puzzle::{Solution, State, Tile, Tiles};
use crate::text::excerpt;

/// A colour in SVG, as one of a terminal's 256, and whether it needs light text.
type Paint = (&'static str, u8, bool);

/// The first six are a cube's, with the letters of their colours and of their faces.
const PAINTS: [(&[&str], Paint); 14] = [
    (&["w", "u", "white"], ("#ffffff", 231, false)),
    (&["r", "red"], ("#d7261e", 160, true)),
    (&["g", "f", "green"], ("#1a9e4b", 34, true)),
    (&["y", "d", "yellow"], ("#ffd91f", 226, false)),
    (&["o", "l", "orange"], ("#ff8c1a", 208, false)),
    (&["b", "blue"], ("#1459c4", 26, true)),
    (&["purple"], ("#8a3fb5", 91, true)),
    (&["pink"], ("#f7a8c9", 218, false)),
    (&["cyan"], ("#7fdbe6", 117, false)),
    (&["brown"], ("#8a5a2b", 94, true)),
    (&["grey", "gray"], ("#b5b5b5", 249, false)),
    (&["black"], ("#30343b", 237, true)),
    (&["lime"], ("#a6e22e", 154, false)),
    (&["cream"], ("#fff3c4", 230, false)),
];

/// One unit of an outline.
const SIDE: f64 = 24.0;

/// For what is unknown.
const DULL: Paint = ("#8d9096", 245, true);

impl Tiles {
    /// Colours that are named for what they are get that, if all are; otherwise they are dealt out in order.
    fn paints(&self) -> Vec<Paint> {
        let named = |name: &String| {
            PAINTS.iter().position(|(names, _)| names.contains(&name.to_lowercase().as_str()))
        };
        let chosen = match self.paints.iter().map(named).collect::<Option<Vec<_>>>() {
            _ if self.is_board => vec![11, 3, 1, 2, 5, 4, 6, 7, 8, 0],
            _ if self.is_tray => (0..self.paints.len()).map(|tile| if tile == 0 { 11 } else { 13 }).collect(),
            Some(places) if places.iter().all_unique() => places,
            _ => (0..self.paints.len()).map(|colour| colour % PAINTS.len()).collect(),
        };
        let paints = chosen.into_iter().take(self.paints.len()).map(|place| PAINTS[place].1);
        paints.pad_using(self.names.len(), |_| DULL).collect()
    }

    /// Whether the tile is a light that is just on or off, which needs no label.
    fn is_lamp(&self, tile: &Tile) -> bool {
        self.is_board && self.paints.len() == 2 && tile.colour < 2
    }

    /// The least and the greatest corner of the outlines, in the units of the picture.
    fn bounds(&self) -> Option<[Spot; 2]> {
        let corners = || self.shapes.iter().flat_map(|(outline, _)| outline);
        let (left, right) = corners().map(|corner| SIDE * corner.0).minmax().into_option()?;
        let (top, bottom) = corners().map(|corner| SIDE * corner.1).minmax().into_option()?;
        Some([(left, top), (right, bottom)])
    }

    fn draw_shapes(&self, canvas: &mut Canvas, (left, top): Spot) {
        let paints = self.paints();
        for (outline, colour) in &self.shapes {
            let corners = outline.iter().map(|(x, y)| (left + SIDE * x, top + SIDE * y)).collect_vec();
            let (fill, _, is_dark) = paints[*colour];
            let mean = |part: fn(&Spot) -> f64| corners.iter().map(part).sum::<f64>() / corners.len() as f64;
            canvas.polygon(&corners, fill, INK);
            let ink = if is_dark { PAPER } else { INK };
            canvas.text(
                (mean(|corner| corner.0), mean(|corner| corner.1)),
                &excerpt(&self.names[*colour]),
                8.0,
                ink,
            );
        }
    }

    fn label(&self, tile: &Tile) -> String {
        if self.is_tray && tile.colour == 0 { String::new() } else { excerpt(&self.names[tile.colour]) }
    }

    fn tile_size(&self) -> Spot {
        let width = |tile: &Tile| {
            text_width(&self.label(tile), 11.0)
                .max(tile.point.as_deref().map_or(0.0, |point| text_width(point, 10.0)))
                + 8.0
        };
        let widest = self.rows.iter().flatten().flatten().map(width).fold(22.0, f64::max);
        (
            widest,
            if self.rows.iter().flatten().flatten().any(|tile| tile.point.is_some()) { 40.0 } else { 22.0 },
        )
    }

    fn draw(&self, canvas: &mut Canvas, (left, top): Spot) {
        if let Some([least, _]) = self.bounds() {
            return self.draw_shapes(canvas, (left - least.0, top - least.1));
        }
        let ((width, height), paints) = (self.tile_size(), self.paints());
        for (row, column, tile) in
            self.rows.iter().enumerate().flat_map(|(row, tiles)| {
                tiles.iter().enumerate().map(move |(column, tile)| (row, column, tile))
            })
        {
            let Some(tile) = tile else { continue };
            let gap = |place: usize| 4.0 * (place / self.face) as f64;
            let centre = (
                left + (column as f64 + 0.5) * width + gap(column),
                top + row as f64 * height + 11.0 + gap(row),
            );
            let (fill, _, is_dark) = paints[tile.colour];
            let ink = if is_dark { PAPER } else { INK };
            canvas.box_at(centre, (width - 1.5, 20.5), 3.0, fill, INK);
            match (tile.is_marked, self.is_lamp(tile)) {
                (true, _) => canvas.box_at(centre, (9.0, 9.0), 4.5, ink, ink),
                (false, true) => {}
                (false, false) => canvas.text(centre, &self.label(tile), 11.0, ink),
            }
            tile.point.iter().for_each(|point| canvas.text((centre.0, centre.1 + 18.0), point, 10.0, FAINT));
        }
    }
}

pub(super) fn strip(state: &State, solution: Option<&Solution>) -> Result<String> {
    const WIDEST: f64 = 900.0;
    at_most(
        250_000,
        state.point_count().saturating_mul(1 + solution.map_or(0, Solution::len)),
        "stickers or cells",
    )?;
    let mut frames = vec![(if solution.is_some() { "start" } else { "" }.to_owned(), state.clone())];
    frames.extend(solution.into_iter().flat_map(|solution| state.along(solution)));
    let (mut canvas, first) = (Canvas::default(), state.tiles(&[]));
    let ((width, height), columns) = (first.tile_size(), first.rows.iter().map(Vec::len).max().unwrap_or(0));
    let extent =
        |count: usize, each: f64| count as f64 * each + 4.0 * (count.saturating_sub(1) / first.face) as f64;
    let (across, down) = match first.bounds() {
        Some([least, most]) => (most.0 - least.0, most.1 - least.1),
        None => (extent(columns, width), extent(first.rows.len(), height)),
    };
    let abreast = ((WIDEST / (across + 30.0)) as usize).max(1);
    for (number, (name, state)) in frames.iter().enumerate() {
        let corner = ((number % abreast) as f64 * (across + 30.0), (number / abreast) as f64 * (down + 48.0));
        // On a board, the next press is marked.
        let next = solution.and_then(|solution| solution.word.get(number..=number));
        state.tiles(next.unwrap_or_default()).draw(&mut canvas, corner);
        if !name.is_empty() {
            let caption = if number == 0 { name.clone() } else { format!("{number}. {}", excerpt(name)) };
            canvas.text((corner.0 + across / 2.0, corner.1 + down + 16.0), &caption, 14.0, INK);
        }
    }
    Ok(canvas.finish(&excerpt(&solution.map_or_else(|| state.to_string(), Solution::to_string))))
}

impl State {
    /// The state for a terminal, in lines of one width, with or without ANSI colours. On a board, the cells that
    /// `presses` presses are marked. Its looks may change between versions.
    pub fn terminal_picture(&self, presses: Option<&Solution>, is_coloured: bool) -> String {
        let tiles = self.tiles(presses.map_or(&[], |solution| &solution.word));
        let (paints, columns) = (tiles.paints(), tiles.rows.iter().map(Vec::len).max().unwrap_or(0));
        let all = || tiles.rows.iter().flatten().flatten();
        let texts = all().flat_map(|tile| [Some(tiles.label(tile)), tile.point.clone()]).flatten();
        let width = texts.map(|text| text.chars().count()).max().unwrap_or(1);
        let cell = |tile: &Tile| {
            let label = match (tiles.is_lamp(tile), is_coloured) {
                (_, true) if tile.is_marked => "●".to_owned(),
                (true, true) => " ".to_owned(),
                (true, false) => [".", "#"][tile.colour].to_owned(),
                (false, _) => tiles.label(tile),
            };
            let (_, code, is_dark) = paints[tile.colour];
            match (is_coloured, tile.is_marked) {
                (true, _) => format!(
                    "\x1b[38;5;{};48;5;{code}m {label:^width$} \x1b[0m",
                    if is_dark { 231 } else { 16 }
                ),
                (false, true) => format!("[{label}]"),
                (false, false) => format!(" {label:^width$} "),
            }
        };
        let line = |row: &[Option<Tile>], shown: &dyn Fn(&Tile) -> String| {
            let cells = (0..columns)
                .map(|column| row.get(column).and_then(Option::as_ref).map_or(" ".repeat(width + 2), shown))
                .collect_vec();
            cells.chunks(tiles.face.min(columns.max(1))).map(<[String]>::concat).join(" ")
        };
        let has_points = all().any(|tile| tile.point.is_some());
        let lines = tiles.rows.iter().flat_map(|row| {
            let points = has_points.then(|| {
                line(row, &|tile| format!(" {:^width$} ", tile.point.as_deref().unwrap_or_default()))
            });
            points.into_iter().chain([line(row, &cell)])
        });
        lines.collect_vec().join("\n")
    }
}
