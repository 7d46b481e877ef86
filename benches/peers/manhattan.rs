//! The classic solver of the 15-puzzle: IDA* with the Manhattan distance, updated from a table (Korf, 1985).

struct Search {
    tiles: [u8; 16],
    /// Each cell's neighbours, and how many it has.
    neighbours: [([u8; 4], usize); 16],
    /// For each tile and cell, how far that is from the tile's home.
    away: [[u8; 16]; 16],
}

impl Search {
    fn solves(&mut self, blank: usize, previous: usize, estimate: u8, left: u8) -> bool {
        let (cells, count) = self.neighbours[blank & 15];
        for cell in
            cells.into_iter().take(count).map(|cell| usize::from(cell & 15)).filter(|&cell| cell != previous)
        {
            let tile = self.tiles[cell];
            let away = &self.away[usize::from(tile & 15)];
            let estimate = estimate + away[blank & 15] - away[cell];
            if estimate < left {
                self.tiles[blank & 15] = tile;
                if estimate == 0 || self.solves(cell, blank, estimate, left - 1) {
                    return true;
                }
                self.tiles[cell] = tile;
            }
        }
        false
    }
}

/// The fewest moves that put the tiles in order, with the blank first. They must not be so already.
pub fn distance(tiles: [u8; 16]) -> usize {
    let apart = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
    let around = |cell: usize| {
        let near: Vec<u8> = (0..16).filter(|&other| apart(cell, other.into()) == 1).collect();
        (std::array::from_fn(|at| near.get(at).copied().unwrap_or(0)), near.len())
    };
    let away: [[u8; 16]; 16] =
        std::array::from_fn(|tile| std::array::from_fn(|cell| if tile == 0 { 0 } else { apart(tile, cell) }));
    let estimate = (0..16).map(|cell| away[usize::from(tiles[cell])][cell]).sum();
    let (blank, mut search) = (
        tiles.iter().position(|&tile| tile == 0).unwrap(),
        Search { tiles, neighbours: std::array::from_fn(around), away },
    );
    (estimate..).step_by(2).find(|&bound| search.solves(blank, 16, estimate, bound)).unwrap().into()
}
