//! Shapes and text as SVG. The picture is as large as what is drawn on it.

use std::fmt::Write;

pub(super) type Spot = (f64, f64);

pub(super) const INK: &str = "#222222";
pub(super) const FAINT: &str = "#777777";
pub(super) const PAPER: &str = "#ffffff";

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub(super) fn hue(index: usize) -> &'static str {
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"][index % 7]
}

/// A pale colour to write on. Each is a golden angle round the colour wheel from the last, so neighbours differ.
pub(super) fn tint(index: usize) -> String {
    let angle = 3.9 + 2.399_963 * index as f64;
    let [red, green, blue] = [0.0, 1.0, 2.0]
        .map(|third| (226.0 + 28.0 * (angle - third * std::f64::consts::TAU / 3.0).cos()) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    colour: &'static str,
    dashes: Option<&'static str>,
}

impl Stroke {
    pub fn solid(colour: &'static str) -> Stroke {
        Stroke { colour, dashes: None }
    }

    /// One of a series whose dashes differ as well as their colours.
    pub fn numbered(index: usize) -> Stroke {
        let dashes = ["7 4", "2 3", "10 3 2 3", "14 5", "8 3 2 3 2 3", "2 7"];
        Stroke { colour: hue(index), dashes: (index % 7).checked_sub(1).map(|place| dashes[place]) }
    }
}

/// About how wide a text is, erring on the wide side, since the reader's font is not known.
pub(super) fn text_width(text: &str, size: f64) -> f64 {
    text.chars()
        .map(|c| {
            if " ()',il".contains(c) {
                0.38
            } else if c.is_ascii() {
                0.68
            } else {
                0.85
            }
        })
        .sum::<f64>()
        * size
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' | '>' | '&' | '"' | '\'' => format!("&#{};", u32::from(c)),
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => "\u{fffd}".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

#[derive(Default)]
pub(super) struct Canvas {
    body: String,
    corners: Option<[Spot; 2]>,
}

impl Canvas {
    fn cover(&mut self, (x, y): Spot, (across, down): Spot) {
        let [least, most] = self.corners.get_or_insert([(x, y); 2]);
        (*least, *most) = (
            (least.0.min(x - across), least.1.min(y - down)),
            (most.0.max(x + across), most.1.max(y + down)),
        );
    }

    /// A box round `centre`; it is a pill or a disc when the corners' radius is half its height.
    pub fn box_at(&mut self, centre: Spot, (width, height): Spot, radius: f64, fill: &str, edge: &str) {
        self.cover(centre, (width / 2.0, height / 2.0));
        let (x, y) = (centre.0 - width / 2.0, centre.1 - height / 2.0);
        let _ = writeln!(
            self.body,
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{radius:.1}" fill="{fill}" stroke="{edge}"/>"#
        );
    }

    pub fn polygon(&mut self, corners: &[Spot], fill: &str, edge: &str) {
        corners.iter().for_each(|&corner| self.cover(corner, (0.0, 0.0)));
        let points: Vec<String> = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let _ = writeln!(
            self.body,
            r#"<polygon points="{}" fill="{fill}" stroke="{edge}" stroke-linejoin="round"/>"#,
            points.join(" ")
        );
    }

    /// Centred on the spot.
    pub fn text(&mut self, (x, y): Spot, text: &str, size: f64, colour: &str) {
        self.cover((x, y), (text_width(text, size) / 2.0, size * 0.6));
        let _ = writeln!(
            self.body,
            r#"<text x="{x:.1}" y="{:.1}" font-size="{size}" fill="{colour}">{}</text>"#,
            y + 0.35 * size,
            escaped(text)
        );
    }

    /// A curve from the first spot to the last, pulled towards the two between.
    pub fn curve(&mut self, spots: [Spot; 4], Stroke { colour, dashes }: Stroke) {
        let dashes = dashes.map(|dashes| format!(r#" stroke-dasharray="{dashes}""#)).unwrap_or_default();
        spots.into_iter().for_each(|spot| self.cover(spot, (0.0, 0.0)));
        let [from, first, second, to] = spots.map(|(x, y)| format!("{x:.1} {y:.1}"));
        let _ = writeln!(
            self.body,
            r#"<path d="M{from} C{first} {second} {to}" fill="none" stroke="{colour}" stroke-width="1.7"{dashes}/>"#
        );
    }

    pub fn line(&mut self, from: Spot, to: Spot, stroke: Stroke) {
        self.curve([from, from, to, to], stroke);
    }

    /// An arrow that bows towards `via`.
    pub fn arrow(&mut self, from: Spot, via: Spot, to: Spot, stroke: Stroke) {
        const HEAD: f64 = 9.0;
        let length = distance(via, to).max(0.01);
        let (along, across) = ((to.0 - via.0) / length, (to.1 - via.1) / length);
        let neck = (to.0 - HEAD * along, to.1 - HEAD * across);
        self.curve([from, between(from, via, 0.67), between(neck, via, 0.67), neck], stroke);
        let [left, right] = [-0.42, 0.42]
            .map(|side| format!("{:.1},{:.1}", neck.0 - side * HEAD * across, neck.1 + side * HEAD * along));
        let _ = writeln!(
            self.body,
            r#"<polygon points="{:.1},{:.1} {left} {right}" fill="{}"/>"#,
            to.0, to.1, stroke.colour
        );
    }

    /// The middle of the bottom edge of what is drawn so far.
    pub fn foot(&self) -> Spot {
        self.corners.map_or((0.0, 0.0), |[least, most]| ((least.0 + most.0) / 2.0, most.1))
    }

    /// Lines of small print below what is drawn so far.
    pub fn captions(&mut self, lines: &[impl AsRef<str>]) {
        let (x, y) = self.foot();
        for (number, line) in lines.iter().enumerate() {
            self.text((x, y + 24.0 + 17.0 * number as f64), line.as_ref(), 12.0, FAINT);
        }
    }

    pub fn finish(self, title: &str) -> String {
        const MARGIN: f64 = 14.0;
        let [least, most] = self.corners.unwrap_or_default();
        let (x, y) = ((least.0 - MARGIN).floor(), (least.1 - MARGIN).floor());
        let (width, height) = ((most.0 + MARGIN - x).ceil(), (most.1 + MARGIN - y).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" width=\"{width}\" height=\"{height}\" \
             font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n<title>{}</title>\n\
             <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{}</svg>",
            escaped(title),
            self.body
        )
    }
}

pub(super) fn distance(a: Spot, b: Spot) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

pub(super) fn between(a: Spot, b: Spot, share: f64) -> Spot {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

/// The spot at `place` of `count` round a circle, clockwise from the top.
pub(super) fn on_ring(centre: Spot, radius: f64, place: f64, count: usize) -> Spot {
    let angle = std::f64::consts::TAU * place / count as f64;
    (centre.0 + radius * angle.sin(), centre.1 - radius * angle.cos())
}

/// Where a line from the centre of a box of this size towards `other` has just left it.
pub(super) fn rim(centre: Spot, (width, height): Spot, other: Spot) -> Spot {
    let (across, down) = ((other.0 - centre.0).abs().max(0.01), (other.1 - centre.1).abs().max(0.01));
    let share = if width > height {
        ((width / 2.0 + 2.0) / across).min((height / 2.0 + 2.0) / down)
    } else {
        (height / 2.0 + 2.0) / distance(centre, other).max(0.01)
    };
    between(centre, other, share.min(0.5))
}
